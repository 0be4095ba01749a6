"""The four checks on a problem: witness, class, t and posterior."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from app.core.mixture import CLASSES, HALF, Keyword, Problem, solve
from app.engine.grading import Verdict
from app.engine.problem_id import ProblemKind, describe_problem
from app.engine.question import Check, TypedQuestion
from app.parsing.answers import read
from app.parsing.numerals import Unreadable
from app.workshop.fields import CLASS, POSTERIOR, T
from app.workshop.mistakes import class_rules, posterior_rules, t_rules

WITNESS = "witness"
_MIXTURE = ProblemKind("mixture", "a = {a}, b = {b}, r = {r}")


def problem_id(problem: Problem) -> str:
    return _MIXTURE.id(a=problem.channel.a, b=problem.channel.b, r=problem.r)


def describe(problem: Problem) -> str:
    return describe_problem(problem_id(problem))


class Questions(NamedTuple):
    """The three things that are asked of every problem."""

    kind: TypedQuestion
    t: TypedQuestion
    posterior: TypedQuestion


class Audit(NamedTuple):
    witness: Check
    kind: Check
    t: Check
    posterior: Check

    @property
    def passed(self) -> bool:
        return all(check.passed for check in self)


@lru_cache(maxsize=1024)
def questions(problem: Problem, source: Fraction = HALF) -> Questions:
    solution = solve(problem)
    return Questions(
        TypedQuestion(
            CLASS.name,
            "How many mixtures fit?",
            solution.kind,
            "class",
            hint="Try all markers in N, then all in S. Does the + total move, and can it meet r?",
            rules=tuple(class_rules(problem)),
            echo=False,
            problem_id=problem_id(problem),
        ),
        TypedQuestion(
            T.name,
            "What share of deployment is in S?",
            solution.t,
            "t",
            hint="Ask which mixtures make the built + total equal the observed one.",
            rules=tuple(t_rules(problem, source)),
            problem_id=problem_id(problem),
        ),
        TypedQuestion(
            POSTERIOR.name,
            "What share of the + reports comes from S?",
            solution.posterior,
            "P(S|+)",
            hint="Look at the + column of a table that fits. What share of it is S?",
            rules=tuple(posterior_rules(problem, source)),
            problem_id=problem_id(problem),
        ),
    )


def audit(
    problem: Problem,
    candidate: Fraction | None,
    kind: str = "",
    t: str = "",
    posterior: str = "",
    source: Fraction = HALF,
) -> Audit:
    """Judge the candidate and three typed answers. The answers do not depend on the candidate."""
    asked = questions(problem, source)
    return Audit(
        Check(WITNESS, _witness(problem, candidate)),
        _judge_class(asked.kind, kind),
        asked.t.judge(t),
        asked.posterior.judge(posterior),
    )


def _witness(problem: Problem, candidate: Fraction | None) -> Verdict:
    if solve(problem).kind is Keyword.INCOMPATIBLE:
        return Verdict.NOT_NEEDED
    if candidate is None:
        return Verdict.EMPTY
    return Verdict.WRONG if problem.gap(candidate) else Verdict.CORRECT


def _judge_class(question: TypedQuestion, text: str) -> Check:
    try:
        is_class = read(text, question.quantity) in (None, *CLASSES)
    except Unreadable:
        is_class = False
    if not is_class:
        message = f"The class is one of: {', '.join(CLASSES)}."
        return Check(question.name, Verdict.UNREADABLE, message)
    return question.judge(text)
