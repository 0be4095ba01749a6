"""What the weights moved."""

from math import log10

from app.display.chart import Axis, Chart, axis_over, percent_axis
from app.display.handle import Handle
from app.display.numbers import percent
from app.learn.labs.learners.data import CENTRE, REACH, Points, first_parts
from app.learn.labs.learners.fields import OWN_LINE
from app.learn.labs.learners.model import Comparison, Sorting, Training

_TILT = CENTRE[1] / CENTRE[0]


def _plane(summary: str, across: tuple[float, float], up: tuple[float, float]) -> Chart:
    return Chart(summary, Axis("a part's length", *across, []), Axis("a part's width", *up, []))


def _add_parts(chart: Chart, good: Points, faulty: Points) -> None:
    chart.scatter(good, "first part square", "good")
    chart.scatter(faulty, "second part", "faulty")


def own_line(sorting: Sorting) -> Chart:
    good, faulty = first_parts(sorting.trial.seed)
    line, side = sorting.own_line, (-REACH, REACH)
    wrong, size = sorting.mistakes(line), len(good) + len(faulty)
    chart = _plane(f"This line puts {wrong} of the {size} parts on the wrong side.", side, side)
    top, bottom = min(REACH, (line + REACH) / _TILT), max(-REACH, (line - REACH) / _TILT)
    ends = [(line - _TILT * height, height) for height in (top, bottom)]
    corners = [(REACH, bottom), (REACH, REACH), (ends[0][0], REACH)]
    chart.area([*ends, *corners], "second faint", "thrown away")
    _add_parts(chart, good, faulty)
    chart.line(ends, "ink thick")
    stops = [
        chart.stop(
            f"{OWN_LINE.name}={text}", f"{sorting.mistakes(float(text))} mistakes", (float(text), 0)
        )
        for text in OWN_LINE.labels
    ]
    index = list(OWN_LINE.labels).index(str(line))
    chart.handles.append(Handle(OWN_LINE.name, "Your boundary", tuple(stops), index))
    return chart


def unweighted(fit: Comparison) -> Chart:
    chart = _plane("The boundary that the machine draws without weights.", *fit.sides)
    _add_parts(chart, fit.zeros, fit.ones)
    chart.lines(fit.plain.boundary, "grey thick", "no weights")
    return chart


def boundaries(fit: Comparison) -> Chart:
    summary = f"The two disagree on {percent(fit.disagreement, 0)} of the picture, which is yellow."
    if not fit.weighted.region:
        summary = f"With weights it calls every part good, so it has no line. {summary}"
    elif not fit.disagreement:
        summary = "The two agree everywhere in the picture."
    chart = _plane(summary, *fit.sides)
    # With the even-odd rule, the two regions together fill just where they differ.
    chart.areas([*fit.plain.region, *fit.weighted.region], "difference")
    _add_parts(chart, fit.zeros, fit.ones)
    chart.lines(fit.plain.boundary, "grey thick", "no weights")
    chart.lines(fit.weighted.boundary, "ink dashed", "weights")
    return chart


def rules(fit: Comparison) -> Chart:
    summary = f"The two rules treat {percent(fit.reflagged)} of the parts differently."
    chart = _plane(summary, *fit.sides)
    _add_parts(chart, fit.zeros, fit.ones)
    chart.lines(fit.plain.rule, "grey thick", "no weights")
    chart.lines(fit.weighted.rule, "ink dashed", "weights")
    return chart


def ranking(fit: Comparison) -> Chart:
    chart = Chart(
        f"{percent(fit.swapped)} of the pairs of parts swap order.",
        percent_axis("rank without weights"),
        percent_axis("rank with weights"),
    )
    chart.line([(0, 0), (1, 1)], "grey thin")
    chart.scatter(zip(fit.plain.ranks, fit.weighted.ranks, strict=True), "ink")
    return chart


def training(runs: Training) -> Chart:
    plain, with_l2 = runs
    epochs = max(plain)
    heights = [100 * share for run in runs for share in run.values()]
    chart = Chart(
        f"The disagreement peaks at {percent(max(plain.values()))}. After {epochs:,} epochs it is "
        f"{percent(plain[epochs])}, or {percent(with_l2[epochs])} with L2.",
        Axis("epochs", 0, log10(epochs), [(power, f"{10**power:,}") for power in range(4)]),
        axis_over("picture labelled differently, %", (0, *heights)),
    )
    for run, style, name in ((plain, "first thick", "no L2"), (with_l2, "second dashed", "L2")):
        chart.line([(log10(epoch), 100 * share) for epoch, share in run.items()], style, name)
    return chart
