"""The learning report of a course."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from app.courses.assignment import Assignment, on_schedule
from app.courses.course import Enrollment
from app.courses.learning.checks import Comparison, Results
from app.courses.learning.mistakes import (
    FirstTries,
    Made,
    Repeated,
    Times,
    Tried,
    repeated_mistakes,
)
from app.display.spreadsheet import Row, as_name
from app.engine.idea import Idea
from app.learn.ideas.pages import AFTER, BEFORE

MISSED_IN_A_ROW = 2  # assignments, after which a student counts as absent


class Suggestion(NamedTuple):
    """The practice on one idea, once it has been suggested to anyone."""

    assignment_id: str
    students: frozenset[str]
    finished: int


class Repeater(NamedTuple):
    student: Enrollment
    mistakes: Sequence[Repeated]  # the most urgent first

    @property
    def urgency(self) -> tuple[int, int]:
        """It is how often they have made the mistakes that they have not overcome."""
        left = [len(each.assignments) for each in self.mistakes if not each.is_overcome]
        return sum(left), len(self.mistakes[0].assignments)


class Answered(NamedTuple):
    """What the students did in one assignment."""

    workers: Times
    tried: Sequence[Tried]
    made: Sequence[Made]
    results: Results  # if it is a check


@dataclass(frozen=True)
class Report:
    assignments: Sequence[Assignment]
    students: Sequence[Enrollment]
    answered: Mapping[str, Answered]  # by assignment
    suggestions: Mapping[str, Suggestion]  # by idea
    now: float

    @cached_property
    def workers(self) -> Mapping[str, Times]:
        return {id: each.workers for id, each in self.answered.items()}

    @cached_property
    def before(self) -> Results:
        return self._results(BEFORE, self.assignments[::-1])

    @cached_property
    def after(self) -> Results:
        return self._results(AFTER, self.assignments)

    def _results(self, page: str, in_order: Sequence[Assignment]) -> Results:
        """If a student has finished several copies of a check, the last of these counts."""
        found = (self.answered[each.id].results for each in in_order if page in each.pages)
        return {id: result for each in found for id, result in each.items()}

    @cached_property
    def open_checks(self) -> list[Assignment]:
        begun = (each for each in self.assignments if self.workers[each.id])
        return [each for each in begun if each.keeps_answers_secret(self.now)]

    @cached_property
    def first_tries(self) -> FirstTries:
        return FirstTries({id: each.tried for id, each in self.answered.items()})

    @cached_property
    def repeated(self) -> Mapping[str, Sequence[Repeated]]:
        made = {id: each.made for id, each in self.answered.items()}
        return repeated_mistakes(made, self.first_tries)

    @property
    def needing_help(self) -> int:
        """How many still repeat a mistake, and have not been given practice on its idea."""
        return sum(
            any(it.idea and not it.is_overcome and id not in self._given(it.idea) for it in each)
            for id, each in self.repeated.items()
        )

    def _given(self, idea: str) -> frozenset[str]:
        return self.suggestions[idea].students if idea in self.suggestions else frozenset()

    @cached_property
    def comparison(self) -> Comparison:
        return Comparison(self.before, self.after)

    def to_suggest(self, idea: Idea) -> set[str]:
        """Those who need practice on it, and have not been given any yet.

        While a check is open, that would give its verdict away.
        """
        return set() if self.open_checks else self.first_tries.who_needs(idea) - self._given(idea)

    @cached_property
    def repeaters(self) -> list[Repeater]:
        found = (
            Repeater(it, self.repeated[it.id]) for it in self.students if it.id in self.repeated
        )
        return sorted(found, key=lambda each: each.urgency, reverse=True)

    @cached_property
    def recent(self) -> list[Assignment]:
        """The last assignments that half of the course has worked on."""
        for_all = (each for each in on_schedule(self.assignments) if self.workers[each.id])
        under_way = [it for it in for_all if 2 * len(self.workers[it.id]) >= len(self.students)]
        return under_way[-MISSED_IN_A_ROW:]

    @cached_property
    def absent(self) -> list[tuple[Enrollment, float | None]]:
        """Those who have stopped working, with the time of their last work, the earliest first."""
        if len(recent := [self.workers[each.id] for each in self.recent]) < MISSED_IN_A_ROW:
            return []
        began = min(min(each.values()) for each in recent)
        away = (it for it in self.students if not any(it.id in each for each in recent))
        last = ((student, self._last_worked(student)) for student in away)
        return sorted((it for it in last if (it[1] or 0) < began), key=lambda it: it[1] or 0)

    def _last_worked(self, student: Enrollment) -> float | None:
        return max(
            (it[student.id] for it in self.workers.values() if student.id in it), default=None
        )

    def rows(self) -> Iterator[Row]:
        """One for each student. An idea's cells are empty for a check that they did not finish."""
        checks = {"before": self.before, "after": self.after}
        yield [
            *("Number", "Name"),
            *(f"{idea}: {when}" for idea in Idea for when in checks),
            *(f"{idea}: mistake ids {when}" for idea in Idea for when in checks),
            *("Repeated mistake ids", "Repeated mistake ids, not right since"),
        ]
        for student in self.students:
            results = [
                it[student.id][idea] if student.id in it else None
                for idea in Idea
                for it in checks.values()
            ]
            repeated = self.repeated.get(student.id, ())
            yield [
                *(student.number, as_name(student.name)),
                *(each.outcome if each else "" for each in results),
                *(" ".join(sorted(each.mistakes)) if each else "" for each in results),
                " ".join(each.mistake for each in repeated),
                " ".join(each.mistake for each in repeated if not each.is_overcome),
            ]
