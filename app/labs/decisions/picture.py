"""Detection against discovery: where each rule lands."""

from app.core.population import ONE
from app.display.chart import Chart, unit_axis
from app.display.numbers import number
from app.labs.decisions import rules
from app.labs.decisions.model import Decision, Result


def _curves(decision: Decision, summary: str) -> Chart:
    chart = Chart(
        summary, unit_axis("discovery: share of the target flagged"), unit_axis("detection")
    )
    best, carried = (
        rules.curve(rules.ranking(each), decision.target)
        for each in (decision.target, decision.source)
    )
    chart.line(best, "grey thick", "best possible")
    chart.line(carried, "first dashed", "in the source's order")
    return chart


def _mark(chart: Chart, result: Result, style: str, name: str) -> None:
    chart.dot((result.flagged, result.detection), style, name)


def budget(decision: Decision, *, show_own: bool, show_others: bool) -> Chart:
    if decision.shifts.cspd.holds:
        comparison = "The source's order keeps to the best curve."
    else:
        comparison = "The source's order falls below the best curve."
    chart = _curves(decision, f"{comparison} The budget is {number(decision.budget)}.")
    chart.vertical(decision.budget, "ink thin", "budget")
    if show_others:
        _mark(chart, decision.oracle, "ink", "knows the target")
        _mark(chart, decision.transferred, "first" if show_own else "first hollow", "transferred")
        _mark(chart, decision.spent_on_source, "bad", "spent on the source")
    if show_own:
        _mark(chart, decision.own, "second hollow", "your rule")
    return chart


def costs(decision: Decision, *, show_own: bool) -> Chart:
    best, slope = decision.cheapest, decision.costs.exchange_rate(decision.target)
    chart = _curves(
        decision,
        f"Rules on a line of slope {number(slope)} lose alike. The cheapest is where that line "
        "touches the curve, and a rule below the line loses more.",
    )
    start = best.detection - slope * best.flagged
    end = min(ONE, (1 - start) / slope)
    chart.line([(0, start), (end, start + slope * end)], "ink thin", "equal loss")
    _mark(chart, best, "ink", "cheapest")
    _mark(chart, decision.copied, "bad", "copied threshold")
    if show_own:
        _mark(chart, decision.own_threshold_rule, "second hollow", "your threshold")
    return chart
