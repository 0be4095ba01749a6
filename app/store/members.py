"""Enroll students in a class, and find them again."""

import secrets
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, bindparam, func, select

from app.classes.classroom import Enrollment, Member, NotEnrolled, Revocation, Role
from app.classes.codes import digest, fingerprint
from app.store import revoked
from app.store.classes import CLASS_COLUMNS, classroom_from, lock, take_lock
from app.store.database import Database
from app.store.schema import OF_A_LEARNER, classes, members

_MEMBER_COLUMNS = [members.c[name] for name in Member._fields]
_ENROLLMENTS = select(*CLASS_COLUMNS, *_MEMBER_COLUMNS).join_from(
    classes, members, members.c.class_id == classes.c.id
)
_BY_RESUME_CODE = _ENROLLMENTS.where(members.c.resume_hash == bindparam("hash"))
_BY_ID = _ENROLLMENTS.where(members.c.id == bindparam("member_id"))


def _enrollment_from(row: Row[Any]) -> Enrollment:
    return Enrollment(classroom_from(row), Member(*row[len(CLASS_COLUMNS) :]))


def _is_student_of(class_id: str) -> ColumnElement[bool]:
    return (members.c.class_id == class_id) & (members.c.role == Role.STUDENT)


def with_resume_code(db: Database, code: str) -> Enrollment | None:
    with db.read() as connection:
        row = connection.execute(_BY_RESUME_CODE, {"hash": digest(code)}).first()
    return _enrollment_from(row) if row else None


def lock_enrollment(connection: Connection, class_id: str, member_id: str) -> Enrollment:
    """The enrollment as it is now. Pacing and removal wait until the transaction ends."""
    take_lock(connection, class_id, shared=True)
    if row := connection.execute(_BY_ID, {"member_id": member_id}).first():
        return _enrollment_from(row)
    raise NotEnrolled


def enroll(db: Database, class_id: str, name: str, resume_code: str) -> None:
    """Add a student with this resume code, unless that has already been done."""
    resume_hash = digest(resume_code)

    def insert(connection: Connection) -> None:
        classroom = lock(connection, class_id)
        if connection.execute(_BY_RESUME_CODE, {"hash": resume_hash}).first():
            return
        present = select(func.count()).where(_is_student_of(class_id))
        classroom.require_can_join(connection.execute(present).scalar_one())
        this_class = classes.c.id == class_id
        number = connection.execute(select(classes.c.joined).where(this_class)).scalar_one() + 1
        connection.execute(classes.update().where(this_class).values(joined=number))
        member = Member(secrets.token_hex(12), number, name, Role.STUDENT)
        row = member._asdict() | {"class_id": class_id, "resume_hash": resume_hash}
        connection.execute(members.insert(), row)

    db.transact(insert)


def students(db: Database, class_id: str) -> list[Member]:
    query = select(*_MEMBER_COLUMNS).where(_is_student_of(class_id)).order_by(members.c.number)
    with db.read() as connection:
        return [Member(*row) for row in connection.execute(query)]


def student(db: Database, class_id: str, number: int) -> Member | None:
    query = select(*_MEMBER_COLUMNS).where(_is_student_of(class_id), members.c.number == number)
    with db.read() as connection:
        row = connection.execute(query).first()
    return Member(*row) if row else None


def rename(db: Database, member_id: str, name: str) -> None:
    with db.write() as connection:
        connection.execute(members.update().where(members.c.id == member_id).values(name=name))


def _resume_hash(connection: Connection, member_id: str) -> str | None:
    query = select(members.c.resume_hash).where(members.c.id == member_id)
    found: str | None = connection.scalar(query)
    return found


def resume_code_id(db: Database, member_id: str) -> str:
    """It tells the member's present resume code from their earlier ones, and opens nothing."""
    with db.read() as connection:
        return fingerprint(_resume_hash(connection, member_id) or "")


def replace_resume_code(db: Database, class_id: str, member_id: str, old_id: str, new: str) -> None:
    """Sign out every device that holds the old code. Nothing changes if it is replaced already."""
    with db.write() as connection:
        lock(connection, class_id)
        old_hash = _resume_hash(connection, member_id)
        if fingerprint(old_hash or "") == old_id and old_hash != digest(new):
            this_member = members.c.id == member_id
            connection.execute(members.update().where(this_member).values(resume_hash=digest(new)))
            revoked.add(connection, {member_id: old_hash}, Revocation.REPLACED)


def remove(db: Database, class_id: str, member_id: str) -> None:
    with db.write() as connection:
        lock(connection, class_id)
        revoked.add(
            connection, {member_id: _resume_hash(connection, member_id)}, Revocation.REMOVED
        )
        connection.execute(members.delete().where(members.c.id == member_id))
        for table in OF_A_LEARNER:
            own_rows = (table.c.class_id == class_id) & (table.c.learner == member_id)
            connection.execute(table.delete().where(own_rows))
    db.truncate_log()
