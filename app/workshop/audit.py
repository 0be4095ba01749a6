"""The four checks on a problem: witness, class, t and posterior."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from app.core.mixture import CLASSES, HALF, Answer, Keyword, Problem, solve
from app.engine.field import Field
from app.engine.grading import Verdict
from app.engine.mistake import WrongRule
from app.engine.problem_id import ProblemKind, describe_problem
from app.engine.question import Check, TypedQuestion
from app.parsing.answers import read
from app.parsing.numerals import Unreadable
from app.workshop.fields import CLASS, POSTERIOR, T
from app.workshop.mistakes import NO_WHOLE_MARKER, class_rules, posterior_rules, slips, t_rules
from app.workshop.story import Story

WITNESS = "witness"
_MIXTURE = ProblemKind("mixture", "a = {a}, b = {b}, r = {r}")

PROMPTS = {
    CLASS: "How many mixes give {flagged} {positive}?",
    T: "What share of the {cases} is {s}?",
    POSTERIOR: "What share of the {positive} {cases} is {s}?",
}
# These are given for any problem, so they must not suggest that a mix matches, or that none does.
CLASS_HINT = "Try all {n}, and then all {s}. Does the count change, and can it reach {flagged}?"
_NEEDS_A_MATCH = "Only a mix that gives {flagged} {positive} can tell you."
T_HINT = "Count the {s_cases} out of all the {cases}. " + _NEEDS_A_MATCH
FORECAST_HINT = (
    "Count the {positive} {s_cases} out of all the {positive} {cases}. " + _NEEDS_A_MATCH
)


def problem_id(problem: Problem) -> str:
    return _MIXTURE.id(a=problem.channel.a, b=problem.channel.b, r=problem.r)


def describe(problem: Problem) -> str:
    return describe_problem(problem_id(problem))


class Questions(NamedTuple):
    """The three things that are asked of every problem."""

    kind: TypedQuestion
    t: TypedQuestion
    posterior: TypedQuestion

    def judge(self, kind: str, t: str, posterior: str) -> tuple[Check, Check, Check]:
        return _judge(self.kind, kind), _judge(self.t, t), _judge(self.posterior, posterior)


class Audit(NamedTuple):
    witness: Check
    kind: Check
    t: Check
    posterior: Check

    @property
    def passed(self) -> bool:
        return all(check.passed for check in self)


@lru_cache(maxsize=1024)
def questions(story: Story, source: Fraction = HALF) -> Questions:
    problem, solution = story.problem, solve(story.problem)
    scenario = story.scenario if source == HALF else story.scenario._replace(source="the source")

    def ask(
        field: Field, quantity: str, truth: Answer, rules: Iterable[WrongRule], hint: str
    ) -> TypedQuestion:
        return TypedQuestion(
            field.name,
            story.say(PROMPTS[field]),
            truth,
            quantity,
            hint=story.say(hint),
            rules=tuple(
                WrongRule(scenario.reword(each), gives)
                for each, gives in rules
                if story.has_tickets or each is not NO_WHOLE_MARKER
            ),
            echo=field is not CLASS,
            write=story.notation.write,
            in_percents=story.is_in_percents,
            problem_id=problem_id(problem),
        )

    more = slips(problem)
    for_posterior = (*posterior_rules(problem, source), *more.posterior)
    return Questions(
        ask(CLASS, "class", solution.kind, (*class_rules(problem), *more.kind), CLASS_HINT),
        ask(T, "t", solution.t, (*t_rules(problem, source), *more.t), T_HINT),
        ask(POSTERIOR, "P(S|+)", solution.posterior, for_posterior, FORECAST_HINT),
    )


def audit(
    story: Story,
    candidate: Fraction | None,
    kind: str = "",
    t: str = "",
    posterior: str = "",
    source: Fraction = HALF,
) -> Audit:
    """Judge the candidate and three typed answers. The answers do not depend on the candidate."""
    answers = questions(story, source).judge(kind, t, posterior)
    return Audit(judge_witness(story.problem, candidate), *answers)


def judge_witness(problem: Problem, candidate: Fraction | None) -> Check:
    return Check(WITNESS, _witness(problem, candidate))


def _witness(problem: Problem, candidate: Fraction | None) -> Verdict:
    if solve(problem).kind is Keyword.INCOMPATIBLE:
        return Verdict.NOT_NEEDED
    if candidate is None:
        return Verdict.EMPTY
    return Verdict.WRONG if problem.gap(candidate) else Verdict.CORRECT


@lru_cache(maxsize=4096)
def _judge(question: TypedQuestion, text: str) -> Check:
    """An edit changes one answer at most, and the others need not be judged again."""
    return _judge_class(question, text) if question.name == CLASS.name else question.judge(text)


def _judge_class(question: TypedQuestion, text: str) -> Check:
    try:
        is_class = read(text, question.quantity) in (None, *CLASSES)
    except Unreadable:
        is_class = False
    if not is_class:
        message = f"The class is one of: {', '.join(CLASSES)}."
        return Check(question.name, Verdict.UNREADABLE, message)
    return question.judge(text)
