"""The worked solution of any problem, line by line."""

from fractions import Fraction
from typing import NamedTuple

from app.core.mixture import TICKETS, Keyword, Problem, eighths, solve, tickets


class Line(NamedTuple):
    """A sentence and its equation, in which {x}/{y} is a stacked fraction."""

    sentence: str
    equation: str = ""


def derive(problem: Problem) -> list[Line]:
    (a, b), r = problem
    low, high = problem.channel.reach
    if a == b:
        reach = f"All in N gives {b} and all in S gives {a}, so a mixture can produce only {low}."
    else:
        reach = (
            f"All in N gives {b} and all in S gives {a}, so a mixture can produce any total "
            f"from {low} to {high}."
        )
    lines = [
        Line("Every + comes from S or from N.", f"{r} = {a} · t + {b} · (1 − t)"),
        Line(reach),
    ]
    match solve(problem).t:
        case Fraction() as t:
            return lines + _unique(problem, t)
        case Keyword.NOT_IDENTIFIED:
            return lines + _not_identified(problem)
    return lines + _incompatible(problem)


def inverse_equation(problem: Problem) -> str:
    (a, b), r = problem
    t = problem.channel.inverse(r)
    return f"t = {{r − b}}/{{a − b}} = {{{r} − {b}}}/{{{a} − {b}}} = {t}"


def _unique(problem: Problem, t: Fraction) -> list[Line]:
    table, r = problem.channel.table(t), problem.r
    sentences = ["r is in reach and a ≠ b, so the answer is unique."]
    if eighths(t).denominator > 1:
        sentences.append("It falls between whole markers, which is fine.")
    lines = [Line(" ".join(sentences), inverse_equation(problem))]
    if not r:
        return [*lines, Line("No report is +, so P(S|+) would divide by zero: it is undefined.")]
    return [
        *lines,
        Line(
            f"Of the {TICKETS} tickets, {tickets(r)} are +, and S gave {tickets(table.s_pos)} "
            "of those.",
            f"P(S|+) = {{a · t}}/{{r}} = {{{table.s_pos}}}/{{{r}}} = {table.posterior}",
        ),
    ]


def _not_identified(problem: Problem) -> list[Line]:
    lines = [Line("That is the observed r. Every t from 0 to 1 fits, so t is not identified.")]
    if not problem.r:
        return [*lines, Line("No mixture gives a single + report, so P(S|+) is undefined.")]
    return [
        *lines,
        Line(
            "The forecast equals whichever t is true, so it is not identified either.",
            "P(S|+) = {a · t}/{r} = t",
        ),
    ]


def _incompatible(problem: Problem) -> list[Line]:
    solution = solve(problem)
    nearest = problem.r - solution.residual
    lines = [
        Line(
            "r is out of reach. The residual is r minus the nearest total that can be reached.",
            f"{problem.r} − {nearest} = {solution.residual}",
        )
    ]
    if solution.raw_inverse is not None:
        lines.append(Line("The raw inverse falls outside [0, 1].", inverse_equation(problem)))
    return [*lines, Line("No table fits, so the class, t and P(S|+) are all incompatible.")]
