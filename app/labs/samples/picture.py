"""The samples' estimates and intervals, and the calculator's result."""

from fractions import Fraction

from app.display.chart import Axis, Chart, axis_over
from app.display.numbers import decimal, percent
from app.estimation.calculator import Survey
from app.labs.samples.model import Sampling


def histogram(sampling: Sampling) -> Chart:
    edges = [edge for each in sampling.bins for edge in (each.low, each.high)]
    # One draw is a mark, not a bar that would dwarf the distribution.
    heights = [
        max(each.expected, each.drawn if sampling.draws > 1 else 0) for each in sampling.bins
    ]
    chart = Chart(
        f"{sampling.drawn_outside:,} of {sampling.draws:,} drawn fell outside [0, 1]. "
        f"The chance of that, for each sample, is {decimal(sampling.chance_outside)}.",
        axis_over("estimate of t", (*edges, sampling.t)),
        Axis("how often", 0, float(max(heights)) * 1.05, []),
    )
    if sampling.draws > 1:
        for outside, style, name in ((False, "first", "drawn"), (True, "bad", "outside [0, 1]")):
            drawn = [each for each in sampling.bins if each.drawn and each.outside == outside]
            if drawn:
                chart.boxes([((b.low, 0), (b.high, b.drawn)) for b in drawn], f"{style} bars", name)
    steps = [(x, b.expected) for b in sorted(sampling.bins) for x in (b.low, b.high)]
    chart.line(steps, "ink", "exact binomial")
    chart.vertical(sampling.t, "second dashed", "true t")
    if sampling.draws == 1:
        chart.dot((sampling.estimate(sampling.counts[0]), 0), "first hollow", "your sample")
    return chart


def intervals(sampling: Sampling) -> Chart:
    ends = [end for _, interval, _ in sampling.shown for end in interval]
    chart = Chart(
        f"{sampling.drawn_covering:,} of {sampling.draws:,} drawn hold the true t. "
        f"The coverage, over all possible samples, is {percent(sampling.coverage)}.",
        axis_over("t", (*ends, sampling.t, 0, Fraction(1, 2))),
        Axis(
            f"the first {len(sampling.shown)} samples" if sampling.draws > 1 else "",
            0,
            len(sampling.shown) + 1,
            [],
        ),
    )
    rows = [(len(sampling.shown) - n, *draw) for n, draw in enumerate(sampling.shown)]
    for holds, style, name in ((True, "first", "holds t"), (False, "bad thick", "misses t")):
        if lines := [[(end, y) for end in span] for y, _, span, held in rows if held == holds]:
            chart.lines(lines, style, name)
    chart.scatter([(estimate, y) for y, estimate, _, _ in rows], "ink", "estimate")
    chart.vertical(sampling.t, "second dashed", "true t")
    return chart


def survey_interval(survey: Survey) -> Chart:
    assert survey.interval
    assert survey.estimate is not None
    axis = axis_over("t", (*survey.interval, survey.estimate, survey.reports.rate, 0))
    chart = Chart("", axis, Axis("", 0, 2, []))
    chart.boxes([((max(axis.low, 0), 0), (min(axis.high, 1), 2))], "faint", "possible")
    chart.line([(end, 1) for end in survey.interval], "first thick", "interval")
    chart.dot((survey.estimate, 1), "first", "estimate")
    chart.dot((survey.reports.rate, 1), "second hollow", "share of + reports")
    return chart
