"""Find, claim and release the places on a class's list."""

from collections.abc import Collection

from sqlalchemy import Connection, select

from app.courses.assignment import Member
from app.courses.queries.classes import lock
from app.courses.roster.changes import signed_entry
from app.courses.roster.entry import CannotClaim, NameDiffers, RosterEntry
from app.db.database import Database
from app.db.schema import members, roster_entries, roster_keys
from app.engine.edit import Refused

_SELECT = select(*(roster_entries.c[name] for name in RosterEntry._fields))
_NOT_LISTED = "That is not on your instructor's list. Check it, and try again."
_TAKEN = (
    "That place has already been claimed. If you have joined before, use your resume code. "
    "To see it, press your name in the menu of the device that you used. "
    "If you cannot, or it was not you, ask your instructor."
)


def of_class(db: Database, class_id: str) -> list[RosterEntry]:
    with db.read() as connection:
        return read_all(connection, class_id)


def read_all(connection: Connection, class_id: str) -> list[RosterEntry]:
    query = _SELECT.filter_by(class_id=class_id).order_by(roster_entries.c.line)
    return list(map(RosterEntry._make, connection.execute(query).all()))


def of_student(db: Database, learner: str) -> RosterEntry | None:
    with db.read() as connection:
        return held_by(connection, learner)


def held_by(connection: Connection, learner: str) -> RosterEntry | None:
    row = connection.execute(_SELECT.filter_by(learner=learner)).first()
    return RosterEntry._make(row) if row else None


def require_similar_name(db: Database, class_id: str, key: str, name: str) -> None:
    with db.read() as connection:
        entry = _with_key(connection, class_id, key)
    if entry and not entry.learner and entry.has_other_name_than(name):
        raise NameDiffers(
            f"The list does not have the name “{name}” for that id. Check the id carefully. "
            "If it is yours, press the button again."
        )


def _with_key(connection: Connection, class_id: str, key: str) -> RosterEntry | None:
    id = select(roster_keys.c.entry).filter_by(class_id=class_id, key=key).scalar_subquery()
    row = connection.execute(_SELECT.filter_by(class_id=class_id, id=id)).first()
    return RosterEntry._make(row) if row else None


def claim(connection: Connection, class_id: str, learner: str, key: str) -> None:
    """The caller must hold the class's lock. A claim that is sent again changes nothing."""
    if not (row := _with_key(connection, class_id, key)):
        raise CannotClaim(_NOT_LISTED)
    if row.learner == learner:
        return
    if row.learner:
        raise CannotClaim(_TAKEN)
    if held_by(connection, learner):
        raise CannotClaim("You have a place already. If it is the wrong one, ask your instructor.")
    set_holder(connection, class_id, row.id, learner)


def claim_any(connection: Connection, class_id: str, learner: str, keys: Collection[str]) -> None:
    """Take the place that a platform's signed ids lead to, if it is free and has the right name."""
    found = {entry.id: entry for key in keys if (entry := _with_key(connection, class_id, key))}
    query = select(*(members.c[name] for name in Member._fields)).filter_by(id=learner)
    entry = signed_entry(Member._make(connection.execute(query).one()), keys, [*found.values()])
    if entry and not entry.learner and not held_by(connection, learner):
        set_holder(connection, class_id, entry.id, learner)


def claim_after_joining(db: Database, class_id: str, learner: str, key: str) -> None:
    with db.write() as connection:
        lock(connection, class_id)
        claim(connection, class_id, learner, key)


def give(db: Database, class_id: str, entry_id: str, learner: str) -> None:
    """The instructor puts a student in a free place."""
    with db.write() as connection:
        lock(connection, class_id)
        row = connection.execute(_SELECT.filter_by(class_id=class_id, id=entry_id)).first()
        if row and row.learner == learner:
            return
        is_member = connection.scalar(select(members.c.id).filter_by(id=learner))
        if not row or row.learner or not is_member or held_by(connection, learner):
            raise Refused("The list has changed since that page was shown. Try again here.")
        set_holder(connection, class_id, entry_id, learner)


def take_back(db: Database, class_id: str, learner: str) -> None:
    with db.write() as connection:
        lock(connection, class_id)
        release(connection, learner)


def release(connection: Connection, learner: str) -> None:
    connection.execute(roster_entries.update().filter_by(learner=learner).values(learner=None))
    show_change(connection, learner)


def set_holder(connection: Connection, class_id: str, id: str, learner: str) -> None:
    connection.execute(
        roster_entries.update().filter_by(class_id=class_id, id=id).values(learner=learner)
    )
    show_change(connection, learner)


def show_change(connection: Connection, learner: str) -> None:
    """The student's bar asks them to claim a place while they have none."""
    newer = members.update().values(score_version=members.c.score_version + 1)
    connection.execute(newer.filter_by(id=learner))
