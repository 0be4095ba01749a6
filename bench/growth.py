"""Start-up time, and the cost of an edit and of the dashboard as more is stored."""

import os
import re
import time
from collections.abc import Callable, Iterator
from itertools import count
from statistics import median
from tempfile import TemporaryDirectory

from flask import Flask
from flask.testing import FlaskClient

from app import create_app
from app.classes.classroom import Classroom
from app.classes.codes import RESUME_LENGTH, new_code
from app.classes.plans.ready import READY_PLANS, WHOLE_GUIDE
from app.engine.edit import Edit
from app.store import classes, members, workspaces
from app.views.teach.keys import new_key
from app.workshop.guide.steps import STEPS
from bench.servers import serve, workshop

HTMX = {"HX-Request": "true", "Accept-Encoding": "gzip"}
SIZE, ATTEMPTS = 100, 4  # students, and attempts by each on each step


def _milliseconds(action: Callable[[], object], times: int) -> float:
    def once() -> float:
        started = time.perf_counter()
        action()
        return (time.perf_counter() - started) * 1000

    return round(median(once() for _ in range(times)), 2)


def _fill(app: Flask, room: Classroom, students: int) -> None:
    db = app.extensions["db"]
    edits = [Edit("a", n + 1, 0, "t", f"{n}/8") for n in range(ATTEMPTS)]
    for _ in range(students):
        members.enroll(db, room.id, "Student", code := new_code(RESUME_LENGTH))
        learner = workspaces.Learner(members.with_resume_code(db, code).member.id, room.id)
        for step in STEPS:
            workspaces.submit(db, learner, step, edits)


def _edit_cost(client: FlaskClient, token: str, numbers: Iterator[int]) -> float:
    def edit() -> None:
        n = next(numbers)
        change = (f"marker-{n % 8 + 1}", "SN"[n // 8 % 2]) if n % 4 else ("t", f"{n}/9973")
        form = {"csrf_token": token, "tab": "a", f"edit.{n}.0.{change[0]}": change[1]}
        assert client.post("/class/guide/1", data=form, headers=HTMX).status_code == 200

    return _milliseconds(edit, 400)


def _dashboard_cost(client: FlaskClient, room: Classroom) -> float:
    def poll() -> None:
        assert client.get(f"/teach/{room.id}", headers=HTMX).status_code == 200

    return _milliseconds(poll, 20)


def measure() -> Iterator[dict[str, object]]:
    os.environ["DATABASE_URL"] = ""
    launches: dict[str, list[float]] = {"first": [], "later": []}
    for _ in range(5):
        with TemporaryDirectory() as folder:
            for seconds in launches.values():
                with serve(workshop(folder)) as server:
                    seconds.append(server.launch_seconds)
    yield {f"{name}_launch_s": round(median(seconds), 2) for name, seconds in launches.items()}

    with TemporaryDirectory() as folder:
        app, numbers = create_app(folder), count(1)
        key = new_key()
        room = classes.create(app.extensions["db"], "Bench", key, READY_PLANS[WHOLE_GUIDE].plan)
        client = app.test_client()
        token = re.search(r'name="csrf_token" value="([^"]+)"', client.get("/join").text)[1]
        client.post("/teach/open", data={"csrf_token": token, "key": key})
        client.post("/join", data={"csrf_token": token, "code": room.code, "name": "Timed"})
        _edit_cost(client, token, numbers)  # warms the caches for both sizes alike
        for size, more in ((SIZE, SIZE - 1), (10 * SIZE, 9 * SIZE)):
            _fill(app, room, more)
            yield {
                "students": size,
                "attempts": (size - 1) * len(STEPS) * ATTEMPTS,
                "edit_ms": _edit_cost(client, token, numbers),
                "dashboard_ms": _dashboard_cost(client, room),
            }
        app.extensions["db"].close()
