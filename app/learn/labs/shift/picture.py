"""A town and its survey as stacked bars, and the link between their shares of yes."""

from fractions import Fraction
from math import ceil

from app.core.population import Population
from app.core.shifts import Finding
from app.display.chart import Chart, bare_axis, percent_axis
from app.display.figure import Fact
from app.display.handle import Value
from app.display.numbers import as_percent, roughly, whole_percent
from app.learn.labs.shift.fields import SOURCE_CELLS
from app.learn.labs.shift.model import AGES, Pair

_HALF_BAR = Fraction(2, 5)
_ROOM_FOR_LABEL = Fraction(8, 7)


def _tallest(table: Population) -> Fraction:
    return max(table.amount(x) for x in table.levels)


def _top(pair: Pair) -> Fraction:
    """There is room above the town's bars, so that the scale holds still for small changes."""
    return max(_tallest(pair.p) * Fraction(9, 8), _tallest(pair.q)) or Fraction(1)


def _bars(table: Population, heading: str, top: Fraction, with_counts: bool) -> Chart:
    groups = "; ".join(
        f"aged {AGES[x]}, {roughly(table.ones[x])} yes and {roughly(table.zeros[x])} no"
        for x in table.levels
    )
    chart = Chart(
        f"{heading}: {groups}.",
        bare_axis(-0.5, 3.5),
        bare_axis(0, float(top * _ROOM_FOR_LABEL)),
        heading,
    )
    sides = [(x, x - _HALF_BAR, x + _HALF_BAR) for x in table.levels]
    yeses = [((left, 0), (right, table.ones[x])) for x, left, right in sides]
    noes = [((left, table.ones[x]), (right, table.amount(x))) for x, left, right in sides]
    chart.boxes(yeses, "second", "says yes")
    chart.boxes(noes, "first pale", "says no")
    for x in table.levels:
        if table.amount(x):
            chart.text((x, table.amount(x)), whole_percent(table.eta(x)), "above second")
        if with_counts:
            chart.text((x, 0), f"{table.ones[x]} yes", "below small second")
            chart.text((x, 0), f"{table.zeros[x]} no", "below-2 small first")
        else:
            chart.text((x, 0), AGES[x], "below small")
    return chart


def side_by_side(pair: Pair, *, with_counts: bool = False) -> list[Chart]:
    tables = {"The town": pair.p, "The survey": pair.q}
    return [_bars(table, name, _top(pair), with_counts) for name, table in tables.items()]


def with_bar_handles(pair: Pair) -> list[Chart]:
    town, survey = side_by_side(pair)
    top = _top(pair)
    step = ceil(top / 45)
    for x in pair.q.levels:
        most = max(int(top - pair.q.zeros[x]), step)
        counts = (*map(Fraction, range(0, most + 1, step)), pair.q.ones[x])
        survey.handle(
            SOURCE_CELLS[1, x].name,
            f"Yeses aged {AGES[x]} in the survey",
            {count: Value(str(count), f"{roughly(count)} yeses") for count in counts},
            pair.q.ones[x],
            lambda count, x=x: (x, count),  # type: ignore[misc]
        )
    return [town, survey]


def _fact(name: str, finding: Finding) -> Fact:
    if finding.holds or finding.fails:
        return Fact(name, "same" if finding.holds else "changed", finding.holds)
    return Fact(name, "cannot tell", None)


def what_stays(pair: Pair) -> list[Fact]:
    p, q, shifts = pair.p, pair.q, pair.shifts
    sizes = Fact("Group sizes", "cannot tell", None)
    if p.total and q.total:
        is_same = all(p.mass(x) == q.mass(x) for x in p.levels)
        sizes = Fact(sizes.name, "same" if is_same else "changed", is_same)
    return [
        _fact("Shares of yes", shifts.covariate),
        sizes,
        _fact("Ages by answer", shifts.outcome),
        _fact("Order", shifts.cspd),
    ]


def overall(pair: Pair) -> str:
    if not pair.p.total or not pair.q.total:
        return "One of the two tables has nobody in it."
    town, survey = as_percent(pair.p.prevalence), as_percent(pair.q.prevalence)
    return f"In the town {town} say yes, and in the survey {survey}."


def link(pair: Pair) -> Chart:
    points = "; ".join(f"{as_percent(p)} to {as_percent(q)}" for _, p, q in pair.link)
    summary = f"φ takes {points}." if points else "No group has people in both tables."
    chart = Chart(summary, percent_axis("η in the target"), percent_axis("η in the source"))
    chart.line([(0, 0), (1, 1)], "grey dashed", "no change")
    if pair.link:
        chart.line([(p, q) for _, p, q in pair.link], "first thick", "φ")
    for x, p, q in pair.link:
        chart.dot((p, q), "first", text=AGES[x])
    return chart
