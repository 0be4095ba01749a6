"""The worked solution of any problem, line by line."""

from fractions import Fraction
from typing import NamedTuple

from app.core.mixture import Keyword, eighths, solve
from app.display.numbers import as_percent, is_long
from app.i18n import N_, _, sentences
from app.learn.scenarios import ON_BOARD, phrase
from app.learn.story import Story

_SYMBOLS = phrase(
    ON_BOARD,
    "Call the share that is {s} t. The {positive} share, r, comes from both states.",
    own="Let t be the share {s}. The {positive} share, r, comes from both groups.",
)
_BLIND = phrase(
    ON_BOARD, "Both states are {positive} equally often, so every mix gives r = %(low)s."
)
_REACH = N_("A mix can give any r from %(low)s to %(high)s.")
_NO_FLAGS = phrase(ON_BOARD, "Nothing is {positive}, so P(S|+) would divide by 0. It is undefined.")
_NEVER_FLAGS = phrase(ON_BOARD, "No mix has anything {positive}, so P(S|+) is undefined.")


class Line(NamedTuple):
    """A sentence and its equation, in which {x}/{y} is a stacked fraction."""

    sentence: str
    equation: str = ""


def _exact(story: Story, *values: object) -> list[str]:
    """An equation has room for a long fraction, so it needs no rounding."""
    return [
        str(value)
        if isinstance(value, Fraction) and is_long(value)
        else story.notation.write(value)
        for value in values
    ]


def derive(story: Story) -> list[Line]:
    channel = story.problem.channel
    a, b, r = _exact(story, *channel, story.problem.r)
    low, high = map(story.notation.write, channel.reach)
    lines = [
        Line(story.say(_SYMBOLS), f"{r} = {a} · t + {b} · (1 − t)"),
        Line(story.say(_BLIND if channel.blind else _REACH, low=low, high=high)),
    ]
    match solve(story.problem).t:
        case Fraction() as t:
            return lines + _unique(story, t)
        case Keyword.NOT_IDENTIFIED:
            return lines + _not_identified(story)
    return lines + _incompatible(story)


def inverse_equation(story: Story) -> str:
    channel, observed = story.problem
    a, b, r, t = _exact(story, *channel, observed, channel.inverse(observed))
    return f"t = {{r − b}}/{{a − b}} = {{{r} − {b}}}/{{{a} − {b}}} = {t}"


def _unique(story: Story, t: Fraction) -> list[Line]:
    table = story.problem.channel.table(t)
    why = _("The observed r is in that range and the rates differ, so the answer is unique.")
    if story.has_tickets and eighths(t).denominator > 1:
        why = sentences(why, _("It lies between two whole numbers of markers, which is fine."))
    lines = [Line(why, inverse_equation(story))]
    if not isinstance(posterior := table.posterior, Fraction):
        return [*lines, Line(story.say(_NO_FLAGS))]
    counted = story.forecast_in_counts
    if story.is_in_percents:
        counted = sentences(counted, _("That is %(share)s.", share=as_percent(posterior)))
    s_pos, r = _exact(story, table.s_pos, table.positive)
    return [*lines, Line(counted, f"P(S|+) = {{a · t}}/{{r}} = {{{s_pos}}}/{{{r}}} = {posterior}")]


def _not_identified(story: Story) -> list[Line]:
    lines = [
        Line(_("That is the observed r. Every t from 0 to 1 matches, so t is not identified."))
    ]
    if not story.problem.r:
        return [*lines, Line(story.say(_NEVER_FLAGS))]
    return [
        *lines,
        Line(
            _("The forecast equals the true t, so it is not identified either."),
            "P(S|+) = {a · t}/{r} = t",
        ),
    ]


def _incompatible(story: Story) -> list[Line]:
    solution, observed = solve(story.problem), story.problem.r
    r, nearest, residual = _exact(story, observed, observed - solution.residual, solution.residual)
    lines = [
        Line(
            _("No mix gives the observed r. The residual is r minus the nearest possible value."),
            f"{r} − {nearest} = {residual}",
        )
    ]
    if solution.raw_inverse is not None:
        lines.append(
            Line(_("The formula's result is not between 0 and 1."), inverse_equation(story))
        )
    return [*lines, Line(_("No mix matches, so the answer to every question is “incompatible”."))]
