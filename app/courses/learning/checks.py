"""Compare the check before with the check after, for the students who finished both."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from app.engine.idea import Idea
from app.learn.ideas.problems import PROBLEMS, UNKNOWN

# An answer, or a student's result on one idea. That is right only if all its questions are.
RIGHT, WRONG = "right", "wrong"

# A question's name, the answer's outcome, the ids of its mistakes, and who gave such an answer.
Answers = tuple[str, str, str, Collection[str]]


class Result(NamedTuple):
    outcome: str  # RIGHT, WRONG or UNKNOWN
    mistakes: frozenset[str] = frozenset()


Results = Mapping[str, Mapping[Idea, Result]]  # by student


def results_of(answers: Iterable[Answers]) -> Results:
    """For those who answered every question of one check."""
    by_student: dict[str, dict[str, Result]] = defaultdict(dict)
    for question, outcome, mistakes, students in answers:
        result = Result(outcome, frozenset(mistakes.split()))
        for id in students:
            by_student[id][question] = result
    questions = {idea: [it.name for it in PROBLEMS if it.idea == idea] for idea in Idea}
    together = cache(_together)
    return {
        id: {idea: together(*map(given.get, names)) for idea, names in questions.items()}
        for id, given in by_student.items()
        if len(given) == len(PROBLEMS)
    }


def _together(*results: Result) -> Result:
    outcome = min((each.outcome for each in results), key=[WRONG, UNKNOWN, RIGHT].index)
    return Result(outcome, frozenset(id for each in results for id in each.mistakes))


class IdeaChange(NamedTuple):
    before: Fraction | None  # the share who were right
    after: Fraction | None
    learned: int  # how many were right only after
    slipped: int  # and only before
    mistake: tuple[str, int] | None  # the commonest in the later check, and how many made it
    unsure: int  # how many said there that they did not know

    @property
    def latest(self) -> Fraction:
        return (self.before if self.after is None else self.after) or Fraction()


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

    def latest_results(self, idea: Idea) -> Mapping[str, Result]:
        return {id: (self._after or self._before)[id][idea] for id in self.students}

    def of(self, idea: Idea) -> IdeaChange | None:
        if not self.students:
            return None
        before, after = (
            {id for id in self.students if each[id][idea].outcome == RIGHT} if each else None
            for each in (self._before, self._after)
        )
        latest: Sequence[Result] = list(self.latest_results(idea).values())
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
