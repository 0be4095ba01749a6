"""Log odds by level, and risk ratios by assumed prevalence."""

from fractions import Fraction

from app.display.chart import Axis, Chart, axis_over, unit_axis
from app.display.numbers import decimal, number
from app.labs.case_control.logistic import log_odds
from app.labs.case_control.model import Measures, Study


def log_odds_lines(study: Study, repaired: Measures | None) -> Chart:
    series = [(study.target, "ink", "population"), (study.sample, "first", "sample")]
    series += [(repaired, "second", "your repair")] if repaired else []
    levels = [x + 1 for x in study.target.population.levels]
    heights = [log_odds(risk) for measures, _, _ in series for risk in measures.risks]
    heights += [measures.line.at(x) for measures, _, _ in series for x in (0.8, 4.2)]
    if study.factor == 1:
        effect = "Sampling moves every dot by the same amount, here none."
    else:
        effect = "Sampling moves every dot by the same amount: the log of k."
    chart = Chart(
        f"Dots are the levels and lines the logistic fits. {effect}",
        Axis("level x", 0.8, 4.2, [(x, str(x)) for x in levels]),
        axis_over("log odds of y = 1", (-4, 2, *heights)),
    )
    for measures, colour, name in series:
        is_repair = measures is repaired
        chart.line(
            [(x, measures.line.at(x)) for x in (0.8, 4.2)],
            f"{colour} dashed" if is_repair else colour,
            name,
        )
        for x, risk in zip(levels, measures.risks, strict=True):
            chart.dot((x, log_odds(risk)), f"{colour} hollow" if is_repair else colour)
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
    chart.horizontal(counted.odds_ratio, "ink", "odds ratio")
    chart.line(
        [(p, Measures(table.sampled(p)).risk_ratio) for p in prevalences],
        "first thick",
        "risk ratio",
    )
    chart.dot((study.assumed, assumed.risk_ratio), "second hollow", "your assumption")
    return chart
