"""Ask to be let back in, and decide on such a request."""

import time

from sqlalchemy import ColumnElement, func, select

from app.courses.course import (
    NotEnrolled,
    Revocation,
    StaffMember,
    StaffRole,
)
from app.courses.queries import courses, revoked
from app.courses.roster.queries import enrollments, resume_codes
from app.courses.roster.requests import MAX_WAITING, WAIT_SECONDS, ResumeRequest, Unconfirmed
from app.courses.stored_words import staff_name
from app.db import schema
from app.db.database import Database
from app.db.schema import resume_requests
from app.digests import digest
from app.engine.edit import Refused
from app.i18n import _

_CODES = schema.resume_codes


def _is_waiting_in(course_id: str) -> ColumnElement[bool]:
    is_recent = resume_requests.c.at > time.time() - WAIT_SECONDS
    return (resume_requests.c.course_id == course_id) & is_recent


def ask(db: Database, course_id: str, name: str, code: str) -> None:
    """The code opens nothing until the request is approved. Raises Refused."""
    row = {"hash": digest(code), "course_id": course_id, "name": name, "at": time.time()}
    waiting = select(func.count()).where(_is_waiting_in(course_id))
    with db.write() as connection:
        courses.lock(connection, course_id)
        connection.execute(resume_requests.delete().filter_by(hash=row["hash"]))
        if connection.execute(waiting).scalar_one() >= MAX_WAITING:
            raise Refused(_("Too many requests are waiting. Ask your instructor for a new code."))
        if not resume_codes.read_seat(connection, code):
            connection.execute(resume_requests.insert(), row)


def is_waiting(db: Database, code: str) -> bool:
    query = select(resume_requests.c.at).filter_by(hash=digest(code))
    with db.read() as connection:
        return (connection.scalar(query) or 0) > time.time() - WAIT_SECONDS


def of_course(db: Database, course_id: str) -> list[ResumeRequest]:
    query = select(resume_requests.c.hash, resume_requests.c.name).where(_is_waiting_in(course_id))
    with db.read() as connection:
        rows = connection.execute(query.order_by(resume_requests.c.at))
        return list(map(ResumeRequest._make, rows))


def approve(db: Database, course_id: str, hash: str, student_id: str, by: StaffMember) -> None:
    """Raises Refused."""
    with db.write() as connection:
        courses.lock(connection, course_id)
        if not enrollments.read_students(connection, course_id, id=student_id):
            raise NotEnrolled
        taken = resume_requests.delete().where(_is_waiting_in(course_id)).filter_by(hash=hash)
        if connection.execute(taken).rowcount:
            let_in_by = "" if by.may_act_as(StaffRole.CO_TEACHER) else by.name
            resume_codes.add_hash(connection, student_id, hash, let_in_by=let_in_by)
        elif connection.scalar(select(_CODES.c.enrollment_id).filter_by(hash=hash)) != student_id:
            raise Refused(_("That request is no longer waiting."))


def decline(db: Database, course_id: str, hash: str) -> bool:
    """False if it was no longer waiting."""
    with db.write() as connection:
        declined = resume_requests.delete().filter_by(course_id=course_id, hash=hash)
        return bool(connection.execute(declined).rowcount)


def unconfirmed(db: Database, course_id: str) -> list[Unconfirmed]:
    query = (
        select(_CODES.c.hash, _CODES.c.let_in_by, schema.enrollments.c.name)
        .join(schema.enrollments)
        .where(schema.enrollments.c.course_id == course_id, _CODES.c.let_in_by != "")
    )
    with db.read() as connection:
        rows = connection.execute(query.order_by(_CODES.c.at))
        return [Unconfirmed(hash, staff_name(by), student) for hash, by, student in rows]


def settle(db: Database, course_id: str, hash: str, *, is_right: bool) -> bool:
    """Confirm a device that an assistant has let in, or sign it out. False if there is none."""
    this_code = (_CODES.c.hash == hash) & (_CODES.c.let_in_by != "")
    found = select(_CODES.c.enrollment_id, _CODES.c.hash).join(schema.enrollments)
    with db.write() as connection:
        courses.lock(connection, course_id)
        rows = connection.execute(found.filter_by(course_id=course_id).where(this_code)).all()
        if rows and is_right:
            connection.execute(_CODES.update().where(this_code).values(let_in_by=""))
        elif rows:
            revoked.add(connection, course_id, rows, Revocation.REPLACED)
            connection.execute(_CODES.delete().where(this_code))
    return bool(rows)
