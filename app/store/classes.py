"""Create, find, change and delete classes."""

import secrets
import time
from collections.abc import Callable, Iterable
from dataclasses import fields, replace
from typing import Any

from sqlalchemy import Connection, Row, select

from app.classes.classroom import Classroom, Role, Unseated
from app.classes.codes import JOIN_LENGTH, digest, new_code
from app.classes.plan import Extra
from app.store.database import Database
from app.store.schema import classes, events, members, workspaces

ROOM_COLUMNS = [classes.c[field.name] for field in fields(Classroom)]


def classroom(row: Row[Any]) -> Classroom:
    """From a row that starts with ROOM_COLUMNS."""
    values = row[: len(ROOM_COLUMNS) - 1]
    return Classroom(*values, extras=tuple(Extra(*extra) for extra in row.extras))  # type: ignore[misc]


def staff_id(room: Classroom, role: Role) -> str:
    return f"{room.id}-{role}"


def create(db: Database, title: str) -> tuple[Classroom, str]:
    """A new class, and its instructor's key."""
    key = secrets.token_urlsafe(16)

    def insert(connection: Connection) -> Classroom:
        room = Classroom(secrets.token_hex(6), title, new_code(JOIN_LENGTH))
        connection.execute(classes.insert().values(**vars(room), key_hash=digest(key), joined=0))
        for role in (Role.PREVIEW, Role.DEMO):
            staff = {"id": staff_id(room, role), "name": "Instructor", "role": role}
            connection.execute(members.insert().values(class_id=room.id, number=0, **staff))
        return room

    return db.transact(insert), key


def owned(db: Database, keys: Iterable[str]) -> list[Classroom]:
    """The classes that these keys open."""
    query = select(*ROOM_COLUMNS).where(classes.c.key_hash.in_([digest(key) for key in keys]))
    with db.read() as connection:
        return [classroom(row) for row in connection.execute(query.order_by(classes.c.title))]


def with_code(db: Database, code: str) -> Classroom | None:
    with db.read() as connection:
        row = connection.execute(select(*ROOM_COLUMNS).where(classes.c.code == code)).first()
    return classroom(row) if row else None


def locked(connection: Connection, id: str) -> Classroom:
    """The class as it stands, which nobody else can change until the transaction ends."""
    query = select(*ROOM_COLUMNS).where(classes.c.id == id).with_for_update()
    if row := connection.execute(query).first():
        return classroom(row)
    raise Unseated


def change(db: Database, room: Classroom, how: Callable[[Classroom], Classroom]) -> Classroom:
    with db.write() as connection:
        changed = how(was := locked(connection, room.id))
        if (changed.pace, changed.paused) != (was.pace, was.paused):
            changed = replace(changed, since=time.time())
        connection.execute(classes.update().where(classes.c.id == room.id).values(vars(changed)))
    return changed


def replace_key(db: Database, room: Classroom) -> str:
    key = secrets.token_urlsafe(16)
    with db.write() as connection:
        it = classes.c.id == room.id
        connection.execute(classes.update().where(it).values(key_hash=digest(key)))
    return key


def delete(db: Database, room: Classroom) -> None:
    with db.write() as connection:
        connection.execute(classes.delete().where(classes.c.id == room.id))
        for table in (members, workspaces, events):
            connection.execute(table.delete().where(table.c.class_id == room.id))
    db.scrub()
