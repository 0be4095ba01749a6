"""Find, claim and release the places on the class list."""

import re
from collections.abc import Collection

from sqlalchemy import Connection, select

from app.courses.course import Enrollment, NotEnrolled
from app.courses.queries import courses
from app.courses.roster.changes import signed_entry
from app.courses.roster.entry import RosterEntry
from app.db.database import Database
from app.db.schema import enrollments, roster_entries, roster_keys
from app.engine.edit import Refused
from app.i18n import _

_SELECT = select(*(roster_entries.c[name] for name in RosterEntry._fields))


def read_all(connection: Connection, course_id: str) -> list[RosterEntry]:
    query = _SELECT.filter_by(course_id=course_id).order_by(roster_entries.c.line)
    return list(map(RosterEntry._make, connection.execute(query).all()))


def of_student(db: Database, enrollment_id: str) -> RosterEntry | None:
    with db.read() as connection:
        return held_by(connection, enrollment_id)


def held_by(connection: Connection, enrollment_id: str) -> RosterEntry | None:
    row = connection.execute(_SELECT.filter_by(holder=enrollment_id)).first()
    return RosterEntry._make(row) if row else None


def _with_key(connection: Connection, course_id: str, key: str) -> RosterEntry | None:
    id = select(roster_keys.c.entry).filter_by(course_id=course_id, key=key).scalar_subquery()
    row = connection.execute(_SELECT.filter_by(course_id=course_id, id=id)).first()
    if not row and re.fullmatch(r"\d{7,8}[a-z]", key):  # an older release stored its punctuation
        return next((it for it in read_all(connection, course_id) if key in it.keys), None)
    return RosterEntry._make(row) if row else None


def claim(connection: Connection, course_id: str, student: Enrollment, key: str) -> None:
    """The claim waits for the staff if the place is taken, or has another name.

    The caller must hold the course's lock. A claim that is sent again changes nothing.
    """
    if not (entry := _with_key(connection, course_id, key)):
        raise Refused(_("That is not on your instructor's list. Check it, and try again."))
    if entry.holder == student.id:
        return
    if held_by(connection, student.id):
        raise Refused(_("You have a place already. If it is the wrong one, ask your instructor."))
    if entry.holder or entry.has_other_name_than(student.name):
        _set_claim(connection, student.id, key)
    else:
        set_holder(connection, course_id, entry.id, student.id)


def claim_signed(
    connection: Connection, course_id: str, student: Enrollment, keys: Collection[str]
) -> None:
    """Take the place that a platform's signed ids lead to, if it is free and has the right name."""
    found = {entry.id: entry for key in keys if (entry := _with_key(connection, course_id, key))}
    entry = signed_entry(student, keys, [*found.values()])
    if entry and not entry.holder and not held_by(connection, student.id):
        set_holder(connection, course_id, entry.id, student.id)


def _lock(connection: Connection, course_id: str, enrollment_id: str) -> None:
    courses.lock(connection, course_id)
    if not connection.scalar(select(enrollments.c.id).filter_by(id=enrollment_id)):
        raise NotEnrolled


def claim_after_joining(db: Database, course_id: str, student: Enrollment, key: str) -> None:
    with db.write() as connection:
        _lock(connection, course_id, student.id)
        claim(connection, course_id, student, key)


def give(db: Database, course_id: str, entry_id: str, enrollment_id: str, taken_from: str) -> None:
    """The staff put a student in a place, which must be free or be held by the one they saw."""
    with db.write() as connection:
        _lock(connection, course_id, enrollment_id)
        row = connection.execute(_SELECT.filter_by(course_id=course_id, id=entry_id)).first()
        if row and row.holder == enrollment_id:
            return
        if not row or row.holder not in (None, taken_from) or held_by(connection, enrollment_id):
            raise Refused(_("The list has changed since that page was shown. Try again here."))
        set_holder(connection, course_id, entry_id, enrollment_id)


def take_back(db: Database, course_id: str, enrollment_id: str) -> None:
    with db.write() as connection:
        courses.lock(connection, course_id)
        held = roster_entries.update().filter_by(holder=enrollment_id)
        connection.execute(held.values(holder=None))


def refuse_claim(db: Database, course_id: str, enrollment_id: str) -> bool:
    """False if it was no longer waiting."""
    waiting = enrollments.update().filter_by(id=enrollment_id).where(enrollments.c.claim != "")
    with db.write() as connection:
        courses.lock(connection, course_id)
        return bool(connection.execute(waiting.values(claim="")).rowcount)


def set_holder(connection: Connection, course_id: str, id: str, enrollment_id: str) -> None:
    this_entry = roster_entries.update().filter_by(course_id=course_id, id=id)
    connection.execute(this_entry.values(holder=enrollment_id))
    _set_claim(connection, enrollment_id, "")


def _set_claim(connection: Connection, enrollment_id: str, key: str) -> None:
    connection.execute(enrollments.update().filter_by(id=enrollment_id).values(claim=key))
