"""A database with some of everything that a route reads, at the usual size and at ten times it."""

import json
import shutil
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random

from sqlalchemy import Table, func, literal, select

from app.courses.assignment import member_id
from app.courses.live.queries import controls
from app.courses.live.queries.work import ClassLearner
from app.courses.plans.kinds.built_in import BUILT_IN
from app.courses.plans.ready import EXAMPLE_SCENARIOS, RARER, copied
from app.courses.queries import assignments, members
from app.courses.schedule import new
from app.courses.schedule import queries as schedule
from app.db import schema
from app.db.database import Database
from app.digests import digest
from app.learn.guide import CONCLUSION
from app.learn.guide.steps import STEPS
from app.web.activity.queries import Learner
from bench.course import StoredCourse

STUDENTS, PROBLEMS, OWN_PAGES = 100, 30, 4  # the usual sizes
VISITOR = "a" * 22  # the secret of the visitor who has practised
QUESTION = "questions/1"


def own_pages(size: int, rng: Random) -> list:
    """An instructor's questions, and scenarios whose numbers differ between students."""
    usual = copied(EXAMPLE_SCENARIOS["screening"])
    ranges = (f"{rng.randint(800, 900) / 10}%" for _ in range(size // 2))
    numbers = (usual.numbers._replace(sensitivity=it, sensitivity_to="95%") for it in ranges)
    questions = [replace(copied(RARER), prompt=f"Question {n}") for n in range(size // 2)]
    return [*questions, *(replace(usual, numbers=it) for it in numbers)]


def _fill(db: Database) -> StoredCourse:
    course = StoredCourse(db, STUDENTS)
    lecture = new.lecture("Lecture", [copied(RARER), *(step.id for step in STEPS)])
    [course.lecture] = schedule.add(db, course.assignment.id, [lecture], "lecture")
    controls.apply(db, course.lecture, "state=open")
    question = assignments.with_id(db, course.lecture).activity(QUESTION)
    for n, each in enumerate(course.learners):
        text = f"Student {n} thinks that the base rate has moved. " * 5
        course.edit(each, CONCLUSION, [f"{name}={text}" for name in CONCLUSION.written_parts])
        in_lecture = ClassLearner(member_id(each.id, course.lecture), course.lecture)
        course.edit(in_lecture, question, [f"answer={'ABC'[n % 3]}"])
        course.edit(Learner(digest(str(n))[:24]), STEPS[0], ["t=1/8", "t=1/4"])
    for control in (f"vote=first {QUESTION} answer", "vote=", "state=ended"):
        controls.apply(db, course.lecture, control)
    return course


def repeat_rows(db: Database, table: Table, changes: dict, *conditions: object) -> None:
    columns = [it for it in table.c if it is not schema.events.c.id]
    rows = select(*(changes.get(it.name, it) for it in columns)).where(*conditions)
    with db.write() as connection:
        connection.execute(table.insert().from_select(columns, rows))


def _copy_students(db: Database, copy: int) -> None:
    """Storing 900 more students edit by edit would take four minutes."""
    with db.read() as connection:
        staff = connection.scalar(select(schema.courses.c.id))[:8]  # their ids begin with it
    others = [staff, *(f"{n:08}" for n in range(copy))]
    for name, *ids in (
        ("enrollments", "id"),
        ("members", "id", "enrollment_id"),
        *((name, "learner") for name in ("workspaces", "events", "ballots")),
    ):
        table = schema.metadata.tables[name]
        changes = {it: literal(f"{copy:08}").concat(func.substr(table.c[it], 9)) for it in ids}
        if name == "enrollments":
            changes["number"] = number = table.c.number + copy * STUDENTS
            changes["name"] = literal("Student ").concat(number)
        repeat_rows(db, table, changes, func.substr(table.c[ids[0]], 1, 8).not_in(others))


def _grow(course: StoredCourse, scale: int) -> str:
    """It gives the id of a new assignment, which has every page."""
    db = course.db
    for copy in range(1, scale):
        _copy_students(db, copy)
    built_in = [id for id, kind in BUILT_IN.items() if kind.can_be_added]
    everything = new.homework("All", [*built_in, *own_pages(OWN_PAGES * scale, Random(0))])
    [id] = schedule.add(db, course.assignment.id, [everything.opened()], "all")
    for learner in (course.learners[0], Learner(digest(VISITOR)[:24])):
        course.practise(learner, PROBLEMS * scale)
    with db.write() as connection:
        connection.execute(schema.courses.update().values(joined=STUDENTS * scale))
    assert len(members.students(db, course.lecture)) == STUDENTS * scale
    course.open_a_page()
    return id


def _store(folder: Path) -> dict:
    with closing(Database(folder / "1")) as db:
        db.prepare()
        course = _fill(db)
    shutil.copytree(folder / "1", folder / "10")
    first, (week, *_, before, after) = course.assignment, course.added
    names = {"c": first.id, "lec": course.lecture, "week": week.id}
    names |= {"checks": [before.id, after.id], "code": first.course.code, "key": course.key}
    names |= {"codes": course.codes, "ids": [each.id for each in course.learners]}
    by_scale = {}
    for scale in (1, 10):
        with closing(Database(folder / str(scale))) as course.db:
            by_scale[scale] = names | {"all": _grow(course, scale), "last": STUDENTS * scale}
    return by_scale


def stored(folder: Path, scale: int) -> dict:
    """The ids and secrets. Each database is in a folder named for its scale, and is made once."""
    if not (names := folder / "names.json").exists():
        names.write_text(json.dumps(_store(folder)))
    return json.loads(names.read_text())[str(scale)]
