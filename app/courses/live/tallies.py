"""A class's answers to each question of a page, and the mistakes in them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from app.courses.live.histogram import Bar, Given, histogram
from app.courses.reports.progress import question_label
from app.engine.grading import Verdict
from app.engine.mistake import mistake_name
from app.engine.question import TypedQuestion
from app.engine.record import VOTE, Entry
from app.i18n import N_, _
from app.learn.board.fields import CLASS, POSTERIOR, T
from app.learn.teachable import AnyTeachable, RoomQuestion

_FOR_ANY_NUMBERS = {
    CLASS.name: N_("How many mixes match?"),
    T.name: N_("What is the base rate, t?"),
    POSTERIOR.name: N_("What is the forecast, P(S|+)?"),
}


class Answers(NamedTuple):
    """All that one student has answered to one question."""

    learner: str
    question: str
    other_problem: bool
    first: Given
    first_as_read: str
    attempts: int
    is_ever_right: bool
    mistake_ids: Sequence[str]

    @classmethod
    def of(cls, entries: Sequence[Entry]) -> "Answers":
        first = entries[0]
        return cls(
            first.learner,
            first.question,
            first.other_problem,
            Given(first.typed, first.verdict),
            first.answer,
            len(entries),
            Verdict.CORRECT in [each.verdict for each in entries],
            tuple(dict.fromkeys([id for each in entries for id in each.mistake_ids])),
        )


def gather_answers(entries: Iterable[Entry]) -> list[Answers]:
    """One student's answers. The entries must come oldest first."""
    found = defaultdict(list)
    for entry in entries:
        if entry.is_answer:
            found[entry.question, entry.other_problem].append(entry)
    return list(map(Answers.of, found.values()))


class Tally(NamedTuple):
    """The answers to one question. The bars count each student's first."""

    question: str
    other_problem: bool
    prompt: str
    students: int
    attempts: int
    right_first: int
    right_in_the_end: int
    is_vote: bool
    bars: Sequence[Bar]


def tallies(activity: AnyTeachable, answers: Iterable[Answers], differs: bool) -> list[Tally]:
    """In the order of the page's questions.

    Where the problem `differs` between students, their answers cannot be compared.
    """
    asked = activity.room_questions
    by_question = defaultdict[tuple[str, bool], list[Answers]](list)
    by_question.update({(name, False): [] for name in asked})
    for each in answers:
        by_question[each.question, each.other_problem].append(each)
    return [
        tally(asked.get(name), found, differs) for (name, _), found in by_question.items() if found
    ]


def tally(asked: RoomQuestion | None, answers: Sequence[Answers], differs: bool) -> Tally:
    name, other_problem = answers[0].question, answers[0].other_problem
    first = [each.first for each in answers]
    verdicts = Counter([given.verdict for given in first])
    is_comparable = not differs or VOTE in verdicts
    question = asked.question if asked else None
    prompt = question_label(prompt_of(name, asked, differs or other_problem), other_problem)
    return Tally(
        name,
        other_problem,
        prompt,
        len(first),
        sum(each.attempts for each in answers),
        verdicts[Verdict.CORRECT],
        sum(each.is_ever_right for each in answers),
        VOTE in verdicts,
        histogram(question, [first]) if is_comparable else _right_and_wrong(verdicts),
    )


def prompt_of(name: str, asked: RoomQuestion | None, differs: bool) -> str:
    """A page can record answers to a question that it does not put to the room."""
    return prompt_for_all(asked, differs) if asked else _FOR_ANY_NUMBERS.get(name, name)


def prompt_for_all(asked: RoomQuestion, differs: bool) -> str:
    return (
        _FOR_ANY_NUMBERS.get(asked.name, asked.title or asked.prompt) if differs else asked.prompt
    )


def _right_and_wrong(verdicts: Counter[str]) -> list[Bar]:
    labels = {Verdict.CORRECT: _("Right for their numbers"), Verdict.WRONG: _("Not right")}
    return [Bar(label, verdict, (verdicts[verdict],)) for verdict, label in labels.items()]


def mistakes_in_words(asked: Iterable[RoomQuestion]) -> dict[str, str]:
    """For each mistake's name, what its answer looks like, in the words of the page's story."""
    typed = (each.question for each in asked if isinstance(each.question, TypedQuestion))
    return {rule.mistake.name: rule.mistake.looks_like for each in typed for rule in each.rules}


def mistakes(answers: Iterable[Answers]) -> list[tuple[str, int]]:
    """How many students may have made each mistake on the page's own problem, commonest first."""
    students = defaultdict(set)
    for each in answers:
        for id in () if each.other_problem else each.mistake_ids:
            students[id].add(each.learner)
    counts = Counter({id: len(learners) for id, learners in students.items()})
    return [(mistake_name(id), count) for id, count in counts.most_common()]
