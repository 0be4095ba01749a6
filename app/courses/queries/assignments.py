"""Find, lock and save assignments."""

from collections.abc import Sequence
from dataclasses import fields, replace
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection, bindparam, case, exists, func, select

from app.courses.assignment import Assignment, Kind, course_of
from app.courses.course import Course, NotEnrolled, Role
from app.courses.grading.policy import policy_from
from app.courses.lti.queries import score_queue
from app.courses.plans.plan import plan_from
from app.courses.queries import courses
from app.courses.stored_words import assignment_title
from app.db import schema
from app.db.database import Database
from app.db.schema import assignments

_NAMES = [
    field.name for field in fields(Assignment) if field.name not in ("course", "last_extension")
]
_extended = schema.members.alias("extended")
_LAST_EXTENSION = (
    select(func.max(_extended.c.extension))
    .where(_extended.c.assignment_id == assignments.c.id, _extended.c.extension.is_not(None))
    .correlate(assignments)
    .scalar_subquery()
)
COLUMNS = [
    *courses.COLUMNS,
    *(assignments.c[name] for name in _NAMES),
    case((assignments.c.kind == Kind.CHECK, _LAST_EXTENSION)),
]
SELECT = select(*COLUMNS).join_from(schema.courses, assignments).where(courses.EXISTS)
_BY_ID = SELECT.where(assignments.c.id == bindparam("id"))
_OF_COURSE = SELECT.where(schema.courses.c.id == bindparam("id")).order_by(assignments.c.position)


def assignment_from(row: Sequence[Any]) -> Assignment:
    """From a row that starts with COLUMNS."""
    return _assignment_from(tuple(row[: len(COLUMNS)]))


@lru_cache(maxsize=512)
def _assignment_from(row: tuple[Any, ...]) -> Assignment:
    """Every request of every student reads the same row, so it is parsed only once."""
    course, rest = courses.split(row)
    values = dict(zip(_NAMES, rest, strict=False))
    values["title"] = assignment_title(values["title"])
    values["plan"] = plan_from(values["plan"])
    values["policy"] = policy_from(values["policy"], course.zone)
    return Assignment(**values, course=course, last_extension=row[-1])


def row_from(assignment: Assignment) -> dict[str, object]:
    stored = {"plan": assignment.plan.stored, "policy": assignment.policy.stored}
    return {name: getattr(assignment, name) for name in _NAMES} | stored


def with_id(db: Database, id: str) -> Assignment | None:
    with db.read() as connection:
        row = connection.execute(_BY_ID, {"id": id}).first()
    return assignment_from(row) if row else None


def of_course(db: Database, course_id: str) -> list[Assignment]:
    with db.read() as connection:
        return read_all(connection, course_id)


def read_all(connection: Connection, course_id: str) -> list[Assignment]:
    """In the order of the schedule."""
    return list(map(assignment_from, connection.execute(_OF_COURSE, {"id": course_id})))


def lock(connection: Connection, id: str) -> Assignment:
    """The assignment as it is now, under its course's lock."""
    courses.take_lock(connection, course_of(id), shared=False)
    if row := connection.execute(_BY_ID, {"id": id}).first():
        return assignment_from(row)
    raise NotEnrolled


def save(connection: Connection, assignment: Assignment) -> None:
    """The caller must hold the course's lock."""
    this_one = assignments.update().filter_by(id=assignment.id)
    connection.execute(this_one.values(row_from(assignment)))


def in_use(connection: Connection, course_id: str) -> set[str]:
    """The ids of the assignments in which a student has work, points or an extension."""
    rows = schema.members.c
    has_points = exists().where(schema.overrides.c.learner == rows.id)
    query = (
        select(rows.assignment_id)
        .join(schema.enrollments)
        .filter_by(course_id=course_id, role=Role.STUDENT)
        .where(rows.worked_at.is_not(None) | rows.extension.is_not(None) | has_points)
    )
    return set(connection.scalars(query.distinct()))


def set_zone(connection: Connection, course: Course, zone: str) -> None:
    """A time keeps its moment where a score may depend on it, and otherwise its clock time."""
    if zone != course.zone:
        used = in_use(connection, course.id)
        for each in read_all(connection, course.id):
            if each.id in used:
                score_queue.assignment_changed(connection, each.id)  # a late day follows the clock
            else:
                save(connection, replace(each, policy=each.policy.moved(zone)))
        courses.save(connection, course._replace(zone=zone))
