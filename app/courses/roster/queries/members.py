"""Enroll students in a class, and find them again."""

import secrets
import time
from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, func, select

from app.courses.assignment import Assignment, Member, NotEnrolled, Participation, Revocation, Role
from app.courses.lti.queries import score_queue
from app.courses.queries import revoked
from app.courses.queries.classes import CLASS_COLUMNS, assignment_from, lock, take_lock
from app.courses.roster.queries import entries
from app.db.database import Database
from app.db.schema import OF_A_LEARNER, classes, extra_codes, members
from app.digests import digest, fingerprint

EXTRA_CODES_KEPT = 20  # for each member

_MEMBER_COLUMNS = [members.c[name] for name in Member._fields]
_PARTICIPATIONS = select(*CLASS_COLUMNS, *_MEMBER_COLUMNS).join_from(
    classes, members, members.c.class_id == classes.c.id
)
_BY_RESUME_CODE = _PARTICIPATIONS.where(members.c.resume_hash == bindparam("hash"))
_WITH_EXTRA_CODES = _PARTICIPATIONS.join(extra_codes, extra_codes.c.learner == members.c.id)
_BY_EXTRA_CODE = _WITH_EXTRA_CODES.where(extra_codes.c.hash == bindparam("hash"))
_BY_ID = _PARTICIPATIONS.where(members.c.id == bindparam("member_id"))
_NEW_REVISION = members.update().values(revision=members.c.revision + 1)
_NOTE_CHANGE = _NEW_REVISION.where(members.c.id == bindparam("member_id"))


def _participation_from(row: Sequence[Any]) -> Participation:
    return Participation(assignment_from(row), Member(*row[len(CLASS_COLUMNS) :]))


def _is_student_of(class_id: str) -> ColumnElement[bool]:
    return (members.c.class_id == class_id) & (members.c.role == Role.STUDENT)


def with_resume_code(db: Database, code: str) -> Participation | None:
    with db.read() as connection:
        for query in (_BY_RESUME_CODE, _BY_EXTRA_CODE):
            if row := connection.execute(query, {"hash": digest(code)}).first():
                return _participation_from(row)
    return None


def with_id(db: Database, member_id: str) -> Participation | None:
    with db.read() as connection:
        row = connection.execute(_BY_ID, {"member_id": member_id}).first()
    return _participation_from(row) if row else None


def lock_participation(connection: Connection, class_id: str, member_id: str) -> Participation:
    """The enrollment as it is now. Pacing and removal wait until the transaction ends."""
    take_lock(connection, class_id, shared=True)
    if row := connection.execute(_BY_ID, {"member_id": member_id}).first():
        return _participation_from(row)
    raise NotEnrolled


def note_change(connection: Connection, member_id: str, *, in_score: bool) -> None:
    """End each transaction that changes a student with this. It tells every page that shows them.

    If the change may be `in_score`, it also queues that for any platform.
    """
    connection.execute(_NOTE_CHANGE, {"member_id": member_id})
    if in_score:
        score_queue.student_changed(connection, member_id)


def note_change_to_all(connection: Connection, class_id: str) -> None:
    """The caller must hold the class's lock."""
    connection.execute(_NEW_REVISION.where(members.c.class_id == class_id))


def enroll(db: Database, class_id: str, name: str, resume_code: str, claim: str = "") -> None:
    """Add a student with this resume code, unless that has already been done.

    `claim` is the key of their place on the class's list. If that is refused, nobody is added.
    """
    hash = digest(resume_code)

    def write(connection: Connection) -> None:
        assignment = lock(connection, class_id)
        if connection.execute(_BY_RESUME_CODE, {"hash": hash}).first():
            return
        assignment.require_can_join(count(connection, class_id))
        member = insert(connection, assignment, name, hash)
        if claim:
            entries.claim(connection, class_id, member.id, claim)

    db.transact(write)


def count(connection: Connection, class_id: str) -> int:
    return connection.execute(select(func.count()).where(_is_student_of(class_id))).scalar_one()


def insert(connection: Connection, assignment: Assignment, name: str, hash: str | None) -> Member:
    """The caller must hold the class's lock."""
    this_class = classes.c.id == assignment.id
    number = connection.execute(select(classes.c.joined).where(this_class)).scalar_one() + 1
    connection.execute(classes.update().where(this_class).values(joined=number))
    member = Member(secrets.token_hex(12), number, name or f"Student {number}", Role.STUDENT)
    row = member._asdict() | {"class_id": assignment.id, "resume_hash": hash}
    connection.execute(members.insert(), row)
    return member


def add_extra_code(connection: Connection, class_id: str, member_id: str, hash: str) -> None:
    """The oldest is forgotten once the member has too many."""
    newest = connection.scalar(select(func.max(extra_codes.c.at)).filter_by(learner=member_id))
    at = max(time.time(), (newest or 0) + 0.001)  # the clock may have been set back
    row = {"hash": hash, "class_id": class_id, "learner": member_id, "at": at}
    connection.execute(extra_codes.insert(), row)
    own = select(extra_codes.c.hash).filter_by(learner=member_id).order_by(extra_codes.c.at.desc())
    oldest = connection.scalars(own.offset(EXTRA_CODES_KEPT)).all()
    connection.execute(extra_codes.delete().where(extra_codes.c.hash.in_(oldest)))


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
        note_change(connection, member_id, in_score=False)


def resume_hash(connection: Connection, member_id: str) -> str | None:
    query = select(members.c.resume_hash).where(members.c.id == member_id)
    found: str | None = connection.scalar(query)
    return found


def resume_code_id(db: Database, member_id: str) -> str:
    """It tells the member's present resume code from their earlier ones, and opens nothing."""
    with db.read() as connection:
        return fingerprint(resume_hash(connection, member_id) or "")


def _revoke_codes(connection: Connection, member_id: str, reason: Revocation) -> None:
    extra = connection.scalars(select(extra_codes.c.hash).filter_by(learner=member_id)).all()
    hashes = (resume_hash(connection, member_id), *extra)
    revoked.add(connection, [(member_id, each) for each in hashes], reason)
    connection.execute(extra_codes.delete().filter_by(learner=member_id))


def replace_resume_code(db: Database, class_id: str, member_id: str, old_id: str, new: str) -> None:
    """Sign out every device that holds an old code. Nothing changes if it is replaced already."""
    with db.write() as connection:
        lock(connection, class_id)
        old_hash = resume_hash(connection, member_id)
        if fingerprint(old_hash or "") == old_id and old_hash != digest(new):
            _revoke_codes(connection, member_id, Revocation.REPLACED)
            this_member = members.c.id == member_id
            connection.execute(members.update().where(this_member).values(resume_hash=digest(new)))


def remove(db: Database, class_id: str, member_id: str) -> None:
    with db.write() as connection:
        lock(connection, class_id)
        _revoke_codes(connection, member_id, Revocation.REMOVED)
        delete(connection, class_id, member_id)
    db.truncate_log()


def delete(connection: Connection, class_id: str, member_id: str) -> None:
    entries.release(connection, member_id)
    connection.execute(members.delete().where(members.c.id == member_id))
    for table in OF_A_LEARNER:
        connection.execute(table.delete().filter_by(class_id=class_id, learner=member_id))
