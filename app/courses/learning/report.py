"""The learning report of a course."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from app.courses.assignment import Assignment, Kind
from app.courses.course import Enrollment
from app.courses.learning.checks import Comparison, Results
from app.courses.learning.mistakes import FirstTries, Repeated
from app.display.spreadsheet import Row, as_name
from app.engine.idea import Idea

MISSED_IN_A_ROW = 2  # assignments, after which a student counts as absent


class Suggestion(NamedTuple):
    """The practice on one idea, once it has been suggested to anyone."""

    assignment_id: str
    students: frozenset[str]
    finished: int


class Repeater(NamedTuple):
    student: Enrollment
    mistakes: Sequence[Repeated]  # the most urgent first


@dataclass(frozen=True)
class Report:
    assignments: Sequence[Assignment]
    students: Sequence[Enrollment]
    before: Results
    after: Results
    first_tries: FirstTries
    repeated: Mapping[str, Sequence[Repeated]]  # by student
    workers: Mapping[str, Mapping[str, float]]  # by assignment, when each student last worked on it
    suggestions: Mapping[str, Suggestion]  # by idea

    @cached_property
    def comparison(self) -> Comparison:
        return Comparison(self.before, self.after)

    def to_suggest(self, idea: Idea) -> set[str]:
        """Those who need practice on it, and have not been given any yet."""
        given = self.suggestions[idea].students if idea in self.suggestions else frozenset()
        return self.first_tries.who_needs(idea) - given

    @cached_property
    def repeaters(self) -> list[Repeater]:
        found = (
            Repeater(each, self.first_tries.ranked(each.id, self.repeated[each.id]))
            for each in self.students
            if each.id in self.repeated
        )
        return sorted(found, key=lambda each: each.mistakes[0].urgency[:-1], reverse=True)

    @cached_property
    def absent(self) -> list[tuple[Enrollment, float | None]]:
        """Those with no work in the last assignments that half of the course has worked on.

        Each comes with the time of their last work, and the longest absence comes first.
        """
        for_all = (self.workers[it.id] for it in self.assignments if it.kind != Kind.PRACTICE)
        under_way = [it for it in for_all if it and 2 * len(it) >= len(self.students)]
        if len(recent := under_way[-MISSED_IN_A_ROW:]) < MISSED_IN_A_ROW:
            return []
        began = min(min(each.values()) for each in recent)
        last = (
            (
                student,
                max(
                    (it[student.id] for it in self.workers.values() if student.id in it),
                    default=None,
                ),
            )
            for student in self.students
            if not any(student.id in each for each in recent)
        )
        return sorted((it for it in last if (it[1] or 0) < began), key=lambda it: it[1] or 0)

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
            repeated = self.first_tries.ranked(student.id, self.repeated.get(student.id, ()))
            yield [
                *(student.number, as_name(student.name)),
                *(each.outcome if each else "" for each in results),
                *(" ".join(sorted(each.mistakes)) if each else "" for each in results),
                " ".join(each.mistake for each in repeated),
                " ".join(each.mistake for each in repeated if not each.is_overcome),
            ]
