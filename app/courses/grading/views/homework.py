"""A class's homework, as its instructor sets it and as they see everyone's score."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from app.courses.assignment import Assignment, Member
from app.courses.grading import rules
from app.courses.grading.gradebook import GradebookFile
from app.courses.grading.scoring import ScoreSummary
from app.courses.grading.times import in_full, in_short, zone_names
from app.courses.lti.platforms import Delivery
from app.courses.plans.page import EarnedBy, Page
from app.courses.roster.entry import Layout, RosterEntry
from app.courses.roster.names import Name
from app.display.numbers import counted
from app.display.points import rounded
from app.learn.practice.rules import PROBLEMS_TO_SOLVE, SKILLS
from app.parsing.words import folded


def _possible(assignment: Assignment) -> Fraction:
    points = assignment.policy.points
    return sum((points.get(it.id, Fraction()) for it in assignment.plan.scored_pages), Fraction())


class SettingsView:
    def __init__(self, assignment: Assignment, now: float) -> None:
        self.assignment, self.policy, self._now = assignment, assignment.policy, now
        self.pages = assignment.plan.scored_pages
        self.skills = len(SKILLS)
        self.zones = zone_names()
        self.possible = _possible(assignment)
        self.rules = list(rules.rules(assignment.plan, self.policy))

    @property
    def has_practice(self) -> bool:
        return any(each.earned_by is EarnedBy.MASTERY for each in self.pages)

    def how_earned(self, page: Page) -> str:
        if page.earned_by is EarnedBy.MARK:
            return "you mark it"
        if page.earned_by is EarnedBy.MASTERY:
            return f"as homework, this replaces solving {PROBLEMS_TO_SOLVE} problems"
        tasks = counted(len(page.tasks), "task")
        return (
            f"{tasks}, with each student's own numbers" if page.kind.differs_by_student else tasks
        )

    @property
    def times(self) -> Iterator[str]:
        opens, due, zone = self.policy.opens, self.policy.due, self.policy.zone
        if opens:
            yield f"It {'opens' if self._now < opens else 'opened'} on {in_full(opens, zone)}."
        if due:
            is_past = self.policy.days_late(self._now, None)
            yield f"It {'was' if is_past else 'is'} due on {in_full(due, zone)}."
        else:
            yield "It has no due time."


class ScoreRow(NamedTuple):
    student: Member
    entry: RosterEntry | None
    score: ScoreSummary
    notes: Sequence[str]
    namesake: Member | None  # another student, who may be the same person
    delivery: str


@dataclass(frozen=True)
class ScoresView:
    assignment: Assignment
    students: Sequence[Member]
    scores: Mapping[str, ScoreSummary]
    layout: Layout | None
    entries: Sequence[RosterEntry]
    deliveries: Mapping[str, str]  # by student
    signed_keys: Mapping[str, Sequence[str]]  # of the place that a platform says is each student's
    is_linked: bool  # whether a platform has a column for the scores

    @property
    def possible(self) -> Fraction:
        return _possible(self.assignment)

    @property
    def due(self) -> str:
        policy = self.assignment.policy
        return in_full(policy.due, policy.zone) if policy.due else ""

    @cached_property
    def _entry_of(self) -> dict[str | None, RosterEntry]:
        return {entry.learner: entry for entry in self.entries}

    @cached_property
    def _holder_of(self) -> dict[str, Member]:
        holders = (each for each in self.students if self.signed_keys and each.id in self._entry_of)
        return {key: each for each in holders for key in self._entry_of[each.id].keys}

    @cached_property
    def rows(self) -> list[ScoreRow]:
        by_name: dict[str, list[Member]] = defaultdict(list)
        for student in self.students:
            by_name[folded(student.name)].append(student)
        return [
            ScoreRow(
                student,
                self._entry_of.get(student.id),
                self.scores[student.id],
                list(self._notes(student)),
                self._namesake(student, by_name[name][0]),
                self.deliveries.get(student.id, ""),
            )
            for name in sorted(by_name)
            for student in by_name[name]
        ]

    def _namesake(self, student: Member, first: Member) -> Member | None:
        """Two students who each have a place on the list, or an account, are two people."""
        for key in self.signed_keys.get(student.id, ()):
            if self._holder_of.get(key, student) != student:
                return self._holder_of[key]
        known = (self._entry_of, self.deliveries)
        are_two = any(student.id in each and first.id in each for each in known)
        return None if student is first or are_two else first

    def _notes(self, student: Member) -> Iterator[str]:
        score, policy = self.scores[student.id], self.assignment.policy
        notes = {
            "finished": score.is_finished,
            "to be marked": score.awaits_mark,
            "late": score.is_late,
            "set by you": score.is_overridden,
            "above the maximum": score.is_over_maximum,
        }
        yield from (note for note, applies in notes.items() if applies)
        due = policy.due_with(student.extension)
        if due and due != policy.due:
            yield f"due {in_short(due, policy.zone)}"

    @property
    def mean(self) -> Fraction:
        points = [each.points for each in self.scores.values()]
        return rounded(sum(points, Fraction()) / (len(points) or 1))

    @property
    def finished(self) -> int:
        return sum(each.is_finished for each in self.scores.values())

    @property
    def to_mark(self) -> int:
        return sum(each.awaits_mark for each in self.scores.values())

    @property
    def pages_without_points(self) -> list[str]:
        pages = self.assignment.plan.scored_pages
        return [page.name for page in pages if page.id not in self.assignment.policy.points]

    @property
    def over_maximum(self) -> int:
        return sum(each.is_over_maximum for each in self.scores.values())

    @property
    def gradebook(self) -> GradebookFile | None:
        return self.layout and GradebookFile(self.layout, self.assignment.title, self.is_linked)

    @property
    def page_to_mark(self) -> str:
        return next((it.page_to_mark for it in self.scores.values() if it.page_to_mark), "")

    @property
    def without_entry(self) -> int:
        return sum(student.id not in self._entry_of for student in self.students)

    @property
    def unclaimed(self) -> int:
        return sum(not entry.learner for entry in self.entries)

    @property
    def refused(self) -> int:
        return list(self.deliveries.values()).count(Delivery.REFUSED)

    @cached_property
    def misplaced(self) -> dict[Member, RosterEntry]:
        """Those who hold a place with another name, while the one with their own name is free."""
        free = [Name(entry.name) for entry in self.entries if not entry.learner]
        held = ((it, self._entry_of.get(it.id)) for it in self.students if free)
        return {
            student: entry
            for student, entry in held
            if entry
            and entry.has_other_name_than(student.name)
            and any(map(Name(student.name).is_same_as, free))
        }

    def _entries_without_work(self) -> Iterator[RosterEntry]:
        """An unclaimed place may be that of a student who has worked, and then 0 would be wrong."""
        names = [
            Name(student.name)
            for student in self.students
            if (student.id not in self._entry_of or student in self.misplaced)
            and (self.scores[student.id].points or self.scores[student.id].awaits_mark)
        ]
        free = (entry for entry in self.entries if not entry.learner)
        return (entry for entry in free if not any(map(Name(entry.name).could_be, names)))

    def shares(self, with_zeros: bool) -> dict[str, Fraction]:
        """The share of the points for each place. One that nobody has claimed may get none."""
        zeros = (
            {entry.id: Fraction() for entry in self._entries_without_work()} if with_zeros else {}
        )
        return zeros | {
            self._entry_of[student.id].id: self.scores[student.id].points / self.possible
            for student in self.students
            if student.id in self._entry_of and student not in self.misplaced
        }
