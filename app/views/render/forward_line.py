"""The forward line: r against t, beside the observed r."""

from fractions import Fraction

from app.core.mixture import Keyword, Problem, solve
from app.display.chart import Chart, unit_axis
from app.display.numbers import number


def forward_line(problem: Problem, candidate: Fraction | None = None) -> Chart:
    channel, r = problem
    solution, (low, high) = solve(problem), channel.reach
    chart = Chart(
        _crossing(problem), unit_axis("t, the share in S"), unit_axis("r, the share of +")
    )
    if not channel.blind:
        chart.boxes([((0, low), (1, high))], "faint", "reachable")
    chart.line([(0, channel.b), (1, channel.a)], "first thick", "forward line")
    chart.horizontal(r, "ink dashed", "observed")
    if isinstance(solution.t, Fraction):
        chart.line([(solution.t, 0), (solution.t, r)], "ink thin")
        chart.dot((solution.t, r), "ink", "crossing")
    elif solution.residual:
        nearest = r - solution.residual
        t = channel.inverse(nearest)
        at = Fraction(1, 2) if t is None else t
        chart.line([(at, nearest), (at, r)], "bad thick", "residual")
    if candidate is not None:
        chart.dot((candidate, channel.forward(candidate)), "second hollow", "your trial")
    return chart


def _crossing(problem: Problem) -> str:
    solution = solve(problem)
    a, b, r = map(number, (*problem.channel, problem.r))
    if solution.kind is Keyword.UNIQUE:
        return (
            f"The line runs from {b} at t = 0 to {a} at t = 1, and crosses the observed {r} once, "
            f"at t = {number(solution.t)}."
        )
    if solution.kind is Keyword.NOT_IDENTIFIED:
        return (
            f"The line runs from {b} at t = 0 to {a} at t = 1, and lies on the observed {r} all "
            "the way: every t is a crossing."
        )
    return (
        f"The line runs from {b} at t = 0 to {a} at t = 1, and misses the observed {r}. "
        f"The residual is {number(solution.residual)}."
    )
