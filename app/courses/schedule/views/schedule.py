"""The staff's home in a course: its assignments, and what needs them now."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from app.courses.assignment import Assignment, Kind, State
from app.courses.grading.gradebook import Summaries
from app.courses.grading.scoring import ScoreSummary
from app.courses.grading.times import day_of, local_date
from app.courses.live.views.controls import Control, restrictions, state_control
from app.courses.roster.roster import Roster
from app.display.numbers import whole_percent
from app.display.points import add_up, in_points
from app.i18n import _, ngettext, thousands


@dataclass(frozen=True)
class Row:
    assignment: Assignment
    took_part: int
    size: int
    scores: Sequence[ScoreSummary]  # none without points
    now: float
    shows_scores: bool

    @property
    def kind(self) -> Kind:
        return Kind(self.assignment.kind)

    def _day(self, at: float) -> str:
        zone = self.assignment.policy.zone
        # Translators: it takes the place of a date, as in “due %(day)s” and “opens %(day)s”.
        return (
            _("today") if local_date(at, zone) == local_date(self.now, zone) else day_of(at, zone)
        )

    @property
    def when(self) -> str:
        assignment, opens, due = (
            self.assignment,
            self.assignment.policy.opens,
            self.assignment.policy.due,
        )
        if assignment.is_live:
            return _("going on now")
        if self.kind is Kind.LECTURE and assignment.state == State.ENDED:
            return _("ended %(day)s", day=self._day(assignment.since))
        if self.kind is Kind.LECTURE:
            return self._day(opens) if opens else _("no date")
        if assignment.state == State.DRAFT:
            return (
                _("hidden, due %(day)s", day=self._day(due)) if due else _("hidden from students")
            )
        if assignment.is_closed_check(self.now):
            at = assignment.since if assignment.state == State.ENDED else due or 0
            return _("closed %(day)s", day=self._day(at))
        if opens and self.now < opens:
            if due:
                return _("opens %(opens)s, due %(due)s", opens=self._day(opens), due=self._day(due))
            return _("opens %(day)s", day=self._day(opens))
        if due and assignment.policy.days_late(self.now, None):
            return _("was due %(day)s", day=self._day(due))
        return _("due %(day)s", day=self._day(due)) if due else _("open now")

    @property
    def restrictions(self) -> list[str]:
        return restrictions(self.assignment)

    @property
    def so_far(self) -> str:
        plan, policy = self.assignment.plan, self.assignment.policy
        most, counts = (
            self.assignment.possible,
            {"part": thousands(self.took_part), "all": thousands(self.size)},
        )
        is_final = policy.days_late(self.now, None) and self.scores and not self.to_mark
        if self.took_part and self.shows_scores and most and is_final:
            mean: Fraction = add_up(each.points for each in self.scores) / most / self.size
            return _("mean of all %(all)s: %(mean)s", mean=whole_percent(mean), **counts)
        if self.took_part:
            return ngettext(
                "%(part)s of %(all)s took part",
                "%(part)s of %(all)s took part",
                self.took_part,
                **counts,
            )
        if policy.is_on:
            return in_points(most)
        return ngettext("%(num)s minute", "%(num)s minutes", plan.minutes)

    @cached_property
    def to_mark(self) -> list[str]:
        """A page for each student who waits for a mark."""
        return [each.page_to_mark for each in self.scores if each.awaits_mark]

    @property
    def control(self) -> Control | None:
        """What has ended is started again on its own dashboard."""
        is_waiting = self.assignment.state == State.OPEN and self.assignment.is_hidden(self.now)
        is_over = self.assignment.state == State.ENDED or self.assignment.is_closed_check(self.now)
        return None if is_waiting or is_over else state_control(self.assignment)

    @property
    def is_forgotten(self) -> bool:
        opens, is_draft = self.assignment.policy.opens, self.assignment.state == State.DRAFT
        return is_draft and self.kind is not Kind.LECTURE and (opens or self.now) < self.now

    @property
    def is_prepared_first(self) -> bool:
        """Whether its title leads to its plan or its dates, and not to its results."""
        return self.assignment.is_hidden(self.now) and not self.took_part


class ScheduleView:
    def __init__(
        self,
        assignments: Sequence[Assignment],
        roster: Roster,
        took_part: Mapping[str, int],
        summaries: Summaries,
        now: float,
        shows_scores: bool,
    ) -> None:
        self.roster, size = roster, len(roster.students)
        self.rows = [
            Row(
                it,
                took_part.get(it.id, 0),
                size,
                list(summaries.get(it.id, {}).values()),
                now,
                shows_scores,
            )
            for it in assignments
        ]
        self.next_up = next((it for it in self.rows if it.assignment.state == State.DRAFT), None)
