"""Put a paced class on a real server, and check afterwards what it has stored."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import NamedTuple

from sqlalchemy import select

from app.db.database import Database
from app.db.schema import workspaces
from app.web.identity import owner_mark
from bench.client import Client, Log
from bench.edits import STEPS
from bench.instructor import Instructor
from bench.student import Student

JOINING_SECONDS = 30
LAST_REPLIES_SECONDS = 30  # after which an edit counts as unsent
# Previews and assets are so many and so quick that they would flatter the rest.
_NOT_IN_TOTAL = ("preview", "asset")


def percentile(seconds: Sequence[float], share: float = 0.95) -> float:
    """In milliseconds."""
    return round(1000 * sorted(seconds)[int(share * (len(seconds) - 1))], 1)


def times_between(log: Log, start: float, end: float) -> dict[str, list[float]]:
    """The seconds that requests took, by their kind, and under `all`."""
    found = {
        kind: [seconds for at, seconds in times if start <= at < end]
        for kind, times in log.times.items()
    }
    found["all"] = [
        it for kind, times in found.items() if kind not in _NOT_IN_TOTAL for it in times
    ]
    return {kind: times for kind, times in found.items() if times}


class Lecture(NamedTuple):
    """One that is stored already, with its course's staff key and resume codes."""

    id: str
    key: str
    codes: Sequence[str]


class Hall:
    """Without a lecture, the instructor makes one. In the labs, a fifth of the students drag."""

    def __init__(
        self,
        ports: Sequence[int],
        size: int,
        lecture: Lecture | None = None,
        pages: Sequence[str] = STEPS,
    ) -> None:
        self.log, self.lecture, self.pages = Log(), lecture, pages
        self.instructor = Instructor(ports[0], self.log)
        self.students = [
            Student(
                f"Student {number}",
                Client(ports[number % len(ports)], self.log),
                drags=pages != STEPS and number % 5 == 0,
            )
            for number in range(1, size + 1)
        ]

    async def _open(self) -> list[dict[str, str]]:
        """Returns what each student types to get in."""
        if self.lecture:
            await self.instructor.start(self.lecture.id, self.lecture.key)
            forms = [{"resume": code} for code in self.lecture.codes]
        else:
            code = await self.instructor.create_class()
            forms = [{"code": code, "name": each.name} for each in self.students]
        await self.instructor.press(f"pace={self.pages[0]}")
        return forms

    @asynccontextmanager
    async def at_work(self) -> AsyncIterator[None]:
        """Everyone has joined when the block begins, and they work until it ends."""
        forms, following, working = await self._open(), [], []
        async with asyncio.TaskGroup() as group:

            async def arrive(number: int, student: Student) -> None:
                await asyncio.sleep(number * JOINING_SECONDS / len(self.students))
                await student.join(forms[number])
                following.append(group.create_task(student.follow_the_pacing()))
                working.append(group.create_task(student.work()))

            for kind in ("dashboard", "projector"):
                following.append(group.create_task(self.instructor.watch(kind)))
            await asyncio.gather(*(arrive(*each) for each in enumerate(self.students)))
            yield
            for task in working:
                task.cancel()
            await self._last_replies()
            for task in following:
                task.cancel()
        for person in (self.instructor, *self.students):
            person.client.close()

    async def _last_replies(self) -> None:
        for _ in range(LAST_REPLIES_SECONDS):
            await asyncio.sleep(1)
            if not any(student.outbox for student in self.students):
                return

    def seconds_to_reach_all(self, since: float, page: str, paused: bool) -> float | None:
        """None if someone never saw it."""
        delays = [
            next((at - since for at, *it in each.saw if at > since and it == [page, paused]), None)
            for each in self.students
        ]
        return None if None in delays else round(max(delays), 2)

    def check(self, db: Database) -> dict[str, object]:
        """On each page, the last edit that was confirmed must be stored, with its number."""
        columns = (workspaces.c[name] for name in ("learner", "activity", "state", "journal"))
        with db.read() as connection:
            rows = connection.execute(select(*columns)).all()
        stored = {(owner_mark(learner), id): row for learner, id, *row in rows}
        lost = 0
        for student in self.students:
            for page, (number, field, value) in student.last_edits.items():
                state, journal = stored.get((student.owner, page), ({}, {}))
                is_stored = journal.get("tabs", {}).get("a") == number
                lost += not is_stored or state.get(field, value) != value
        return {
            "edits": sum(each.made for each in self.students),
            "unsent": sum(len(each.outbox) for each in self.students),
            "lost": lost,
            "errors": len(self.log.errors),
            **({"first error": self.log.errors[0]} if self.log.errors else {}),
        }
