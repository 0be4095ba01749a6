"""What a school answers, and what privacy costs."""

from fractions import Fraction
from functools import cache

from app.display.chart import Axis, Chart, Point, axis_over, unit_axis
from app.display.numbers import number
from app.labs.response.model import PROMISE, Coin


def answers(coin: Coin) -> Chart:
    """The school as a square. Cheats are on its left, and those who say yes at its foot."""
    table = coin.known_school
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
    chart.horizontal(table.positive, "ink dashed", "all that the survey sees")
    return chart


@cache
def _every_coin() -> list[Point]:
    coins = (Coin(Fraction(n, 200)) for n in range(110, 182))
    return [(coin.likelihood_ratio or 0, coin.sensitivity or 0) for coin in coins]


def trade_off(coin: Coin) -> Chart:
    edge = 10
    ratio, sensitivity = coin.likelihood_ratio, coin.sensitivity
    if ratio is None:
        summary = "This coin hides nothing: one answer gives the truth away. Its sensitivity is 1."
    elif sensitivity is None:
        summary = "A fair coin hides everything. Near it, the sensitivity grows without bound."
    else:
        summary = f"Your coin: likelihood ratio {number(ratio)}, sensitivity {number(sensitivity)}."
    chart = Chart(
        summary,
        axis_over("likelihood ratio of one answer: less is more private", (0, edge)),
        axis_over("sensitivity: Δt for each unit of Δr", (0, edge)),
    )
    chart.line(_every_coin(), "first thick", "every coin")
    chart.vertical(PROMISE, "grey dashed", "the promise")
    if ratio and sensitivity and max(ratio, sensitivity) <= edge:
        chart.dot((ratio, sensitivity), "second hollow", "your coin")
    elif ratio and sensitivity:
        chart.summary += " That is off the chart."
    return chart
