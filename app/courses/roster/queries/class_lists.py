"""Keep an uploaded table until it is confirmed, and then the class's list that it gave."""

import time
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import Connection, select

from app.courses.assignment import ListRule, Member, Role
from app.courses.lti.queries import launches
from app.courses.queries import classes
from app.courses.roster.changes import Roster, compare
from app.courses.roster.entry import Layout
from app.courses.roster.queries.entries import read_all, show_change
from app.courses.roster.reading import ClassList
from app.courses.roster.upload import Upload
from app.db.database import Database
from app.db.schema import class_lists, members, roster_entries, roster_keys, uploads
from app.engine.edit import Refused


def hold_upload(db: Database, class_id: str, new: Upload) -> None:
    """It replaces the class's earlier upload."""
    with db.write() as connection:
        classes.lock(connection, class_id)
        connection.execute(uploads.delete().filter_by(class_id=class_id))
        connection.execute(
            uploads.insert(), new._asdict() | {"class_id": class_id, "at": time.time()}
        )


def upload(db: Database, class_id: str, id: str) -> Upload | None:
    query = select(*(uploads.c[name] for name in Upload._fields))
    with db.read() as connection:
        row = connection.execute(query.filter_by(class_id=class_id, id=id)).first()
    return Upload._make(row) if row else None


def upload_id(db: Database, class_id: str) -> str:
    with db.read() as connection:
        return str(connection.scalar(select(uploads.c.id).filter_by(class_id=class_id)) or "")


def discard_upload(db: Database, class_id: str, id: str) -> None:
    with db.write() as connection:
        connection.execute(uploads.delete().filter_by(class_id=class_id, id=id))
    db.truncate_log()


def layout(db: Database, class_id: str) -> Layout | None:
    with db.read() as connection:
        return _read_layout(connection, class_id)


def _read_layout(connection: Connection, class_id: str) -> Layout | None:
    stored = connection.scalar(select(class_lists.c.layout).filter_by(class_id=class_id))
    return Layout(**stored) if stored else None


def roster(db: Database, class_id: str) -> Roster:
    with db.read() as connection:
        return _read_roster(connection, class_id)


def _read_roster(connection: Connection, class_id: str) -> Roster:
    students = select(*(members.c[name] for name in Member._fields)).order_by(members.c.number)
    rows = connection.execute(students.filter_by(class_id=class_id, role=Role.STUDENT)).all()
    return Roster(
        _read_layout(connection, class_id),
        read_all(connection, class_id),
        list(map(Member._make, rows)),
        launches.read_list_keys(connection, class_id),
    )


class Confirmation(NamedTuple):
    """What the instructor saw and chose on the review page."""

    upload_id: str
    stamp: str
    answers: Mapping[int, str]
    rule: ListRule


def save(db: Database, class_id: str, new: ClassList, confirmed: Confirmation) -> None:
    """The upload is deleted, because it may hold other grades."""
    of_class = {"class_id": class_id}
    with db.write() as connection:
        classes.lock(connection, class_id)
        waiting = connection.scalar(select(uploads.c.id).filter_by(class_id=class_id))
        before = _read_roster(connection, class_id)
        changes = compare(before, new)
        if (waiting, changes.stamp) != (confirmed.upload_id, confirmed.stamp):
            raise Refused(
                "The list is not saved yet, because the class changed while you were reading. "
                "Check this page again."
            )
        holders = changes.holders(confirmed.answers)
        listed = [entry._replace(learner=holders.get(entry.id)) for entry in new.entries]
        _clear(connection, class_id, confirmed.rule)
        connection.execute(class_lists.insert(), of_class | {"layout": new.layout._asdict()})
        connection.execute(roster_entries.insert(), [of_class | each._asdict() for each in listed])
        if keys := [of_class | {"key": key, "entry": it.id} for it in listed for key in it.keys]:
            connection.execute(roster_keys.insert(), keys)
        for learner in {it.learner for it in before.entries if it.learner} ^ {*holders.values()}:
            show_change(connection, learner)
    db.truncate_log()


def remove(db: Database, class_id: str) -> None:
    with db.write() as connection:
        _clear(connection, class_id, "")
    db.truncate_log()


def _clear(connection: Connection, class_id: str, rule: str) -> None:
    classes.save(connection, replace(classes.lock(connection, class_id), list_rule=rule))
    for table in (class_lists, uploads, roster_entries, roster_keys):
        connection.execute(table.delete().filter_by(class_id=class_id))
