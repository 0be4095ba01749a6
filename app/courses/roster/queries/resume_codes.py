"""The codes that open a student's work. Only their hashes are stored."""

import time
from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import Connection, bindparam, func, select

from app.courses.course import (
    SIGN_IN_SECONDS,
    Enrollment,
    ResumeCode,
    Revocation,
    Role,
    Seat,
    staff_enrollment,
)
from app.courses.queries import courses, revoked
from app.db import schema
from app.db.database import Database
from app.db.schema import enrollments, resume_codes
from app.digests import digest, fingerprint

EXPIRING_CODES_KEPT = 20  # for each enrollment

_SEAT = (
    select(*courses.COLUMNS, *(enrollments.c[name] for name in Enrollment._fields))
    .add_columns(resume_codes.c.expires, resume_codes.c.let_in_by)
    .join_from(schema.courses, enrollments)
    .join(resume_codes)
    .where(resume_codes.c.hash == bindparam("hash"))
)
_EXPIRES = resume_codes.c.expires.is_not(None)


def read_seat(connection: Connection, code: str) -> Seat | None:
    """Its code may have expired."""
    row: Sequence[Any] | None = connection.execute(_SEAT, {"hash": digest(code)}).first()
    if not row:
        return None
    course, (*enrollment, expires, let_in_by) = courses.split(row)
    return Seat(course, Enrollment._make(enrollment), ResumeCode(code, expires, let_in_by))


def seats(db: Database, codes: Iterable[str]) -> list[Seat]:
    with db.read() as connection:
        return [seat for code in codes if (seat := read_seat(connection, code))]


def add(connection: Connection, enrollment_id: str, code: str) -> None:
    add_hash(connection, enrollment_id, digest(code))


def add_hash(
    connection: Connection,
    enrollment_id: str,
    hash: str,
    expires: float | None = None,
    let_in_by: str = "",
) -> None:
    """The oldest of those that expire is forgotten once there are too many."""
    own = resume_codes.c.enrollment_id == enrollment_id
    newest = connection.scalar(select(func.max(resume_codes.c.at)).where(own))
    at = max(time.time(), (newest or 0) + 0.001)  # the clock may have been set back
    row = {"hash": hash, "at": at, "expires": expires, "let_in_by": let_in_by}
    connection.execute(resume_codes.insert(), row | {"enrollment_id": enrollment_id})
    in_order = select(resume_codes.c.hash).where(own, _EXPIRES).order_by(resume_codes.c.at.desc())
    oldest = connection.scalars(in_order.offset(EXPIRING_CODES_KEPT)).all()
    connection.execute(resume_codes.delete().where(resume_codes.c.hash.in_(oldest)))


def let_expire(connection: Connection, enrollment_id: str) -> None:
    """Once a student has an account on a platform, that platform decides whether they get in."""
    lasting = resume_codes.update().filter_by(enrollment_id=enrollment_id).where(~_EXPIRES)
    connection.execute(lasting.values(expires=time.time() + SIGN_IN_SECONDS))


def open_preview(db: Database, course_id: str, code: str, until: float | None = None) -> None:
    """Let this code open the course as the staff's preview, which counts for nothing."""
    expires = until or time.time() + SIGN_IN_SECONDS
    with db.write() as connection:
        courses.lock(connection, course_id)
        add_hash(connection, staff_enrollment(course_id, Role.PREVIEW).id, digest(code), expires)


def _hashes(connection: Connection, enrollment_id: str) -> list[str]:
    query = select(resume_codes.c.hash).filter_by(enrollment_id=enrollment_id)
    return list(connection.scalars(query.order_by(resume_codes.c.at)))


def _id_of_codes(connection: Connection, enrollment_id: str) -> str:
    return fingerprint("".join(_hashes(connection, enrollment_id)[:1]))


def id_of_codes(db: Database, enrollment_id: str) -> str:
    """It changes when the student's codes are replaced, and opens nothing."""
    with db.read() as connection:
        return _id_of_codes(connection, enrollment_id)


def revoke_all(connection: Connection, course_id: str, id: str, reason: Revocation) -> None:
    revoked.add(connection, course_id, [(id, each) for each in _hashes(connection, id)], reason)
    connection.execute(resume_codes.delete().filter_by(enrollment_id=id))


def replace(db: Database, course_id: str, enrollment_id: str, old_id: str, new: str) -> bool:
    """Sign out every device that holds an old code, and add any new one.

    False if the student keeps some, because they are not the ones with `old_id`.
    """
    with db.write() as connection:
        courses.lock(connection, course_id)
        if _id_of_codes(connection, enrollment_id) != old_id or read_seat(connection, new):
            return not _hashes(connection, enrollment_id)
        revoke_all(connection, course_id, enrollment_id, Revocation.REPLACED)
        if new:
            add(connection, enrollment_id, new)
    return True
