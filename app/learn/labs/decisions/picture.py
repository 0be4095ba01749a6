"""Detection against discovery: where each rule lands."""

from app.core.population import ONE
from app.display.chart import Chart, percent_axis
from app.display.numbers import as_percent, roughly
from app.learn.labs.common.handles import steps, values
from app.learn.labs.decisions import rules
from app.learn.labs.decisions.fields import BUDGET
from app.learn.labs.decisions.model import Decision, Result


def _curves(decision: Decision, summary: str) -> Chart:
    chart = Chart(
        summary,
        percent_axis("discovery: share of all parcels opened"),
        percent_axis("detection: share of the damage found"),
    )
    best, carried = (
        rules.curve(rules.ranking(each), decision.target)
        for each in (decision.target, decision.source)
    )
    chart.line(best, "grey thick", "best possible")
    chart.line(carried, "first dashed", "in the records' order")
    return chart


def _mark(chart: Chart, result: Result, style: str, name: str) -> None:
    chart.dot((result.flagged, result.detection), style, name)


def budget(decision: Decision, *, with_wrong_mix: bool) -> Chart:
    chart = _curves(
        decision,
        f"With α = {as_percent(decision.budget)}, the rule finds "
        f"{as_percent(decision.transferred.detection)} of the damage.",
    )
    _mark(chart, decision.transferred, "second hollow", "your rule")
    if with_wrong_mix:
        _mark(chart, decision.spent_on_source, "bad", "planned from the records")
    return chart


def add_budget_handle(chart: Chart, decision: Decision) -> None:
    shares = values(steps(20)[1:-1], decision.budget)
    chart.handle(BUDGET.name, "Budget α", shares, decision.budget, lambda x: (x, 1), line=100)


def costs(decision: Decision) -> Chart:
    best, slope = decision.cheapest, decision.costs.exchange_rate(decision.target)
    chart = _curves(
        decision,
        f"The cheapest rule is where a line of slope {roughly(slope)} touches the curve.",
    )
    start = best.detection - slope * best.flagged
    end = min(ONE, (1 - start) / slope)
    chart.line([(0, start), (end, start + slope * end)], "ink thin", "equal cost")
    _mark(chart, best, "second hollow", "cheapest")
    _mark(chart, decision.copied, "bad", "copied line")
    return chart
