"""Keep an uploaded table until it is confirmed, and then the class's list that it gave."""

import time
from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import Connection, select

from app.courses.course import ListRule
from app.courses.queries import courses
from app.courses.roster.changes import compare
from app.courses.roster.entry import Layout
from app.courses.roster.queries import enrollments
from app.courses.roster.queries.entries import read_all
from app.courses.roster.reading import ClassList
from app.courses.roster.roster import Roster
from app.courses.roster.upload import Upload
from app.db import schema
from app.db.database import Database
from app.db.schema import class_lists, roster_entries, roster_keys, uploads
from app.engine.edit import Refused
from app.i18n import _


def hold_upload(db: Database, course_id: str, new: Upload) -> None:
    """It replaces the class's earlier upload."""
    with db.write() as connection:
        courses.lock(connection, course_id)
        connection.execute(uploads.delete().filter_by(course_id=course_id))
        connection.execute(
            uploads.insert(), new._asdict() | {"course_id": course_id, "at": time.time()}
        )
    db.truncate_log()


def upload(db: Database, course_id: str, id: str) -> Upload | None:
    query = select(*(uploads.c[name] for name in Upload._fields))
    with db.read() as connection:
        row = connection.execute(query.filter_by(course_id=course_id, id=id)).first()
    return Upload._make(row) if row else None


def upload_id(db: Database, course_id: str) -> str:
    with db.read() as connection:
        return str(connection.scalar(select(uploads.c.id).filter_by(course_id=course_id)) or "")


def discard_upload(db: Database, course_id: str, id: str) -> None:
    with db.write() as connection:
        connection.execute(uploads.delete().filter_by(course_id=course_id, id=id))
    db.truncate_log()


def layout(db: Database, course_id: str) -> Layout | None:
    with db.read() as connection:
        return _read_layout(connection, course_id)


def _read_layout(connection: Connection, course_id: str) -> Layout | None:
    stored = connection.scalar(select(class_lists.c.layout).filter_by(course_id=course_id))
    return Layout(**stored) if stored else None


def roster(db: Database, course_id: str) -> Roster:
    with db.read() as connection:
        return _read_roster(connection, course_id)


def _read_roster(connection: Connection, course_id: str) -> Roster:
    students = enrollments.read_students(connection, course_id)
    return Roster(_read_layout(connection, course_id), read_all(connection, course_id), students)


class Confirmation(NamedTuple):
    """What the instructor saw and chose on the review page."""

    upload_id: str
    stamp: str
    answers: Mapping[int, str]
    rule: ListRule


def save(db: Database, course_id: str, new: ClassList, confirmed: Confirmation) -> None:
    """The upload is deleted, because it may hold other grades."""
    of_course = {"course_id": course_id}
    with db.write() as connection:
        courses.lock(connection, course_id)
        waiting = connection.scalar(select(uploads.c.id).filter_by(course_id=course_id))
        before = _read_roster(connection, course_id)
        changes = compare(before, new)
        if (waiting, changes.stamp) != (confirmed.upload_id, confirmed.stamp):
            raise Refused(
                _(
                    "The list is not saved yet, because the course changed while you were reading. "
                    "Check this page again."
                )
            )
        holders = changes.holders(confirmed.answers)
        listed = [entry._replace(holder=holders.get(entry.id)) for entry in new.entries]
        _clear(connection, course_id, confirmed.rule)
        connection.execute(class_lists.insert(), of_course | {"layout": new.layout._asdict()})
        connection.execute(roster_entries.insert(), [of_course | each._asdict() for each in listed])
        if keys := [of_course | {"key": key, "entry": it.id} for it in listed for key in it.keys]:
            connection.execute(roster_keys.insert(), keys)
        placed = schema.enrollments.update().where(schema.enrollments.c.id.in_(holders.values()))
        connection.execute(placed.values(claim=""))
    db.truncate_log()


def remove(db: Database, course_id: str) -> None:
    with db.write() as connection:
        _clear(connection, course_id, "")
        connection.execute(
            schema.enrollments.update().filter_by(course_id=course_id).values(claim="")
        )
    db.truncate_log()


def _clear(connection: Connection, course_id: str, rule: str) -> None:
    courses.save(connection, courses.lock(connection, course_id)._replace(list_rule=rule))
    for table in (class_lists, uploads, roster_entries):
        connection.execute(table.delete().filter_by(course_id=course_id))
