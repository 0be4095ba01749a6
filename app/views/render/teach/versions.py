"""A scenario's versions with their answers, for the editor and the answer key."""

from fractions import Fraction
from typing import NamedTuple

from app.core.mixture import Answer, Problem, solve
from app.display.numbers import as_percent


class Version(NamedTuple):
    sensitivity: str
    specificity: str
    observed: str
    prevalence: str
    forecast: str


def _written(answer: Answer) -> str:
    return as_percent(answer) if isinstance(answer, Fraction) else answer


def version_of(problem: Problem) -> Version:
    (a, b), solution = problem.channel, solve(problem)
    return Version(*map(_written, (a, 1 - b, problem.r, solution.t, solution.posterior)))
