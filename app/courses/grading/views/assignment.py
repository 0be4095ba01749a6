"""An assignment's dates and points, as its instructor sets them, and everyone's score."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from app.courses.assignment import Assignment, Kind, Member
from app.courses.grading import rules
from app.courses.grading.scoring import ScoreSummary
from app.courses.grading.times import in_full, in_short, zone_names
from app.courses.lti.platforms import Delivery
from app.courses.plans.page import EarnedBy, Page
from app.courses.roster.entry import RosterEntry
from app.courses.roster.roster import Roster
from app.display.points import mean
from app.i18n import _, ngettext, pgettext
from app.learn.practice.rules import PROBLEMS_TO_SOLVE, SKILLS
from app.parsing.words import folded


class SettingsView:
    def __init__(self, assignment: Assignment, now: float) -> None:
        self.assignment, self.policy, self._now = assignment, assignment.policy, now
        self.pages = assignment.plan.scored_pages
        self.skills = len(SKILLS)
        self.zones = zone_names()
        self.possible = assignment.possible
        self.rules = list(rules.rules(assignment.plan, self.policy))

    @property
    def has_practice(self) -> bool:
        return any(each.earned_by is EarnedBy.MASTERY for each in self.pages)

    def how_earned(self, page: Page) -> str:
        if page.earned_by is EarnedBy.MARK:
            return pgettext("how a page earns its points", "you mark it")
        if page.earned_by is EarnedBy.MASTERY:
            return _(
                "with points, this replaces solving %(count)s problems", count=PROBLEMS_TO_SOLVE
            )
        if page.kind.differs_by_student:
            return ngettext(
                "%(num)s task, with each student's own numbers",
                "%(num)s tasks, with each student's own numbers",
                len(page.tasks),
            )
        return ngettext("%(num)s task", "%(num)s tasks", len(page.tasks))

    @property
    def times(self) -> Iterator[str]:
        opens, due, zone = self.policy.opens, self.policy.due, self.policy.zone
        if opens and self.assignment.kind == Kind.LECTURE:
            yield _("It is planned for %(time)s.", time=in_full(opens, zone))
        elif opens and self._now < opens:
            yield _("It opens on %(time)s.", time=in_full(opens, zone))
        elif opens:
            yield _("It opened on %(time)s.", time=in_full(opens, zone))
        if due and self.policy.days_late(self._now, None):
            yield _("It was due on %(time)s.", time=in_full(due, zone))
        elif due:
            yield _("It is due on %(time)s.", time=in_full(due, zone))
        elif self.assignment.kind != Kind.LECTURE:
            yield _("It has no due time.")


class ScoreRow(NamedTuple):
    student: Member
    entry: RosterEntry | None
    score: ScoreSummary
    notes: Sequence[str]
    namesake: int | None  # the number of another student, who may be the same person
    delivery: Delivery | None


@dataclass(frozen=True)
class ScoresView:
    assignment: Assignment
    students: Sequence[Member]
    scores: Mapping[str, ScoreSummary]  # by enrollment
    roster: Roster
    deliveries: Mapping[str, str]  # by member

    @property
    def possible(self) -> Fraction:
        return self.assignment.possible

    @property
    def due(self) -> str:
        policy = self.assignment.policy
        return in_full(policy.due, policy.zone) if policy.due else ""

    @cached_property
    def rows(self) -> list[ScoreRow]:
        by_name: dict[str, list[Member]] = defaultdict(list)
        for student in self.students:
            by_name[folded(student.name)].append(student)
        return [
            ScoreRow(
                student,
                self.roster.entry_of.get(student.enrollment_id),
                self.scores[student.enrollment_id],
                list(self._notes(student)),
                self._namesake(student, by_name[name][0]),
                Delivery(status) if (status := self.deliveries.get(student.id)) else None,
            )
            for name in sorted(by_name)
            for student in by_name[name]
        ]

    def _namesake(self, student: Member, first: Member) -> int | None:
        """Two students who each have a place on the list, or an account, are two people."""
        both = [self.roster.by_id.get(each.enrollment_id) for each in (student, first)]
        if both[0] and (holder := self.roster.holder_of_signed_place(both[0])):
            return holder.number
        have_places = all(each and each.id in self.roster.entry_of for each in both)
        are_two = have_places or all(each and each.person for each in both)
        return None if student is first or are_two else first.number

    def _notes(self, student: Member) -> Iterator[str]:
        score, policy = self.scores[student.enrollment_id], self.assignment.policy
        if score.is_finished:
            yield pgettext("a student's homework", "finished")
        if score.awaits_mark:
            yield _("to be marked")
        if score.is_late:
            yield pgettext("a student's homework", "late")
        if score.is_overridden:
            yield _("set by the staff")
        if score.is_over_maximum:
            yield _("above the maximum")
        due = policy.due_with(student.extension)
        if due and due != policy.due:
            yield _("due %(time)s", time=in_short(due, policy.zone))

    @property
    def mean(self) -> Fraction:
        return mean([each.points for each in self.scores.values()])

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
    def page_to_mark(self) -> str:
        return next((it.page_to_mark for it in self.scores.values() if it.page_to_mark), "")

    @property
    def unclaimed(self) -> int:
        return len(self.roster.free_entries)

    @property
    def refused(self) -> int:
        return list(self.deliveries.values()).count(Delivery.REFUSED)
