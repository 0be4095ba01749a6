"""The dashboard: pacing, every student on every page, and one page in detail."""

import time
from collections.abc import Mapping, Sequence
from functools import cached_property
from html import escape
from typing import ClassVar

from markupsafe import Markup

from app.courses.assignment import Kind, Member, State
from app.courses.grading.times import in_full
from app.courses.learning.mistakes import words_by_name
from app.courses.live import tallies
from app.courses.live.overview import Overview
from app.courses.live.search import ORDERS, RosterFilter
from app.courses.live.tallies import Answers
from app.courses.live.views import controls
from app.courses.live.views.votes import VoteCount
from app.courses.live.votes import Ballot
from app.courses.reports.progress import STUCK_AFTER_SECONDS, STUCK_AFTER_WRONG, Status
from app.i18n import N_, Np_, _, ngettext, pgettext, thousands, with_commas

STATUS_NAMES = {
    Status.NOT_STARTED: Np_("a student on a page", "not started"),
    Status.WORKING: Np_("a student on a page", "working"),
    Status.STUCK: Np_("a student on a page", "stuck"),
    Status.DONE: Np_("a student on a page", "done"),
    Status.REVEALED: N_("solution revealed"),
}


class DashboardView:
    template: ClassVar[str] = "courses/live/_dashboard.html"
    orders, status_names = ORDERS, STATUS_NAMES
    stuck_after_wrong, stuck_after_minutes = STUCK_AFTER_WRONG, STUCK_AFTER_SECONDS // 60

    def __init__(
        self,
        overview: Overview,
        page: str,
        answers: Sequence[Answers],
        ballots: Sequence[Ballot],
        roster: RosterFilter,
        asking: int,  # how many ask to be let back in
    ) -> None:
        self.asking = asking
        self.overview, self.assignment = overview, overview.assignment
        self.is_check = self.assignment.kind == Kind.CHECK
        self.page = self.assignment.plan.page(page)
        self.activity = self.page.activity()
        self.size = len(overview.students)
        self.roster, self.students = roster, roster.students(overview)
        self.switches = controls.switches(self.assignment)
        self.state_control = controls.state_control(self.assignment)
        self.mistakes = tallies.mistakes(answers)
        self.task_counts = overview.task_counts(page)
        self.note = self.page.kind.note(self.page)
        voted_on = {ballot.question for ballot in ballots}
        asked = self.activity.room_questions.values()
        self.votes = [VoteCount(each, ballots) for each in asked if each.name in voted_on]
        self.mistake_words, self.mistake_looks = words_by_name(), tallies.mistakes_in_words(asked)
        on_page = tallies.tallies(self.activity, answers, self.page.kind.differs_by_student)
        # Guesses made on the page are part of the first vote.
        self.tallies = [it for it in on_page if not (it.is_vote and it.question in voted_on)]

    @property
    def pacing_summary(self) -> str:
        others = {
            State.DRAFT: pgettext("state of a class", "Not started"),
            State.ENDED: pgettext("state of a class", "Ended"),
        }
        states = (
            pgettext("state of a class", "Paused")
            if self.assignment.paused
            else others.get(State(self.assignment.state), pgettext("state of a class", "Running")),
            _("solutions allowed") if self.assignment.solutions else _("solutions withheld"),
            _("joining open") if self.assignment.course.joining else _("joining closed"),
        )
        shown = with_commas(states[::2] if self.is_check else states)
        # Translators: a list, such as “Running, solutions allowed, joining open.”
        return _("%(states)s.", states=shown)

    @property
    def opens(self) -> str:
        """Empty unless students are waiting for its opening time."""
        policy = self.assignment.policy
        is_waiting = self.assignment.state != State.DRAFT and self.assignment.is_hidden(time.time())
        return in_full(policy.opens or 0, policy.zone) if is_waiting else ""

    @property
    def is_restricted(self) -> bool:
        return self.assignment.paused or not self.assignment.solutions

    @property
    def size_heading(self) -> str:
        sizes = {"shown": thousands(len(self.students)), "all": thousands(self.size)}
        if len(self.students) == self.size:
            return ngettext("%(all)s student", "%(all)s students", self.size, **sizes)
        return ngettext(
            "%(shown)s of %(all)s student", "%(shown)s of %(all)s students", self.size, **sizes
        )

    def done_on(self, page: str) -> int:
        return self.overview.done_counts[page]

    def _page_for(self, student: Member) -> str:
        """The page that the student's name leads to."""
        if self.roster.stuck_only or not self.activity.takes_answers:
            return self.overview.stuck_on(student) or self.page.id
        return self.page.id

    def rows(self, students_url: str) -> Markup:
        """The body of the grid. A template is too slow for 1,000 students at every poll."""
        url = escape(students_url)
        cells = {
            status: f'<td data-status="{status}">{escape(str(name))}</td>'
            for status, name in STATUS_NAMES.items()
        }
        return Markup("".join([self._row(student, url, cells) for student in self.students]))

    def _row(self, student: Member, url: str, cells: Mapping[Status, str]) -> str:
        number, name = student.number, escape(student.name)
        return (
            f'<tr id="student-{number}"><th scope="row">'
            f'<a id="name-{number}" href="{url}/{number}/{self._page_for(student)}">'
            f"<bdi>{name}</bdi></a> <small>{number}</small></th>"
            f"{''.join([cells[status] for status in self.overview.statuses(student)])}</tr>"
        )

    @cached_property
    def status_counts(self) -> dict[Status, int]:
        counts = self.overview.status_counts(self.page.id)
        never = (Status.STUCK, Status.REVEALED) if self.is_check else ()
        return {status: counts[status] for status in Status if status not in never}
