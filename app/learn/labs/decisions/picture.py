"""Detection against discovery: where each rule lands."""

from app.core.population import ONE
from app.display.chart import Chart, percent_axis
from app.display.figure import Figure
from app.display.numbers import as_percent, roughly
from app.i18n import N_, _, pgettext
from app.learn.labs.common.handles import steps, values
from app.learn.labs.decisions import rules
from app.learn.labs.decisions.fields import BUDGET
from app.learn.labs.decisions.model import Decision, Result

_TITLE = N_("What each budget can find")


def _curves(decision: Decision, summary: str) -> Chart:
    chart = Chart(
        summary,
        percent_axis(_("discovery: share of all parcels opened")),
        percent_axis(_("detection: share of the damage found")),
    )
    best, carried = (
        rules.curve(rules.ranking(each), decision.target)
        for each in (decision.target, decision.source)
    )
    chart.line(best, "grey thick", pgettext("a rule", "best possible"))
    chart.line(carried, "first dashed", _("in the records' order"))
    return chart


def _mark(chart: Chart, result: Result, style: str, name: str) -> None:
    chart.dot((result.flagged, result.detection), style, name)


def budget(decision: Decision, *, with_wrong_mix: bool) -> Figure:
    summary = _(
        "With α = %(budget)s, the rule finds %(share)s of the damage.",
        budget=as_percent(decision.budget),
        share=as_percent(decision.transferred.detection),
    )
    chart = _curves(decision, summary)
    _mark(chart, decision.transferred, "second hollow", _("your rule"))
    if with_wrong_mix:
        _mark(chart, decision.spent_on_source, "bad", _("planned from the records"))
    shares = values(steps(20)[1:-1], decision.budget)
    chart.handle(BUDGET.name, _("Budget α"), shares, decision.budget, lambda x: (x, 1), line=100)
    return Figure(_TITLE, [chart], summary, style="head")


def costs(decision: Decision, *, with_copied_line: bool = True) -> Figure:
    best, slope = decision.cheapest, decision.costs.exchange_rate(decision.target)
    summary = _(
        "The cheapest rule is where a line of slope %(slope)s touches the curve.",
        slope=roughly(slope),
    )
    chart = _curves(decision, summary)
    chart.details = _(
        "The curve starts steeply, and then flattens. At that point you open %(opened)s of the "
        "parcels, and find %(found)s of the damage.",
        opened=as_percent(best.flagged),
        found=as_percent(best.detection),
    )
    start = best.detection - slope * best.flagged
    end = min(ONE, (1 - start) / slope)
    chart.line([(0, start), (end, start + slope * end)], "ink thin", _("equal cost"))
    _mark(chart, best, "second hollow", pgettext("a rule", "cheapest"))
    if with_copied_line:
        _mark(chart, decision.copied, "bad", _("copied line"))
    return Figure(_TITLE, [chart], summary)
