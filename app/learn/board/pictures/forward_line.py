"""The forward line: r against t, beside the observed r."""

from fractions import Fraction

from app.core.mixture import HALF, Channel, Keyword, solve
from app.display.chart import Chart, percent_axis, unit_axis
from app.display.numbers import as_percent
from app.i18n import N_, _, pgettext, sentences
from app.learn.scenarios import ON_BOARD, PLAIN, phrase
from app.learn.story import Story

_T_AXIS = N_("t, the base rate")
_R_AXIS = phrase(ON_BOARD, "r, the {positive} share")
ERROR_IN_R = Fraction(1, 20)


def forward_line(story: Story, candidate: Fraction | None = None) -> Chart:
    channel, r = story.problem
    solution, (low, high) = solve(story.problem), channel.reach
    axis = percent_axis if story.is_in_percents else unit_axis
    chart = Chart(_crossing(story), axis(_T_AXIS), axis(story.say(_R_AXIS)))
    if not channel.blind:
        chart.boxes([((0, low), (1, high))], "faint")
    chart.line([(0, channel.b), (1, channel.a)], "first thick", _("what each mix gives"))
    chart.horizontal(r, "ink dashed", pgettext("the share that was flagged", "observed"))
    if isinstance(solution.t, Fraction):
        chart.line([(solution.t, 0), (solution.t, r)], "ink thin")
        chart.dot((solution.t, r), "ink")
    elif solution.residual:
        nearest = r - solution.residual
        t = channel.inverse(nearest)
        at = HALF if t is None else t
        chart.line([(at, nearest), (at, r)], "bad thick", _("residual"))
    if candidate is not None:
        chart.dot((candidate, channel.forward(candidate)), "second hollow", _("your mix"))
    return chart


def _crossing(story: Story) -> str:
    solution, write = solve(story.problem), story.notation.write
    a, b, r = map(write, (*story.problem.channel, story.problem.r))
    start = _("The line runs from b = %(b)s to a = %(a)s.", a=a, b=b)
    if solution.kind is Keyword.UNIQUE:
        end = _("It crosses the observed %(r)s once, at t = %(t)s.", r=r, t=write(solution.t))
    elif solution.kind is Keyword.NOT_IDENTIFIED:
        end = _("It lies on the observed %(r)s all the way, so t is not identified.", r=r)
    else:
        end = _(
            "It misses the observed %(r)s, so the numbers are incompatible. The residual is "
            "%(residual)s.",
            r=r,
            residual=write(solution.residual),
        )
    return sentences(start, end)


def error_growth(a: Fraction) -> Chart:
    """How far t moves when r is a little higher, for a line that turns about its middle."""
    channel, higher = Channel(a, 1 - a), HALF + ERROR_IN_R
    t, r = channel.inverse(higher), as_percent(higher)
    if t is None or not 0 <= t <= 1:
        summary = _("If r is %(r)s instead of 50%%, the line is so flat that no mix matches.", r=r)
    else:
        summary = _(
            "If r is %(r)s instead of 50%%, then t is %(t)s instead of 50%%.", r=r, t=as_percent(t)
        )
    chart = Chart(summary, percent_axis(_T_AXIS), percent_axis(PLAIN.say(_R_AXIS)))
    chart.boxes([((0, HALF), (1, higher))], "faint ink", _("change in r"))
    if t is not None and 0 <= t <= 1:
        chart.area([(HALF, 0), (HALF, HALF), (t, higher), (t, 0)], "second bars", _("change in t"))
    chart.line([(0, channel.b), (1, channel.a)], "first thick", _("what each mix gives"))
    return chart
