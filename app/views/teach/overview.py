"""The class at one moment, as the dashboard and the projector show it."""

import time
from collections import Counter
from functools import cached_property

from markupsafe import Markup

from app.classes import progress
from app.classes.classroom import Classroom, Member
from app.classes.progress import UNTOUCHED, Entry, Status, Tally
from app.store import members, results
from app.views.http.identity import db

_CELLS = {status: f'<td data-status="{status}">{status}</td>' for status in Status}


class Overview:
    """Every student on one page in detail and, unless `alone`, on the others in brief."""

    def __init__(self, room: Classroom, page: str, alone: bool = False) -> None:
        self.room, self.page, self.activity = room, page, room.activity(page)
        self.students = members.students(db(), room)
        records = results.work(db(), room, page if alone else "")
        self._work = {(each.learner, each.activity): each for each in records}
        now = time.time()
        self._status = {
            key: work.status(now, room.seconds_open(work.activity, now))
            for key, work in self._work.items()
        }

    @property
    def facts(self) -> object:
        """Whatever the overview shows follows from these."""
        counts = [(work.attempts, work.hints, work.tasks) for work in self._work.values()]
        statuses = "".join(self._status.values())
        return self.room, self.page, self.students, counts, statuses

    @cached_property
    def columns(self) -> dict[str, str]:
        """The pages with something to do."""
        return {id: name for id, name in self.room.pages.items() if self.room.activity(id).opening}

    def cells(self, student: Member) -> Markup:
        """The student's row of the grid. A template takes too long over thousands of cells."""
        statuses = (self._status.get((student.id, id), Status.NOT_STARTED) for id in self.columns)
        return Markup("".join(map(_CELLS.__getitem__, statuses)))

    def counts(self, page: str) -> Counter[Status]:
        return Counter(self._status.get((s.id, page), Status.NOT_STARTED) for s in self.students)

    def work(self, student: Member) -> progress.Work:
        return self._work.get((student.id, self.page), UNTOUCHED)

    @property
    def tasks(self) -> list[tuple[str, int]]:
        """Each line of the page's checklist, and how many have done it."""
        work = [self.work(student) for student in self.students]
        names = progress.task_names(self.activity)
        return [(name, sum(w.has_done(n) for w in work)) for n, name in enumerate(names)]

    @cached_property
    def entries(self) -> list[Entry]:
        return results.entries(db(), self.room, self.page)

    @property
    def tallies(self) -> list[Tally]:
        return progress.tallies(self.activity, self.entries)

    @property
    def mistakes(self) -> list[tuple[str, int]]:
        return progress.mistakes(self.entries)
