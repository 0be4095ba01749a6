"""A class at one moment, as the dashboard and the projector report it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain
from math import inf
from operator import attrgetter

from app.courses.assignment import Assignment, Kind, Member
from app.courses.reports.progress import NO_WORK, STUCK_AFTER_SECONDS, Status, Work


class StudentWork:
    """One student's work on every page, as it was read at some time."""

    def __init__(self, student: Member, work: Iterable[Work]) -> None:
        self.student = student
        self.by_page = {each.activity: each for each in work}
        self.statuses = {page: each.status() for page, each in self.by_page.items()}
        self.done = [page for page, status in self.statuses.items() if status is Status.DONE]
        latest = max(self.by_page.values(), key=attrgetter("updated"), default=NO_WORK)
        self.updated, self._latest_page = latest.updated, latest.activity

    def idle_page(self, assignment: Assignment, now: float) -> str:
        """For a student who has long done nothing: the page that they are idle on, if any."""
        page = assignment.pace or self._latest_page
        if self.statuses.get(page) != Status.WORKING:
            return ""
        return page if assignment.seconds_open(page, now) > STUCK_AFTER_SECONDS else ""


class Overview:
    """The status of every student on every page. `revision` changes whenever their work does."""

    def __init__(
        self, assignment: Assignment, work: Sequence[StudentWork], revision: object, now: float
    ) -> None:
        self.assignment, self._work, self.revision = assignment, work, revision
        may_be_idle = (each for each in work if now - each.updated > STUCK_AFTER_SECONDS)
        pages = ((each.student.id, each.idle_page(assignment, now)) for each in may_be_idle)
        self._idle = {id: page for id, page in pages if page}
        self.version = assignment, revision, self._idle
        starts = (assignment.since, *[each.updated for each in work])
        idle_times = (start + STUCK_AFTER_SECONDS for start in starts)
        # Until then, time alone changes no status.
        self.holds_until = min((time for time in idle_times if time >= now), default=inf)

    @cached_property
    def students(self) -> list[Member]:
        return [each.student for each in self._work]

    @cached_property
    def _statuses(self) -> Mapping[str, Mapping[str, Status]]:
        statuses = {each.student.id: each.statuses for each in self._work}
        if self.assignment.kind == Kind.CHECK:  # any answer moves a student on
            return {
                id: {page: Status.WORKING if it is Status.STUCK else it for page, it in own.items()}
                for id, own in statuses.items()
            }
        for id, page in self._idle.items():
            statuses[id] = {**statuses[id], page: Status.STUCK}
        return statuses

    @cached_property
    def pages_with_work(self) -> dict[str, str]:
        return {it.id: it.name for it in self.assignment.plan.pages if it.sample.takes_answers}

    def statuses(self, student: Member) -> list[Status]:
        """One for each of `pages_with_work`."""
        statuses, not_started = self._statuses[student.id], Status.NOT_STARTED
        return [statuses.get(page, not_started) for page in self.pages_with_work]

    @cached_property
    def done_counts(self) -> Counter[str]:
        """By page."""
        return Counter(chain.from_iterable([each.done for each in self._work]))

    def stuck_on(self, student: Member) -> str:
        """The last page on which the student is stuck, if there is one."""
        statuses, pages = self._statuses[student.id], reversed(self.pages_with_work)
        return next((page for page in pages if statuses.get(page) is Status.STUCK), "")

    def status_counts(self, page: str) -> Counter[Status]:
        not_started = Status.NOT_STARTED
        return Counter([each.get(page, not_started) for each in self._statuses.values()])

    def task_counts(self, page: str) -> list[tuple[str, int]]:
        """The text of each task on the page, and how many students have done it."""
        done = " ".join([each.by_page.get(page, NO_WORK).tasks_done for each in self._work])
        counts = Counter(done.split())
        tasks = self.assignment.plan.page(page).tasks
        return [(task.text, counts[task.id]) for task in tasks]
