"""A student's home in a course: what is due next, what is coming, and their scores."""

from collections.abc import Collection, Sequence
from math import inf
from typing import ClassVar

from app.courses.assignment import Kind, Participation, State
from app.courses.course import Seat
from app.courses.grading.scoring import ScoreSummary
from app.courses.grading.times import in_short
from app.courses.grading.views.score import Deadline


def is_current(participation: Participation, now: float) -> bool:
    """Whether students can see it, and it is not over yet. Late work may still earn points."""
    assignment, member = participation
    if assignment.state != State.OPEN or assignment.is_hidden(now):
        return False
    if assignment.is_closed_check(now, member.extension):
        return False
    is_due = assignment.kind == Kind.HOMEWORK and assignment.policy.days_late(now, member.extension)
    return not is_due or bool(
        assignment.policy.is_on and assignment.policy.percent_at(now, member.extension)
    )


class Item(Deadline):
    """One assignment, as it stands for the student."""

    def __init__(
        self,
        participation: Participation,
        now: float,
        summary: ScoreSummary | None,
        credited: Collection[str],
        has_feedback: bool,
        hides_scores: bool,
    ) -> None:
        super().__init__(participation, now)
        plan = self.assignment.plan
        self.kind, self.has_feedback = Kind(self.assignment.kind), has_feedback
        self.score = None if hides_scores or self.student.worked_in_pause else summary
        if summary:
            pages, credited = list(self.policy.scored_points(plan)), summary.finished_pages.split()
        else:
            pages = [each.id for each in plan.scored_pages]
        self.left = [id for id in pages if self.student.worked_in_pause or id not in credited]
        self.minutes_left = sum(plan.page(id).kind.minutes for id in self.left)

    @property
    def is_to_do(self) -> bool:
        return (
            bool(self.left)
            and not self.assignment.is_live
            and is_current(self.participation, self.now)
        )

    @property
    def is_coming(self) -> bool:
        """A lecture is announced by its date. Any other draft stays out of sight."""
        is_announced = self.assignment.state != State.DRAFT or self.kind is Kind.LECTURE
        return self.assignment.is_hidden(self.now) and is_announced and bool(self.policy.opens)

    @property
    def begins(self) -> str:
        return in_short(self.policy.opens or 0, self.policy.zone)

    @property
    def is_closed(self) -> bool:
        return self.assignment.is_closed_check(self.now, self.student.extension)

    @property
    def urgency(self) -> tuple[bool, float]:
        """What can still be in time comes first, and a check is meant to be taken at once."""
        return self.is_past_due, 0 if self.kind is Kind.CHECK else self._due or inf


class HomeView:
    template: ClassVar[str] = "courses/schedule/_home.html"

    def __init__(self, seat: Seat, items: Sequence[Item], needs_entry: bool) -> None:
        self.seat, self.needs_entry = seat, needs_entry
        self.lecture = next((it for it in items if it.assignment.is_live), None)
        self.suggested = [it for it in items if it.is_to_do and it.kind is Kind.PRACTICE]
        to_do = (it for it in items if it.is_to_do and it.kind is not Kind.PRACTICE)
        self.to_do = sorted(to_do, key=lambda it: it.urgency)
        self.coming = [it for it in items if it.is_coming]
        shown = (it for it in items if not it.assignment.is_hidden(it.now))
        self.earlier = [it for it in shown if not it.is_to_do and it is not self.lecture]
