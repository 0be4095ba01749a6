"""The four checks on a problem: witness, class, t and posterior."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from app.core.mixture import (
    CLASSES,
    EVERY_CELL,
    HALF,
    POSITIVES,
    S_ROW,
    Answer,
    Cells,
    Keyword,
    Problem,
    solve,
)
from app.engine.field import Field
from app.engine.grading import Verdict
from app.engine.idea import Idea
from app.engine.keywords import in_words
from app.engine.mistake import Mistake, WrongRule
from app.engine.problem_id import ProblemKind, describe_problem
from app.engine.question import Check, ChoiceQuestion, Option, Question, TypedQuestion
from app.i18n import N_, _, cache_per_language, with_commas
from app.learn.board.fields import CLASS, CLASS_OPTIONS, POSTERIOR, T
from app.learn.board.mistakes import (
    MISCOUNTS,
    NO_WHOLE_MARKER,
    SOURCE_FRACTION,
    SOURCE_POSTERIOR,
    class_rules,
    posterior_rules,
    slips,
    t_rules,
)
from app.learn.scenarios import FINDING_T, IN_EXERCISES, ON_BOARD, phrase
from app.learn.story import Story
from app.learn.summary import as_chosen
from app.parsing.answers import read
from app.parsing.numerals import Unreadable

WITNESS = "witness"
_MIXTURE = ProblemKind("mixture", "a = {a}, b = {b}, r = {r}")

PROMPTS = {
    CLASS: phrase(ON_BOARD, "How many mixes give %(flagged)s {positive}?"),
    T: phrase(FINDING_T, "What share of the {cases} is {s}?"),
    POSTERIOR: phrase(ON_BOARD, "What share of the {positive} {cases} is {s}?"),
}
# Translators: This is never shown. A student may type these words after a number.
_UNITS = phrase(
    FINDING_T, "{s_cases}, {positive} {cases}, flags", own="{s_cases}, {positive} {cases}"
)
_COUNTED: Mapping[Field, tuple[Cells, Cells]] = {
    T: (S_ROW, EVERY_CELL),
    POSTERIOR: (("s_pos",), POSITIVES),
}
# These are given for any problem, so they must not suggest that a mix matches, or that none does.
CLASS_HINT = phrase(
    ON_BOARD, "Try all {n}, and then all {s}. Does the count change, and can it reach %(flagged)s?"
)
T_HINT = phrase(
    IN_EXERCISES,
    "Look for a mix that gives %(flagged)s {positive}. If exactly one does, count its {s_cases} "
    "out of all the {cases}. If not, choose a word.",
)
FORECAST_HINT = phrase(
    IN_EXERCISES,
    "Look for a mix that gives %(flagged)s {positive}. If exactly one does, count its "
    "{positive} {s_cases} out of all its {positive} {cases}. If not, or if nothing is "
    "{positive}, choose a word.",
)
# After a wrong answer, the advice suits the answer that is wanted.
_COMPARE_COUNTS = N_("A mix matches only if its count is exactly the observed one. Check again.")
_COUNT_FOR_T = phrase(
    ON_BOARD,
    "Count the {s_cases} out of all the {cases}. Use a mix that gives %(flagged)s {positive}.",
)
_COUNT_FOR_FORECAST = phrase(
    ON_BOARD,
    "Count the {positive} {s_cases} out of all the {positive} {cases}. Use a mix that gives "
    "%(flagged)s {positive}.",
)
_WHERE_NO_NUMBER_FITS: Mapping[Answer, str] = {
    Keyword.INCOMPATIBLE: phrase(
        ON_BOARD, "Can any mix give %(flagged)s {positive}? Try all {n}, and then all {s}."
    ),
    Keyword.NOT_IDENTIFIED: phrase(
        ON_BOARD,
        "Build two different mixes that give %(flagged)s {positive}. Do they give the same answer "
        "here?",
    ),
    Keyword.UNDEFINED: phrase(
        ON_BOARD, "This share is out of the {positive} {cases}. How many of those are there?"
    ),
}
# A source whose base rate the student has changed is no longer the scenario's own.
_IN_ANOTHER_SOURCE = {
    SOURCE_FRACTION: N_("This may be the share in the source."),
    SOURCE_POSTERIOR: N_("This may be the forecast from the source."),
}

_IDEAS_OF_KEYWORDS = {
    Keyword.NOT_IDENTIFIED: Idea.BLIND_TEST,
    Keyword.INCOMPATIBLE: Idea.IMPOSSIBLE_COUNT,
}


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


def _idea(field: Field, truth: Answer) -> str:
    if isinstance(truth, Fraction):
        return Idea.POSITIVE_RESULT if field is POSTERIOR else Idea.POSITIVE_SHARE
    return "" if field is POSTERIOR else _IDEAS_OF_KEYWORDS.get(truth, "")


@lru_cache(maxsize=1024)
def questions(story: Story, source: Fraction = HALF) -> Questions:
    problem, solution = story.problem, solve(story.problem)

    def reword(mistake: Mistake, truth: Answer) -> Mistake:
        """Advice on how to count is of no use where there is nothing to count."""
        told = story.scenario.reword(mistake)
        if source != HALF and mistake in _IN_ANOTHER_SOURCE:
            told = replace(told, looks_like=_IN_ANOTHER_SOURCE[mistake])
        if mistake in MISCOUNTS and truth in _WHERE_NO_NUMBER_FITS:
            return replace(told, advice=story.later(_WHERE_NO_NUMBER_FITS[truth]))
        return told

    def ask(
        field: Field, quantity: str, truth: Answer, rules: Iterable[WrongRule], hint: str
    ) -> TypedQuestion:
        if field is not CLASS and truth in _WHERE_NO_NUMBER_FITS:
            hint = _WHERE_NO_NUMBER_FITS[truth]
        return TypedQuestion(
            field.name,
            story.later(PROMPTS[field]),
            truth,
            quantity,
            hint=story.later(hint),
            rules=tuple(
                WrongRule(reword(each, truth), gives)
                for each, gives in rules
                if story.has_tickets or each is not NO_WHOLE_MARKER
            ),
            units=story.scenario.units(_UNITS),
            from_rounded_counts=story.share_in_picture(*_COUNTED[field])
            if field in _COUNTED
            else None,
            echo=field is not CLASS,
            write=story.notation.write,
            in_percents=story.is_in_percents,
            problem_id=problem_id(problem),
            idea=_idea(field, truth),
        )

    more = slips(problem)
    for_posterior = (*posterior_rules(problem, source), *more.posterior)
    return Questions(
        ask(CLASS, "class", solution.kind, (*class_rules(problem), *more.kind), _COMPARE_COUNTS),
        ask(T, "t", solution.t, (*t_rules(problem, source), *more.t), _COUNT_FOR_T),
        ask(POSTERIOR, "P(S|+)", solution.posterior, for_posterior, _COUNT_FOR_FORECAST),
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


@cache_per_language(4096)
def _judge(question: TypedQuestion, text: str) -> Check:
    """An edit changes one answer at most, and the others need not be judged again."""
    return _judge_class(question, text) if question.name == CLASS.name else question.judge(text)


def _judge_class(question: TypedQuestion, text: str) -> Check:
    try:
        is_class = read(text, question.quantity) in (None, *CLASSES)
    except Unreadable:
        is_class = False
    if not is_class:
        message = _("The class is one of: %(names)s.", names=with_commas(map(in_words, CLASSES)))
        return Check(question.name, Verdict.UNREADABLE, message)
    return question.judge(text)


def has_inner_answers(problem: Problem) -> bool:
    """Whether t and P(S|+) are both numbers, and neither is 0 or 1."""
    solution = solve(problem)
    answers = (solution.t, solution.posterior)
    return all(isinstance(each, Fraction) and 0 < each < 1 for each in answers)


def questions_without_board(story: Story) -> list[Question]:
    """The three questions, as a ballot or a sheet of paper asks them."""
    kind, t, posterior = questions(story)
    if has_inner_answers(story.problem):
        posterior = replace(posterior, why=story.forecast_in_counts)
    options = [Option(value, answer_in_words(kind, value)) for value in CLASSES]
    choice = ChoiceQuestion(
        kind.name, kind.prompt, str(kind.truth), options, problem_id=kind.problem_id, idea=kind.idea
    )
    return [choice, replace(t, keywords=True), replace(posterior, keywords=True)]


def answer_in_words(question: Question, answer: str) -> str:
    if question.name == CLASS.name and answer:
        return f"{dict(CLASS_OPTIONS)[Keyword(answer)]} ({in_words(answer)})"
    return as_chosen(question, answer)
