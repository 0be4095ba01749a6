"""A course's students, and one student across its assignments."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from app.courses.assignment import Assignment, Participation
from app.courses.course import Course, Enrollment
from app.courses.grading.history import RecordedChange
from app.courses.grading.scoring import ScoreSummary
from app.courses.grading.times import day_of
from app.courses.roster.entry import RosterEntry
from app.courses.roster.requests import ResumeRequest, Unconfirmed
from app.courses.roster.roster import Roster
from app.display.points import add_up
from app.parsing.words import sorting_key

REQUESTS_SHOWN = 10  # because each has a list of all the students


@dataclass(frozen=True)
class StudentsView:
    course: Course
    roster: Roster
    last_worked: Mapping[str, float]
    all_requests: Sequence[ResumeRequest]
    unconfirmed: Sequence[Unconfirmed]

    @cached_property
    def students(self) -> list[Enrollment]:
        return sorted(self.roster.students, key=lambda each: sorting_key(each.name))

    @property
    def requests(self) -> Sequence[ResumeRequest]:
        """The newest, whose students are most likely to be waiting in the room."""
        return self.all_requests[::-1][:REQUESTS_SHOWN]

    def last_day(self, student: Enrollment) -> str:
        at = self.last_worked.get(student.id)
        return day_of(at, self.course.zone) if at else ""


@dataclass(frozen=True)
class StudentView:
    student: Enrollment
    entry: RosterEntry | None
    participations: Sequence[Participation]
    scores: Mapping[str, ScoreSummary]  # by assignment. An assistant gets none.
    changes: Sequence[RecordedChange]
    assignments: Mapping[str, Assignment]
    not_in_total: Collection[str]

    @property
    def total(self) -> tuple[Fraction, Fraction]:
        most = (self.assignments[id].possible for id in self.scores if id not in self.not_in_total)
        return add_up(each.points for each in self.scores.values()), add_up(most)
