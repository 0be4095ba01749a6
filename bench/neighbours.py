"""What a class at work feels while someone else does something slow on the same server."""

import asyncio
import gc
import os
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing
from itertools import count
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

import uvloop

from app.db.database import Database
from bench import uploads
from bench.client import Client, Log
from bench.hall import Hall, percentile, times_between
from bench.servers import serve, workshop
from bench.stored import StoredClass

STORED_STUDENTS, PAST_PROBLEMS = 1000, 1000
AT_LEAST_SECONDS = 8  # for which an action is repeated
TABLES_IN_A_REQUEST = 4

Action = Callable[[], Awaitable[object]]


def _singular_counts(rng: Random) -> tuple[list[list[int]], list[int]]:
    """Six states' reports, and today's."""
    rows = [[rng.randint(1, 100) for _ in range(6)] for _ in range(4)]
    rows += [list(map(sum, zip(*pair, strict=True))) for pair in (rows[:2], rows[2:])]
    return rows, [sum(column) for column in zip(*rows, strict=True)]


def _singular_link(rng: Random) -> str:
    rows, reports = _singular_counts(rng)
    cells = {f"m{i}{j}": n for j, row in enumerate(rows, 1) for i, n in enumerate(row, 1)}
    cells |= {f"mu{i}": n for i, n in enumerate(reports, 1)}
    return urlencode({"beat": "loaded", "states": 6, "cells": "counts", **cells})


async def _actions(port: int, stored: StoredClass, folder: Path, log: Log) -> dict[str, Action]:
    instructor, student, visitor = (Client(port, log) for _ in range(3))
    for client in (instructor, student, visitor):
        await client.open("set-up", "/join")
    await instructor.open("set-up", "/teach/open", key=stored.key)
    await student.open("set-up", "/join", resume=stored.codes[0])
    root, numbers, rng = f"/teach/{stored.assignment.id}", count(1), Random(0)
    type, files = uploads.form(folder / "small.csv", folder / "large.csv")

    async def edit(client: Client, path: str, edits: list[tuple[str, str]]) -> None:
        form = {f"edit.{next(numbers)}.9999999.{name}": value for name, value in edits}
        reply = await client.script("edit", path, form | {"tab": "a"})
        assert "data-refused" not in reply.text
        await asyncio.sleep(0.5)  # a person needs at least this long for the next one

    def tables() -> list[tuple[str, str]]:
        return [("link", _singular_link(rng)) for _ in range(TABLES_IN_A_REQUEST)]

    def estimate() -> dict[str, object]:
        rows, reports = _singular_counts(rng)
        *matrix, today = (" ".join(map(str, row)) for row in (*rows, reports))
        return {"matrix": "\n".join(matrix), "rows": "states", "reports": today}

    def answer() -> list[tuple[str, str]]:
        return [("t", f"{rng.randint(0, 99)}/99"), ("check", "")]

    return {
        "nothing": lambda: asyncio.sleep(AT_LEAST_SECONDS),
        "tables": lambda: edit(visitor, "/labs/states", tables()),
        "practice": lambda: edit(student, "/class/practice/0", answer()),
        "attempts": lambda: instructor.send("slow", f"{root}/attempts.csv"),
        "students": lambda: instructor.send("slow", f"{root}/students.csv"),
        "scores": lambda: instructor.send("slow", f"{root}/scores"),
        "estimate": lambda: visitor.script("slow", "/api/estimate", estimate()),
        "upload": lambda: visitor.send("slow", "/estimate/files", files, type=type),
        "deletion": lambda: instructor.send(
            "slow", f"{root}/manage/delete", instructor.encode({"sure": "on"})
        ),
    }


async def disturb(hall: Hall, actions: Awaitable[dict[str, Action]], log: Log) -> list[dict]:
    rows = []
    async with hall.at_work():
        for name, action in (await actions).items():
            began = time.monotonic()
            await action()
            while name != "deletion" and time.monotonic() < began + AT_LEAST_SECONDS:
                await action()
            ended = time.monotonic()
            await asyncio.sleep(2)  # for the requests that were under way
            others = times_between(hall.log, began, ended)["all"]
            own = times_between(log, began, ended).get("all", [0])
            rows.append(
                {
                    "meanwhile": name,
                    "its_first_s": round(own[0], 2),
                    "its_median_s": round(median(own), 2),
                    "its_slowest_s": round(max(own), 2),
                    "others_p95_ms": percentile(others),
                    "others_slowest_ms": percentile(others, 1),
                }
            )
    return rows


def measure(students: int) -> Iterator[dict[str, object]]:
    os.environ["DATABASE_URL"] = ""
    with TemporaryDirectory() as name:
        folder, log = Path(name), Log()
        uploads.write(folder / "small.csv", 1000)
        uploads.write(folder / "large.csv", uploads.ROWS)
        with closing(Database(folder)) as db:
            db.prepare()
            stored = StoredClass(db, STORED_STUDENTS)
            stored.practise(stored.learners[0], PAST_PROBLEMS)
        gc.freeze()
        with serve(workshop(folder)) as server:
            hall = Hall([server.port], students)
            yield from uvloop.run(disturb(hall, _actions(server.port, stored, folder, log), log))
            hall.log.errors += log.errors
            yield hall.check(db)
