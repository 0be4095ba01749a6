"""Compare the check before with the check after, for the students who finished both."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from app.courses.assignment import Assignment
from app.engine.grading import Verdict
from app.engine.idea import Idea
from app.learn.ideas.pages import AFTER, BEFORE
from app.learn.ideas.problems import PROBLEMS, UNKNOWN


class Answer(NamedTuple):
    student: str  # the id of an enrollment
    question: str
    answer: str
    verdict: str
    mistakes: str  # ids, with spaces between them


# A student's result on one idea. It is right only if all of that idea's questions are.
RIGHT, WRONG = "right", "wrong"


class Result(NamedTuple):
    outcome: str  # RIGHT, WRONG or UNKNOWN
    mistakes: frozenset[str] = frozenset()


Results = Mapping[str, Mapping[Idea, Result]]  # by student


def checks_of(assignments: Sequence[Assignment], begun: Collection[str]) -> list[Assignment | None]:
    """The first check before and the last check after, among those that have answers if any has."""
    found = []
    for page, order in ((BEFORE, 1), (AFTER, -1)):
        checks = [each for each in assignments[::order] if page in each.pages]
        found.append(min(checks, key=lambda each: each.id not in begun, default=None))
    return found


def results_of(answers: Iterable[Answer], students: Collection[str]) -> Results:
    """For those who answered every question. After a merge, the earlier of two answers counts."""
    by_student: dict[str, dict[str, Answer]] = defaultdict(dict)
    for each in answers:
        by_student[each.student].setdefault(each.question, each)
    questions = {idea: [it.name for it in PROBLEMS if it.idea == idea] for idea in Idea}
    return {
        id: {idea: _result([given[name] for name in names]) for idea, names in questions.items()}
        for id, given in by_student.items()
        if id in students and len(given) == len(PROBLEMS)
    }


def _result(answers: Sequence[Answer]) -> Result:
    if not (missed := [each for each in answers if each.verdict != Verdict.CORRECT]):
        return Result(RIGHT)
    outcome = UNKNOWN if all(each.answer == UNKNOWN for each in missed) else WRONG
    return Result(outcome, frozenset(id for each in missed for id in each.mistakes.split()))


class IdeaChange(NamedTuple):
    before: Fraction | None  # the share who were right
    after: Fraction | None
    learned: int  # how many were right only after
    slipped: int  # and only before
    mistake: tuple[str, int] | None  # the commonest in the later check, and how many made it
    unsure: int  # how many said there that they did not know


class Comparison:
    """Until someone has finished both checks, it describes the one that more have finished."""

    def __init__(self, before: Results, after: Results) -> None:
        self.took_before, self.took_after = len(before), len(after)
        both = before.keys() & after.keys()
        self.has_both = bool(both)
        if not both:
            before, after = (before, {}) if len(before) >= len(after) else ({}, after)
        self._before, self._after = before, after
        self.students = both or {*before, *after}

    def of(self, idea: Idea) -> IdeaChange | None:
        if not self.students:
            return None
        before, after = (
            {id for id in self.students if each[id][idea].outcome == RIGHT} if each else None
            for each in (self._before, self._after)
        )
        latest = [(self._after or self._before)[id][idea] for id in self.students]
        mistakes = Counter(sorted(id for each in latest for id in each.mistakes))
        shares = [None if it is None else Fraction(len(it), len(latest)) for it in (before, after)]
        return IdeaChange(
            shares[0],
            shares[1],
            len((after or set()) - (before or set())) if self.has_both else 0,
            len((before or set()) - (after or set())) if self.has_both else 0,
            next(iter(mistakes.most_common(1)), None),
            sum(each.outcome == UNKNOWN for each in latest),
        )
