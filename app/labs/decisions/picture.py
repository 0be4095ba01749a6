"""Detection against discovery: where each rule lands."""

from app.core.population import ONE
from app.drawing.chart import Chart, unit_axis
from app.labs.decisions import rules
from app.labs.decisions.tasks import Decision, Result
from app.views.render.notation import number


def _curves(it: Decision, summary: str) -> Chart:
    chart = Chart(
        summary, unit_axis("discovery: share of the target flagged"), unit_axis("detection")
    )
    best, carried = (rules.curve(rules.ranking(each), it.target) for each in (it.target, it.source))
    chart.line(best, "grey thick", "best possible")
    chart.line(carried, "first dashed", "in the source's order")
    return chart


def _mark(chart: Chart, result: Result, style: str, name: str) -> None:
    chart.dot((result.flagged, result.detection), style, name)


def budget(it: Decision, own: bool, others: bool) -> Chart:
    order = "keeps to" if it.shifts.cspd.holds else "falls below"
    chart = _curves(
        it, f"The source's order {order} the best curve. The budget is {number(it.budget)}."
    )
    chart.upright(it.budget, "ink thin", "budget")
    if others:
        _mark(chart, it.oracle, "ink", "knows the target")
        _mark(chart, it.transferred, "first hollow" if not own else "first", "transferred")
        _mark(chart, it.all_source, "bad", "spent on the source")
    if own:
        _mark(chart, it.own, "second hollow", "your rule")
    return chart


def costs(it: Decision, own: bool) -> Chart:
    best, slope = it.cheapest, it.costs.exchange_rate(it.target)
    chart = _curves(
        it,
        f"Rules on a line of slope {number(slope)} lose alike. The cheapest is where that line "
        "touches the curve, and a rule below the line loses more.",
    )
    start = best.detection - slope * best.flagged
    end = min(ONE, (1 - start) / slope)
    chart.line([(0, start), (end, start + slope * end)], "ink thin", "equal loss")
    _mark(chart, best, "ink", "cheapest")
    _mark(chart, it.copied, "bad", "copied threshold")
    if own:
        _mark(chart, it.moved, "second hollow", "your threshold")
    return chart
