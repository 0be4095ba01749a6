"""The figures of the labs on kinds of shift, randomized response and case-control studies."""

from fractions import Fraction
from functools import cache

from app.core.mixture import Table
from app.drawing.chart import Axis, Chart, Point, axis_over, unit_axis
from app.labs.case_control.logistic import log_odds
from app.labs.case_control.tasks import Measures, Study
from app.labs.response.tasks import PROMISE, Coin
from app.labs.shift.tasks import Pair
from app.views.render.notation import decimal, number


def link(pair: Pair) -> Chart:
    points = "; ".join(f"{number(p)} to {number(q)}" for _, p, q in pair.link)
    summary = f"φ takes {points}." if points else "No level has mass in both tables."
    chart = Chart(summary, unit_axis("η in the target"), unit_axis("η in the source"))
    chart.line([(0, 0), (1, 1)], "grey dashed", "no change")
    if pair.link:
        chart.line([(p, q) for _, p, q in pair.link], "first thick", "φ")
    for x, p, q in pair.link:
        chart.dot((p, q), "first", text=str(x + 1))
    return chart


def answers(table: Table, coin: Coin) -> Chart:
    """Everyone, as a square: who cheated across it, and who says yes up it."""
    cheats, (a, b) = table.s, coin.channel
    chart = Chart(
        f"Truthful yeses are {number(table.s_pos)} of the school and false ones "
        f"{number(table.n_pos)}, so {number(table.positive)} say yes.",
        Axis("the school", 0, 1, [(cheats / 2, "cheated"), ((1 + cheats) / 2, "did not")]),
        unit_axis("share who say yes"),
    )
    chart.boxes([((0, 0), (cheats, 1))], "second faint")
    chart.boxes([((cheats, 0), (1, 1))], "first faint")
    chart.boxes([((0, 0), (cheats, a))], "second", "truthful yes")
    chart.boxes([((cheats, 0), (1, b))], "first", "false yes")
    chart.level(table.positive, "ink dashed", "all that the survey sees")
    return chart


@cache
def _every_coin() -> list[Point]:
    coins = (Coin(Fraction(n, 200)) for n in range(110, 182))
    return [(coin.exposure or 0, coin.sensitivity or 0) for coin in coins]


def trade_off(coin: Coin) -> Chart:
    edge = 10
    exposure, sensitivity = coin.exposure, coin.sensitivity
    if exposure is None:
        summary = "This coin hides nothing: one answer gives the truth away. Its sensitivity is 1."
    elif sensitivity is None:
        summary = "A fair coin hides everything. Near it, the sensitivity grows without bound."
    else:
        summary = (
            f"Your coin: likelihood ratio {number(exposure)}, sensitivity {number(sensitivity)}."
        )
    chart = Chart(
        summary,
        axis_over("likelihood ratio of one answer: less is more private", (0, edge)),
        axis_over("sensitivity: Δt for each unit of Δr", (0, edge)),
    )
    chart.line(_every_coin(), "first thick", "every coin")
    chart.upright(PROMISE, "grey dashed", "the promise")
    if exposure and sensitivity and max(exposure, sensitivity) <= edge:
        chart.dot((exposure, sensitivity), "second hollow", "your coin")
    elif exposure and sensitivity:
        chart.summary += " That is off the chart."
    return chart


def log_odds_lines(study: Study, repaired: Measures | None) -> Chart:
    series = [(study.target, "ink", "population"), (study.sample, "first", "sample")]
    series += [(repaired, "second", "your repair")] if repaired else []
    levels = [x + 1 for x in study.target.population.levels]
    heights = [log_odds(risk) for it, _, _ in series for risk in it.risks]
    heights += [it.line.at(x) for it, _, _ in series for x in (0.8, 4.2)]
    chart = Chart(
        "Dots are the levels and lines the logistic fits. Sampling moves every dot by the same "
        + ("amount: the log of k." if study.factor != 1 else "amount, here none."),
        Axis("level x", 0.8, 4.2, [(x, str(x)) for x in levels]),
        axis_over("log odds of y = 1", (-4, 2, *heights)),
    )
    for it, pen, name in series:
        mine = it is repaired
        chart.line([(x, it.line.at(x)) for x in (0.8, 4.2)], f"{pen} dashed" if mine else pen, name)
        for x, risk in zip(levels, it.risks, strict=True):
            chart.dot((x, log_odds(risk)), f"{pen} hollow" if mine else pen)
    return chart


def assumed_risks(study: Study) -> Chart:
    """The risk ratio that the same table gives under each assumed prevalence."""
    counted, assumed = study.doll_hill
    table = counted.population
    chart = Chart(
        f"At a prevalence of {number(study.assumed)} the risk ratio is about "
        f"{decimal(assumed.risk_ratio, 3)}. The odds ratio does not depend on it.",
        unit_axis("assumed prevalence of lung cancer"),
        axis_over("smokers against non-smokers", (0, counted.odds_ratio)),
    )
    prevalences = [Fraction(n, 1000) for n in (1, *range(50, 1000, 50), 999)]
    chart.level(counted.odds_ratio, "ink", "odds ratio")
    chart.line(
        [(p, Measures(table.sampled(p)).risk_ratio) for p in prevalences],
        "first thick",
        "risk ratio",
    )
    chart.dot((study.assumed, assumed.risk_ratio), "second hollow", "your assumption")
    return chart
