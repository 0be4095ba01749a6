"""A class at one moment, as the dashboard and the projector report it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from operator import attrgetter

from app.classes.classroom import Classroom, Member
from app.classes.progress import NO_WORK, Status, Work


class Overview:
    """The status of every student on every page for which work is given."""

    def __init__(
        self, classroom: Classroom, students: Sequence[Member], work: Iterable[Work], now: float
    ) -> None:
        self.classroom = classroom
        self.students = students
        self._work = {(each.learner, each.activity): each for each in work}
        latest = {
            each.learner: each for each in sorted(self._work.values(), key=attrgetter("updated"))
        }
        self._statuses = {
            key: each.status(self._seconds_idle(each.activity, latest[each.learner], now))
            for key, each in self._work.items()
        }

    def _seconds_idle(self, page: str, latest: Work, now: float) -> float:
        """A student can be idle only on the page where they are, and only while it is open."""
        if page != (self.classroom.pace or latest.activity):
            return 0
        return min(now - latest.updated, self.classroom.seconds_open(page, now))

    @property
    def version(self) -> object:
        """It changes whenever the overview does, or an attempt is added."""
        totals = [(work.attempts, work.hints, work.tasks_done) for work in self._work.values()]
        return self.classroom, self.students, totals, "".join(self._statuses.values())

    @cached_property
    def pages_with_work(self) -> dict[str, str]:
        pages, activity = self.classroom.pages, self.classroom.activity
        return {id: name for id, name in pages.items() if activity(id).takes_answers}

    def statuses(self, student: Member) -> list[Status]:
        """One for each of `pages_with_work`."""
        statuses, not_started = self._statuses, Status.NOT_STARTED
        return [statuses.get((student.id, page), not_started) for page in self.pages_with_work]

    def stuck_on(self, student: Member) -> str:
        """The last page on which the student is stuck, if there is one."""
        pages = reversed(self.pages_with_work)
        return next(
            (it for it in pages if self._statuses.get((student.id, it)) is Status.STUCK), ""
        )

    def status_counts(self, page: str) -> Counter[Status]:
        return Counter(
            self._statuses.get((student.id, page), Status.NOT_STARTED) for student in self.students
        )

    def task_counts(self, page: str) -> list[tuple[str, int]]:
        """The text of each task on the page, and how many students have done it."""
        work = [self._work.get((student.id, page), NO_WORK) for student in self.students]
        tasks = self.classroom.activity(page).snapshot().tasks
        return [(task.text, sum(each.has_done(task.id) for each in work)) for task in tasks]
