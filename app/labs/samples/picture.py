"""The figures of the labs on samples and on many states."""

from collections.abc import Sequence
from fractions import Fraction

from app.drawing.chart import Axis, Chart, Point, axis_over
from app.estimation.calculator import Survey
from app.estimation.many_states import BlackBox
from app.labs.samples.sampling import Sampling
from app.views.render.notation import decimal, number, percent


def pile(s: Sampling) -> Chart:
    edges = [edge for each in s.bins for edge in (each.low, each.high)]
    # One draw is a mark, not a bar that would dwarf the distribution.
    heights = [max(each.expected, each.drawn if s.draws > 1 else 0) for each in s.bins]
    chart = Chart(
        f"{s.drawn_outside:,} of {s.draws:,} drawn fell outside [0, 1]. "
        f"The chance of that, for each sample, is {decimal(s.chance_outside)}.",
        axis_over("estimate of t", (*edges, s.t)),
        Axis("how often", 0, float(max(heights)) * 1.05, []),
    )
    if s.draws > 1:
        for outside, style, name in ((False, "first", "drawn"), (True, "bad", "outside [0, 1]")):
            drawn = [each for each in s.bins if each.drawn and each.outside == outside]
            if drawn:
                chart.boxes([((b.low, 0), (b.high, b.drawn)) for b in drawn], f"{style} bars", name)
    steps = [(x, b.expected) for b in sorted(s.bins) for x in (b.low, b.high)]
    chart.line(steps, "ink", "exact binomial")
    chart.upright(s.t, "second dashed", "true t")
    if s.draws == 1:
        chart.dot((s.estimate(s.counts[0]), 0), "first hollow", "your sample")
    return chart


def intervals(s: Sampling) -> Chart:
    ends = [end for _, interval, _ in s.shown for end in interval]
    chart = Chart(
        f"{s.drawn_covering:,} of {s.draws:,} drawn hold the true t. "
        f"The coverage, over all possible samples, is {percent(s.coverage)}.",
        axis_over("t", (*ends, s.t, 0, Fraction(1, 2))),
        Axis(f"the first {len(s.shown)} samples" if s.draws > 1 else "", 0, len(s.shown) + 1, []),
    )
    rows = [(len(s.shown) - n, *draw) for n, draw in enumerate(s.shown)]
    for holds, style, name in ((True, "first", "holds t"), (False, "bad thick", "misses t")):
        if lines := [[(end, y) for end in span] for y, _, span, held in rows if held == holds]:
            chart.lines(lines, style, name)
    chart.scatter([(estimate, y) for y, estimate, _, _ in rows], "ink", "estimate")
    chart.upright(s.t, "second dashed", "true t")
    return chart


def survey(it: Survey) -> Chart:
    assert it.interval
    assert it.estimate is not None
    axis = axis_over("t", (*it.interval, it.estimate, it.reports.rate, 0))
    chart = Chart("", axis, Axis("", 0, 2, []))
    chart.boxes([((max(axis.low, 0), 0), (min(axis.high, 1), 2))], "faint", "possible")
    chart.line([(end, 1) for end in it.interval], "first thick", "interval")
    chart.dot((it.estimate, 1), "first", "estimate")
    chart.dot((it.reports.rate, 1), "second hollow", "share of + reports")
    return chart


def _in_triangle(shares: Sequence[Fraction]) -> Point:
    return shares[1] + shares[2] / 2, shares[2]


def triangle(box: BlackBox, names: Sequence[str]) -> Chart:
    """Every mix of three reports is a point. The states' columns span those that can occur."""
    seen = ", ".join(map(number, box.reports))
    chart = Chart(
        f"The observed ({seen}) lies {'in' if box.corners else 'outside'} the reachable region.",
        Axis("", 0, 1, []),
        Axis("", 0, 1, []),
    )
    corners: list[Point] = [(0, 0), (1, 0), (Fraction(1, 2), 1)]
    region = [_in_triangle(column) for column in box.columns]
    chart.line([*corners, corners[0]], "grey thin", "every mix of reports")
    chart.area(region, "faint", "reachable")
    chart.line([*region, region[0]], "first")
    for name, point in zip(names, region, strict=True):
        chart.dot(point, "first under" if point[1] < 0.5 else "first", text=name[:12])
    chart.name("dot first", "one state alone")
    chart.dot(_in_triangle(box.reports), "second hollow", "observed")
    return chart
