"""The four checks on a problem: witness, class, t and posterior."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from app.core.mixture import CLASSES, HALF, Keyword, Problem, solve
from app.engine.grading import Verdict
from app.engine.question import Check, Typed
from app.parsing.answers import read
from app.parsing.numerals import Unreadable
from app.workshop.mistakes import class_rules, posterior_rules, t_rules


class Audit(NamedTuple):
    witness: Check
    kind: Check
    t: Check
    posterior: Check

    @property
    def passed(self) -> bool:
        return all(check.passed for check in self)


@lru_cache(maxsize=1024)
def questions(problem: Problem, source: Fraction = HALF) -> tuple[Typed, Typed, Typed]:
    """The three things asked of every problem."""
    solution, about = solve(problem), str(problem)
    return (
        Typed(
            "class",
            "How many mixtures fit?",
            solution.kind,
            "class",
            hint="Try all markers in N, then all in S. Does the + total move, and can it meet r?",
            rules=tuple(class_rules(problem)),
            problem=about,
        ),
        Typed(
            "t",
            "What share of deployment is in S?",
            solution.t,
            "t",
            hint="Ask which mixtures make the built + total equal the observed one.",
            rules=tuple(t_rules(problem, source)),
            problem=about,
        ),
        Typed(
            "posterior",
            "What share of the + reports comes from S?",
            solution.posterior,
            "P(S|+)",
            hint="Look at the + column of a table that fits. What share of it is S?",
            rules=tuple(posterior_rules(problem, source)),
            problem=about,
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
    ask_class, ask_t, ask_posterior = questions(problem, source)
    return Audit(
        Check("witness", _witness(problem, candidate)),
        _judge_class(ask_class, kind),
        ask_t.judge(t),
        ask_posterior.judge(posterior),
    )


def _witness(problem: Problem, candidate: Fraction | None) -> Verdict:
    if solve(problem).kind is Keyword.INCOMPATIBLE:
        return Verdict.NOT_NEEDED
    if candidate is None:
        return Verdict.EMPTY
    return Verdict.WRONG if problem.gap(candidate) else Verdict.CORRECT


def _judge_class(question: Typed, text: str) -> Check:
    try:
        is_class = read(text, "class") in (None, *CLASSES)
    except Unreadable:
        is_class = False
    if not is_class:
        return Check("class", Verdict.UNREADABLE, f"The class is one of: {', '.join(CLASSES)}.")
    check = question.judge(text)
    # A chosen option needs no echo.
    return replace(check, message=check.message.removeprefix(f"Read as {check.answer}.").strip())
