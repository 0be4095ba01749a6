"""A lecture in a large course, which the instructor paces."""

import asyncio
import gc
import time
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

import uvloop

from app.courses.schedule import new
from app.courses.schedule import queries as schedule
from app.db.database import Database
from bench.course import StoredCourse
from bench.hall import Hall, Lecture, percentile, times_between
from bench.servers import Running, serve, workshop
from bench.usage import Usage

PAUSE_SECONDS = 6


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


async def _lesson(
    servers: Sequence[Running], hall: Hall, pages: Sequence[str], seconds: int
) -> dict[str, object]:
    with Usage(servers) as usage:
        async with hall.at_work():
            began, before = time.monotonic(), usage.seconds()
            changes = await _teach(hall, pages, seconds)
            ended, used = time.monotonic(), usage.seconds() - before
    elapsed, times = ended - began, times_between(hall.log, began, ended)
    return {
        "p95_ms": {kind: percentile(each) for kind, each in times.items()},
        "median_ms": {kind: percentile(each, 0.5) for kind, each in times.items()},
        "per_second": {kind: round(len(each) / elapsed, 1) for kind, each in times.items()},
        "joining_p95_ms": percentile(times_between(hall.log, 0, began)["all"]),
        "reached_all_s": [hall.seconds_to_reach_all(*each) for each in changes],
        "cores": {name: round(seconds / elapsed, 2) for name, seconds in used.items()},
        **usage.peaks,
    }


def store(db: Database, students: int, pages: Sequence[str]) -> Lecture:
    db.prepare()
    course = StoredCourse(db, students)
    [id] = schedule.add(db, course.assignment.id, [new.lecture("Lecture", pages)], "")
    return Lecture(id, course.key, course.codes)


def give(
    lecture: Lecture, commands: Sequence[list[str]], url: str, pages: Sequence[str], seconds: int
) -> tuple[Hall, dict[str, object]]:
    with ExitStack() as stack:
        servers = [stack.enter_context(serve(command, url)) for command in commands]
        hall = Hall([each.port for each in servers], len(lecture.codes), lecture, pages)
        gc.freeze()  # a long collection here would be counted as the server's delay
        return hall, uvloop.run(_lesson(servers, hall, pages, seconds))


def measure(
    students: int, workers: int | None, pages: Sequence[str], seconds: int, url: str
) -> dict[str, object]:
    """With the URL of an empty PostgreSQL database, two servers share the students."""
    with TemporaryDirectory() as folder, closing(Database(Path(folder), url)) as db:
        lecture = store(db, students, pages)
        db.close()
        commands = [workshop(folder, workers)] * (2 if url else 1)
        hall, figures = give(lecture, commands, url, pages, seconds)
        return {"students": students, **figures, **hall.check(db)}
