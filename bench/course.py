"""A large course: its gradebook and its report, what they do to a class, and what an edit costs."""

import asyncio
import gc
import os
import time
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import uvloop

from app import create_app
from app.courses.assignment import Assignment, Kind, Participation, member_id
from app.courses.grading.queries import summaries
from app.courses.live.queries import controls
from app.courses.live.queries.work import ClassLearner
from app.courses.queries import assignments, members
from app.courses.schedule import new
from app.courses.schedule import queries as schedule
from app.db import schema
from app.db.database import Database
from app.engine.idea import Idea
from app.learn.ideas.pages import AFTER, BEFORE, practice_page
from bench.client import Client, Log
from bench.costs import EDITS, Visitor, in_turns
from bench.edits import STEPS
from bench.hall import Hall
from bench.neighbours import AT_LEAST_SECONDS, Action, disturb
from bench.servers import serve, workshop
from bench.stored import USUAL_ATTEMPTS, StoredClass

WEEKS = 17  # besides the stored class and the two checks


class StoredCourse(StoredClass):
    """Every assignment has points, and every student has given random answers in each."""

    def __init__(self, db: Database, size: int) -> None:
        super().__init__(db, size)
        self.open_a_page()
        self._rng, ideas = Random(0), [practice_page(idea) for idea in Idea] * WEEKS
        weeks = (
            new.homework(f"Week {n}", [STEPS[n % len(STEPS)], *ideas[3 * n : 3 * n + 3]])
            for n in range(WEEKS)
        )
        checks = (new.homework(page, [page])._replace(kind=Kind.CHECK) for page in (BEFORE, AFTER))
        schedule.add(db, self.assignment.id, [it.opened() for it in (*weeks, *checks)], "")
        self.added = assignments.of_course(db, self.assignment.id)[1:]
        for assignment in self.added:
            for each in self.learners:
                self._work(
                    ClassLearner(member_id(each.id, assignment.id), assignment.id), assignment
                )

    def open_a_page(self) -> None:
        """A page stores its student's score, and the first assignment's wrong answers do not."""
        for student in members.students(self.db, self.assignment.id):
            summaries.of_member(self.db, Participation(self.assignment, student))

    def _work(self, learner: ClassLearner, assignment: Assignment) -> None:
        for page in assignment.pages:
            activity = assignment.activity(page, learner.id)
            if page in STEPS:
                changes = [f"t={self._rng.randint(0, 8)}/8" for _ in range(USUAL_ATTEMPTS)]
            else:
                changes = []
                for question in activity.fixed_questions:
                    options = [it.value for it in question.options]
                    answer = self._rng.choice(options + [question.truth] * len(options))
                    changes.append(f"{question.name}={answer}")
                    changes += [f"give-{question.name}="] * (assignment.kind == Kind.CHECK)
            self.edit(learner, activity, changes)


def edit_costs(folder: Path, course: StoredCourse) -> dict[str, object]:
    """The same step in a lecture of the course, in its homework, and in a lecture alone."""
    app, alone = create_app(folder), create_app(folder / "alone")
    db, single = app.extensions["db"], StoredClass(alone.extensions["db"], 1, 0, is_homework=False)
    [lecture] = schedule.add(db, course.assignment.id, [new.lecture("Lecture", STEPS)], "")
    controls.apply(db, lecture, "state=open")
    student = Visitor(app).sign_in("/join", resume=course.codes[0])
    only_student = Visitor(alone).sign_in("/join", resume=single.codes[0])
    editors = {
        "a single lecture": only_student.editor(f"/class/{STEPS[0]}"),
        "a lecture of the course": student.editor(f"/class/{lecture}/{STEPS[0]}"),
        "its homework": student.editor(f"/class/{course.added[0].id}/{STEPS[0]}"),
    }
    return {"edit_ms": in_turns(editors, EDITS)}


async def _actions(port: int, course: StoredCourse, folder: Path, log: Log) -> dict[str, Action]:
    instructor, student, colleague = Client(port, log), Client(port, log), Client(port, Log())
    for client in (instructor, student, colleague):
        await client.open("set-up", "/join")
    for client in (instructor, colleague):  # the redirect is not followed, so nothing is warmed up
        await client.send("set-up", "/teach/open", client.encode({"key": course.key}))
    await student.open("set-up", "/join", resume=course.codes[1])

    async def look(client: Client, path: str) -> None:
        await client.send("slow", path)
        await asyncio.sleep(0.5)  # a person needs at least this long for the next one

    async def after_new_rules() -> None:
        form = {"hint_percent": next(percents)}
        await colleague.open("set-up", f"/teach/{course.added[0].id}/homework", **form)
        await look(instructor, f"{root}/grades")

    def forget_scores() -> None:
        with closing(Database(folder)) as db, db.write() as connection:
            connection.execute(schema.members.update().values(summary_for=""))

    async def after_an_upgrade() -> None:
        await asyncio.to_thread(forget_scores)
        await look(instructor, f"{root}/grades")

    root, percents = f"/teach/{course.assignment.id}", count(1)
    pages = ("grades", "learning", "schedule", "students", "grades.csv", "learning.csv")
    return {
        "nothing": lambda: asyncio.sleep(AT_LEAST_SECONDS),
        **{page: partial(look, instructor, f"{root}/{page}") for page in pages},
        "a student's home": partial(look, student, "/class/course"),
        "grades after new rules": after_new_rules,
        "grades after an upgrade": after_an_upgrade,
    }


def measure(size: int, students: int) -> Iterator[dict[str, object]]:
    os.environ["DATABASE_URL"] = ""
    with TemporaryDirectory() as name:
        folder, log, began = Path(name), Log(), time.monotonic()
        with closing(Database(folder)) as db:
            db.prepare()
            course = StoredCourse(db, size)
        gc.freeze()
        yield {
            "students": size,
            "assignments": 1 + len(course.added),
            "made_in_s": round(time.monotonic() - began),
        }
        with serve(workshop(folder)) as server:
            hall = Hall([server.port], students)
            yield from uvloop.run(disturb(hall, _actions(server.port, course, folder, log), log))
            hall.log.errors += log.errors
            yield hall.check(db)
        yield edit_costs(folder, course)
