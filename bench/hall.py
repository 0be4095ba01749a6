"""Put a paced class on a real server, and check afterwards what it has stored."""

import asyncio
import gc
import json
import sqlite3
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing
from pathlib import Path
from tempfile import TemporaryDirectory

import uvloop

from app.db.database import FILE_NAME
from app.learn.labs import LABS
from bench.client import Log
from bench.edits import STEPS
from bench.instructor import Instructor
from bench.servers import Running, serve, workshop
from bench.student import Student
from bench.usage import Usage

JOINING_SECONDS = 30
PAUSE_SECONDS = 6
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


class Hall:
    def __init__(self, port: int, size: int, with_drags: bool = False) -> None:
        self.log = Log()
        self.instructor = Instructor(port, self.log)
        self.students = [
            Student(f"Student {number}", port, self.log, with_drags and number % 5 == 0)
            for number in range(1, size + 1)
        ]

    @asynccontextmanager
    async def at_work(self, pages: Sequence[str]) -> AsyncIterator[None]:
        """Everyone has joined when the block begins, and they work until it ends."""
        code, following, working = await self.instructor.create_class(pages), [], []
        async with asyncio.TaskGroup() as group:

            async def arrive(student: Student, delay: float) -> None:
                await asyncio.sleep(delay)
                await student.join(code)
                following.append(group.create_task(student.follow_the_pacing()))
                working.append(group.create_task(student.work()))

            for kind in ("dashboard", "projector"):
                following.append(group.create_task(self.instructor.watch(kind)))
            gap = JOINING_SECONDS / len(self.students)
            await asyncio.gather(*(arrive(it, n * gap) for n, it in enumerate(self.students)))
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

    def check(self, database: Path) -> dict[str, object]:
        """On each page, the last edit that was confirmed must be stored, with its number."""
        query = (
            "SELECT name, activity, state, journal FROM enrollments JOIN workspaces ON learner = id"
        )
        with closing(sqlite3.connect(database)) as connection:
            stored = {(name, id): row for name, id, *row in connection.execute(query)}
        lost = 0
        for student in self.students:
            for page, (number, field, value) in student.last_edits.items():
                state, journal = map(json.loads, stored.get((student.name, page), ("{}", "{}")))
                is_stored = journal.get("tabs", {}).get("a") == number
                lost += not is_stored or state.get(field, value) != value
        return {
            "edits": sum(each.made for each in self.students),
            "unsent": sum(len(each.outbox) for each in self.students),
            "lost": lost,
            "errors": len(self.log.errors),
            **({"first error": self.log.errors[0]} if self.log.errors else {}),
        }


async def _teach(hall: Hall, pages: Sequence[str], seconds: int) -> list[tuple[float, str, bool]]:
    """Hold the class to each page in turn, with one pause. Returns each change of the pacing."""
    changes = []

    async def change(control: str, page: str, paused: bool, wait: float) -> None:
        changes.append((started := time.monotonic(), page, paused))
        await hall.instructor.press(control)
        await hall.instructor.press("results=on")
        await asyncio.sleep(started + wait - time.monotonic())

    for page in pages:
        await change(f"pace={page}", page, False, seconds)
        if page == pages[1]:
            await change("paused=on", page, True, PAUSE_SECONDS)
            await change("paused=off", page, False, PAUSE_SECONDS)
    return changes[1:]  # the class was on the first page already


async def _lesson(server: Running, hall: Hall, pages: list[str], seconds: int) -> dict[str, object]:
    with Usage(server) as usage:
        async with hall.at_work(pages):
            before = usage.seconds()
            changes = await _teach(hall, pages, seconds)
            after = usage.seconds()
    elapsed, server_seconds, own_seconds = (b - a for a, b in zip(before, after, strict=True))
    times = times_between(hall.log, before[0], after[0])
    return {
        "p95_ms": {kind: percentile(each) for kind, each in times.items()},
        "median_ms": {kind: percentile(each, 0.5) for kind, each in times.items()},
        "per_second": {kind: round(len(each) / elapsed, 1) for kind, each in times.items()},
        "joining_p95_ms": percentile(times_between(hall.log, 0, before[0])["all"]),
        "reached_all_s": [hall.seconds_to_reach_all(*each) for each in changes],
        "server_cores": round(server_seconds / elapsed, 2),
        "load_cores": round(own_seconds / elapsed, 2),
        **usage.peaks,
    }


def measure(students: int, workers: int | None, seconds: int, labs: bool) -> dict[str, object]:
    with TemporaryDirectory() as folder, serve(workshop(folder, workers)) as server:
        hall = Hall(server.port, students, with_drags=labs)
        gc.freeze()  # a long collection here would be counted as the server's delay
        figures = uvloop.run(_lesson(server, hall, list(LABS) if labs else STEPS, seconds))
        return {"students": students, **figures, **hall.check(Path(folder, FILE_NAME))}
