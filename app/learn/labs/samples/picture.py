"""One sample, many estimates, their intervals, and the calculator's result."""

from collections.abc import Iterable
from fractions import Fraction
from math import ceil, sqrt
from random import Random
from statistics import fmean

from app.display.chart import Axis, Chart, Real, axis_over, bare_axis
from app.display.numbers import as_percent, decimal, percent
from app.display.text import read_out
from app.estimation.calculator import Survey
from app.i18n import _, ngettext, pgettext, sentences, thousands, with_percent_sign
from app.learn.labs.samples.model import LabelCheck, Sampling

MOST_DOTS = 400
_MOST_BRICKS = 100  # beyond this the estimates are drawn as plain bars


def _shares(label: str, values: Iterable[Real]) -> Axis:
    axis = axis_over(label, values)
    return axis._replace(
        ticks=[(at, with_percent_sign(decimal(100 * at))) for at, _text in axis.ticks]
    )


def _estimates(values: Iterable[Real]) -> Axis:
    return _shares(_("estimate of the share scratched"), (*values, -0.1, 1))


def _mark_the_truth(chart: Chart, t: Fraction, top: float) -> None:
    chart.line([(t, chart.y.low), (t, top)], "ink thick", _("the truth"))


def nothing() -> Chart:
    chart = Chart(_("There is no estimate to draw."), bare_axis(), bare_axis())
    chart.text((0.5, 0.5), _("No estimate"))
    return chart


def one_sample(sampling: Sampling, hits: int, *, with_estimate: bool = True) -> Chart:
    """The sampled parts, above a line that shows the estimate that they give."""
    summary = _(
        "The camera flagged %(hits)s of %(size)s.",
        hits=thousands(hits),
        size=thousands(sampling.size),
    )
    chart = Chart(summary, bare_axis(), bare_axis(0.3, 1))
    if with_estimate:
        estimate = sampling.estimate(hits)
        summary = sentences(summary, _("The estimate is %(share)s.", share=as_percent(estimate)))
        chart = Chart(summary, _estimates([estimate]), bare_axis())
        chart.horizontal(0.06, "grey thin")
        _mark_the_truth(chart, sampling.t, 0.16)
        chart.dot((estimate, 0.06), "second hollow", pgettext("noun", "estimate"))
    count = min(sampling.size, MOST_DOTS)
    columns = ceil(sqrt(count * 3))
    rows, width = ceil(count / columns), chart.x.high - chart.x.low
    places = [
        (chart.x.low + width * (n % columns + 0.5) / columns, 1 - 0.7 * (n // columns + 0.5) / rows)
        for n in range(count)
    ]
    rng = Random(sampling.seed)
    places.sort(key=lambda _place: rng.random())
    flagged, size = round(hits * count / sampling.size), "large" if count <= 64 else "small"
    chart.scatter(places[:flagged], f"ink sampled {size}", pgettext("parts", "flagged"))
    chart.scatter(
        places[flagged:], f"grey sampled left-out {size}", pgettext("parts", "not flagged")
    )
    return chart


def histogram(sampling: Sampling) -> Chart:
    bins = sampling.bins
    top = 1.1 * max(6, *(max(each.drawn, each.chance * sampling.draws) for each in bins))
    chart = Chart(
        ngettext(
            "%(num)s of %(total)s fell outside 0%% to 100%%.",
            "%(num)s of %(total)s fell outside 0%% to 100%%.",
            sampling.drawn_outside,
            total=thousands(sampling.draws),
        ),
        _estimates(edge for each in bins for edge in (each.low, each.high)),
        bare_axis(0, top),
    )
    if filled := [each for each in bins if each.drawn]:
        edges = [edge for each in filled for edge in (each.low, each.high)]
        low, high = (percent(it, 0).replace("-", "−") for it in (min(edges), max(edges)))
        chart.details = _("The estimates lie between %(low)s and %(high)s.", low=low, high=high)
    chart.boxes([((0, 0), (1, top))], "grey faint")
    for outside, style, name in (
        (False, "first", _("an estimate")),
        (True, "bad", pgettext("an estimate", "impossible")),
    ):
        drawn = [each for each in bins if each.drawn and each.outside == outside]
        if sampling.draws <= _MOST_BRICKS:
            boxes = [((b.low, n), (b.high, n + 1)) for b in drawn for n in range(b.drawn)]
        else:
            boxes = [((b.low, 0), (b.high, b.drawn)) for b in drawn]
        chart.boxes(boxes, f"{style} bars", name)
    _mark_the_truth(chart, sampling.t, top)
    return chart


def intervals(sampling: Sampling, reach: float) -> Chart:
    """The axis goes at least `reach` beyond 0 and 1, so that it holds still during a drag."""
    shown = sampling.shown
    ends = [end for interval, _holds in shown for end in interval]
    chart = Chart(
        ngettext(
            "%(num)s of these 25 intervals holds the truth.",
            "%(num)s of these 25 intervals hold the truth.",
            sampling.holding,
        ),
        _estimates((*ends, -reach, 1 + reach)),
        bare_axis(0, len(shown) + 1),
    )
    if spans := [interval for interval, _holds in shown]:
        chart.details = _(
            "The truth is %(truth)s. On average, the intervals are %(width)s wide, and have their "
            "middle at %(middle)s.",
            truth=as_percent(sampling.t),
            width=percent(fmean(it.high - it.low for it in spans), 0),
            middle=percent(fmean(ends), 0).replace("-", "−"),
        )
    chart.boxes([((0, 0), (1, len(shown) + 1))], "grey faint")
    rows = [(len(shown) - n, *draw) for n, draw in enumerate(shown)]
    for holds, style, name in (
        (True, "first", pgettext("an interval, and the truth", "holds it")),
        (False, "bad", pgettext("an interval, and the truth", "misses it")),
    ):
        lines = [[(end, y) for end in span] for y, span, held in rows if held == holds]
        chart.lines(lines, f"{style} thick rounded", name)
    _mark_the_truth(chart, sampling.t, len(shown) + 1)
    return chart


def rechecks(checks: list[LabelCheck]) -> Chart:
    """Each of the camera's rates as it was stated, against its interval from labelled parts."""
    chart = Chart("", _shares(_("share flagged"), (0, 1)), bare_axis(0, 2))
    lines, details = [], []
    for y, kind, check in zip(
        (1.3, 0.3), (_("Scratched parts"), _("Normal parts")), checks, strict=True
    ):
        hits, size = check.labelled
        counts = {"parts": kind, "hits": thousands(hits), "size": thousands(size)}
        lines.append(_("%(parts)s: %(hits)s of %(size)s flagged", **counts) if size else kind)
        chart.text((0, y + 0.25), lines[-1], "above start")
        chart.line([(0, y), (1, y)], "grey thin")
        if check.interval:
            details.append(
                _(
                    "%(parts)s: the interval is %(low)s to %(high)s, and the old rate is %(rate)s.",
                    parts=kind,
                    low=percent(check.interval.low, 0),
                    high=percent(check.interval.high, 0),
                    rate=as_percent(check.stated),
                )
            )
            style = "bad" if check.exposed else "first"
            chart.boxes([((check.interval.low, y - 0.08), (check.interval.high, y + 0.08))], style)
        chart.line(
            [(check.stated, y - 0.2), (check.stated, y + 0.2)], "ink thick", _("the old rate")
        )
    chart.add_to_legend(
        "dot first", pgettext("an interval, and the old rate", "interval that holds it")
    )
    chart.add_to_legend("dot bad", pgettext("an interval, and the old rate", "that misses it"))
    chart.summary, chart.details = read_out(*lines), sentences(*details)
    return chart


def survey_result(survey: Survey, label: str) -> Chart:
    """The positives, split into false alarms and the rest, above the estimate."""
    hits, estimate, interval = survey.reports.hits, survey.estimate, survey.interval
    assert estimate is not None
    axis = _shares(label, (*(interval or ()), estimate, 0, 0.02))
    chart = Chart(
        _("The estimate is %(share)s.", share=percent(float(estimate), 2).replace("-", "−")),
        axis,
        bare_axis(0, 2),
    )

    def across(share: Real) -> float:
        return axis.low + float(share) * (axis.high - axis.low)

    if 0 <= estimate <= 1 and hits:
        false = survey.channel.table(estimate).n_pos / survey.reports.rate
        text = ngettext(
            "About %(num)s of the %(total)s positives is false",
            "About %(num)s of the %(total)s positives are false",
            round(false * hits),
            total=thousands(hits),
        )
        chart.boxes([((across(0), 1.15), (across(false), 1.6))], "first", _("false alarms"))
        chart.boxes(
            [((across(false), 1.15), (across(1), 1.6))],
            "second",
            pgettext("positives that are not false alarms", "real"),
        )
    else:
        text = _("No mix gives this number of positives") if hits else _("There are no positives")
    chart.text((axis.low, 1.62), text, "above start")
    chart.details = read_out(text)
    if interval:
        low, high = (percent(end, 2).replace("-", "−") for end in interval)
        ends = _("The interval is %(low)s to %(high)s.", low=low, high=high)
        chart.details = sentences(chart.details, ends)
    chart.boxes([((max(axis.low, 0), 0), (min(axis.high, 1), 0.8))], "grey faint")
    if interval:
        chart.line([(end, 0.4) for end in interval], "ink thick rounded", _("interval"))
    chart.dot((estimate, 0.4), "ink hollow", pgettext("noun", "estimate"))
    return chart
