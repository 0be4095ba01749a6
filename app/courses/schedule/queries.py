"""Make a course, and add, move and delete its assignments."""

import secrets
import time
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, func, select

from app.courses.assignment import Assignment, Kind, on_schedule
from app.courses.codes import JOIN_LENGTH, new_code
from app.courses.course import ID_LENGTH, MAX_ASSIGNMENTS, Course, Role, StaffRole, staff_enrollment
from app.courses.queries import assignments, courses, members, staff
from app.courses.roster.queries import enrollments
from app.courses.schedule.new import NewAssignment, NewCourse, unused_title
from app.courses.stored_words import OWNER
from app.db import rate_limits, schema
from app.db.database import Database
from app.db.rate_limits import RateLimit
from app.digests import fingerprint
from app.engine.edit import Refused
from app.i18n import _

_ENDING_LENGTH = 8


class Owner(NamedTuple):
    key: str
    name: str = ""
    person: str | None = None
    expires: float | None = None


def create(db: Database, new: NewCourse, owner: Owner, limit: RateLimit | None = None) -> Course:
    """The course that the owner's key opens, which is made unless it exists already.

    Only a course that is made counts against the limit. Raises OverLimit.
    """

    def insert(connection: Connection) -> Course:
        if made := staff.read_access(connection, owner.key):
            return made.course
        if limit and not rate_limits.count(connection, limit):
            raise rate_limits.OverLimit
        id, code = secrets.token_hex(ID_LENGTH // 2), new_code(JOIN_LENGTH)
        course = Course(id, new.title, code, new.zone, new.joining, language=new.language)
        row = courses.row_from(course) | {
            "joined": 0,
            "opened_at": time.time(),
            "is_deleted": False,
        }
        connection.execute(schema.courses.insert(), row)
        member = staff.insert(connection, id, owner.name or OWNER, StaffRole.OWNER, owner.person)
        staff.add_key(connection, member.id, owner.key, owner.expires)
        for role in (Role.PREVIEW, Role.DEMO):
            enrollments.insert(connection, id, staff_enrollment(id, role))
        ids = [id, *new_ids(id, id, len(new.assignments))[1:]]
        append(connection, course, zip(ids, new.assignments, strict=False))
        return course

    return db.transact(insert)


def new_ids(course_id: str, form_id: str, number: int) -> list[str]:
    """They are the same for a form that is sent twice."""
    return [course_id + fingerprint(f"{form_id} {it}")[:_ENDING_LENGTH] for it in range(number)]


def add(
    db: Database, course_id: str, new: Sequence[NewAssignment], form_id: str, after: str = ""
) -> list[str]:
    """At the end of the schedule, or after another. Gives their ids. Raises Refused."""
    ids = new_ids(course_id, f"{form_id} {[(it.title, it.plan) for it in new]}", len(new))
    with db.write() as connection:
        course = courses.lock(connection, course_id)
        order = [each.id for each in assignments.read_all(connection, course_id)]
        if ids[0] not in order:
            append(connection, course, zip(ids, new, strict=True))
            if after in order:
                place = order.index(after) + 1
                _put_in_order(connection, [*order[:place], *ids, *order[place:]])
    return ids


def append(
    connection: Connection, course: Course, added: Iterable[tuple[str, NewAssignment]]
) -> None:
    """Every student becomes a member of each, unless it is practice. The lock must be held."""
    present = assignments.read_all(connection, course.id)
    everyone = connection.execute(enrollments.SELECT.filter_by(course_id=course.id)).all()
    last = select(func.max(schema.assignments.c.position)).filter_by(course_id=course.id)
    for position, (id, new) in enumerate(added, (connection.scalar(last) or 0) + 1):
        is_for_all = new.kind != Kind.PRACTICE
        if is_for_all and len(on_schedule(present)) >= MAX_ASSIGNMENTS:
            raise Refused(_("A course can have %(most)s assignments.", most=MAX_ASSIGNMENTS))
        title = unused_title(new.title, [each.title for each in present])
        first_page = new.plan.pages[0].id
        made = Assignment(
            id,
            title,
            new.kind,
            new.state,
            new.origin or id,
            new.plan,
            new.policy,
            first_page,
            course,
        )
        row = assignments.row_from(made) | {"course_id": course.id, "position": position}
        connection.execute(schema.assignments.insert(), row)
        members.insert(
            connection, ((it.id, id) for it in everyone if is_for_all or it.role != Role.STUDENT)
        )
        present.append(made)


def _put_in_order(connection: Connection, ids: Sequence[str]) -> None:
    for position, id in enumerate(ids):
        connection.execute(schema.assignments.update().filter_by(id=id).values(position=position))


def move(db: Database, course_id: str, id: str, place: int) -> None:
    """The place is counted from 0, without the practice, which is not on the schedule."""
    with db.write() as connection:
        courses.lock(connection, course_id)
        order = [each.id for each in on_schedule(assignments.read_all(connection, course_id))]
        if id not in order or place >= len(order):
            raise Refused(_("The schedule has changed since that page was shown. Try again here."))
        order.remove(id)
        order.insert(place, id)
        _put_in_order(connection, order)


def delete(db: Database, assignment_id: str) -> None:
    """Raises Refused if that would lose anything of a student's."""
    with db.write() as connection:
        course = assignments.lock(connection, assignment_id).course
        if assignment_id in assignments.in_use(connection, course.id):
            raise Refused(
                _(
                    "Students have work or points in this assignment, so it cannot be deleted. "
                    "You can hide it from them."
                )
            )
        connection.execute(schema.assignments.delete().filter_by(id=assignment_id))


def change_course(db: Database, course_id: str, *, zone: str = "", **changes: Any) -> None:
    """Without a zone, that stays as it is."""
    with db.write() as connection:
        course = courses.lock(connection, course_id)
        courses.save(connection, course := course._replace(**changes))
        assignments.set_zone(connection, course, zone or course.zone)


def took_part(db: Database, course_id: str) -> dict[str, int]:
    """For each assignment, how many students have worked on it."""
    rows = schema.members.c
    query = (
        select(rows.assignment_id, func.count(rows.worked_at))
        .join(schema.enrollments)
        .where(schema.enrollments.c.course_id == course_id, members.IS_STUDENT)
    )
    with db.read() as connection:
        return dict(connection.execute(query.group_by(rows.assignment_id)).all())


def versions(db: Database, enrollment_id: str) -> object:
    """It changes with what a student's home shows, and is much quicker to read."""
    rows = schema.assignments.c
    query = (
        select(rows.title, rows.state, rows.paused, rows.position, schema.members.c.revision)
        .join(schema.members)
        .where(schema.members.c.enrollment_id == enrollment_id)
    )
    with db.read() as connection:
        return sorted(map(tuple, connection.execute(query)))
