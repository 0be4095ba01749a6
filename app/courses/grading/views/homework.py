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
from app.courses.roster.names import Name
from app.courses.roster.places import Layout, Place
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
    place: Place | None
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
    places: Sequence[Place]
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
    def _place_of(self) -> dict[str | None, Place]:
        return {place.learner: place for place in self.places}

    @cached_property
    def _holder_of(self) -> dict[str, Member]:
        holders = (each for each in self.students if self.signed_keys and each.id in self._place_of)
        return {key: each for each in holders for key in self._place_of[each.id].keys}

    @cached_property
    def rows(self) -> list[ScoreRow]:
        by_name: dict[str, list[Member]] = defaultdict(list)
        for student in self.students:
            by_name[folded(student.name)].append(student)
        return [
            ScoreRow(
                student,
                self._place_of.get(student.id),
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
        known = (self._place_of, self.deliveries)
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
    def without_place(self) -> int:
        return sum(student.id not in self._place_of for student in self.students)

    @property
    def unclaimed(self) -> int:
        return sum(not place.learner for place in self.places)

    @property
    def refused(self) -> int:
        return list(self.deliveries.values()).count(Delivery.REFUSED)

    @cached_property
    def misplaced(self) -> dict[Member, Place]:
        """Those who hold a place with another name, while the one with their own name is free."""
        free = [Name(place.name) for place in self.places if not place.learner]
        held = ((it, self._place_of.get(it.id)) for it in self.students if free)
        return {
            student: place
            for student, place in held
            if place
            and place.has_other_name_than(student.name)
            and any(map(Name(student.name).is_same_as, free))
        }

    def _places_without_work(self) -> Iterator[Place]:
        """An unclaimed place may be that of a student who has worked, and then 0 would be wrong."""
        names = [
            Name(student.name)
            for student in self.students
            if (student.id not in self._place_of or student in self.misplaced)
            and (self.scores[student.id].points or self.scores[student.id].awaits_mark)
        ]
        free = (place for place in self.places if not place.learner)
        return (place for place in free if not any(map(Name(place.name).could_be, names)))

    def shares(self, with_zeros: bool) -> dict[str, Fraction]:
        """The share of the points for each place. One that nobody has claimed may get none."""
        zeros = (
            {place.id: Fraction() for place in self._places_without_work()} if with_zeros else {}
        )
        return zeros | {
            self._place_of[student.id].id: self.scores[student.id].points / self.possible
            for student in self.students
            if student.id in self._place_of and student not in self.misplaced
        }
