"""The forward line: r against t, beside the observed r."""

from fractions import Fraction

from app.core.mixture import HALF, Channel, Keyword, solve
from app.display.chart import Chart, percent_axis, unit_axis
from app.display.numbers import as_percent
from app.learn.scenarios import PLAIN
from app.learn.story import Story

_T_AXIS, _R_AXIS = "t, the base rate", "r, the {positive} share"
ERROR_IN_R = Fraction(1, 20)


def forward_line(story: Story, candidate: Fraction | None = None) -> Chart:
    channel, r = story.problem
    solution, (low, high) = solve(story.problem), channel.reach
    axis = percent_axis if story.is_in_percents else unit_axis
    chart = Chart(_crossing(story), axis(_T_AXIS), axis(story.say(_R_AXIS)))
    if not channel.blind:
        chart.boxes([((0, low), (1, high))], "faint")
    chart.line([(0, channel.b), (1, channel.a)], "first thick", "what each mix gives")
    chart.horizontal(r, "ink dashed", "observed")
    if isinstance(solution.t, Fraction):
        chart.line([(solution.t, 0), (solution.t, r)], "ink thin")
        chart.dot((solution.t, r), "ink")
    elif solution.residual:
        nearest = r - solution.residual
        t = channel.inverse(nearest)
        at = HALF if t is None else t
        chart.line([(at, nearest), (at, r)], "bad thick", "residual")
    if candidate is not None:
        chart.dot((candidate, channel.forward(candidate)), "second hollow", "your mix")
    return chart


def _crossing(story: Story) -> str:
    solution, write = solve(story.problem), story.notation.write
    a, b, r = map(write, (*story.problem.channel, story.problem.r))
    start = f"The line runs from b = {b} to a = {a}."
    if solution.kind is Keyword.UNIQUE:
        return f"{start} It crosses the observed {r} once, at t = {write(solution.t)}."
    if solution.kind is Keyword.NOT_IDENTIFIED:
        return f"{start} It lies on the observed {r} all the way, so t is not identified."
    return (
        f"{start} It misses the observed {r}, so the numbers are incompatible. "
        f"The residual is {write(solution.residual)}."
    )


def error_growth(a: Fraction) -> Chart:
    """How far t moves when r is a little higher, for a line that turns about its middle."""
    channel, higher = Channel(a, 1 - a), HALF + ERROR_IN_R
    t, change = channel.inverse(higher), f"If r is {as_percent(higher)} instead of 50%"
    if t is None or not 0 <= t <= 1:
        summary = f"{change}, the line is so flat that no mix matches."
    else:
        summary = f"{change}, then t is {as_percent(t)} instead of 50%."
    chart = Chart(summary, percent_axis(_T_AXIS), percent_axis(PLAIN.say(_R_AXIS)))
    chart.boxes([((0, HALF), (1, higher))], "faint ink", "change in r")
    if t is not None and 0 <= t <= 1:
        chart.area([(HALF, 0), (HALF, HALF), (t, higher), (t, 0)], "second bars", "change in t")
    chart.line([(0, channel.b), (1, channel.a)], "first thick", "what each mix gives")
    return chart
