"""Create, find, change and delete classes."""

import secrets
from collections.abc import Callable, Iterable
from dataclasses import fields
from typing import Any

from sqlalchemy import Connection, Row, select

from app.classes.classroom import Classroom, NotEnrolled, Role, instructor
from app.classes.codes import JOIN_LENGTH, digest, new_code
from app.classes.plan import AssignedPage
from app.store.database import Database
from app.store.schema import classes, events, members, workspaces

CLASS_COLUMNS = [classes.c[field.name] for field in fields(Classroom)]


def classroom_from(row: Row[Any]) -> Classroom:
    """From a row that starts with CLASS_COLUMNS."""
    values = {column.name: value for column, value in zip(CLASS_COLUMNS, row, strict=False)}
    values["assigned"] = tuple(AssignedPage(*page) for page in values["assigned"])
    return Classroom(**values)


def create(db: Database, title: str) -> tuple[Classroom, str]:
    """A new class, and its instructor's key."""
    key = secrets.token_urlsafe(16)

    def insert(connection: Connection) -> Classroom:
        classroom = Classroom(secrets.token_hex(6), title, new_code(JOIN_LENGTH))
        row = vars(classroom) | {"key_hash": digest(key), "joined": 0}
        connection.execute(classes.insert(), row)
        for role in (Role.PREVIEW, Role.DEMO):
            row = instructor(classroom, role)._asdict() | {"class_id": classroom.id}
            connection.execute(members.insert(), row)
        return classroom

    return db.transact(insert), key


def with_keys(db: Database, keys: Iterable[str]) -> list[Classroom]:
    """The classes that these instructor keys open."""
    query = select(*CLASS_COLUMNS).where(classes.c.key_hash.in_([digest(key) for key in keys]))
    with db.read() as connection:
        return [classroom_from(row) for row in connection.execute(query.order_by(classes.c.title))]


def with_code(db: Database, code: str) -> Classroom | None:
    with db.read() as connection:
        row = connection.execute(select(*CLASS_COLUMNS).where(classes.c.code == code)).first()
    return classroom_from(row) if row else None


def lock(connection: Connection, id: str) -> Classroom:
    """The class as it is now. Nobody else can change it until the transaction ends."""
    query = select(*CLASS_COLUMNS).where(classes.c.id == id).with_for_update()
    if row := connection.execute(query).first():
        return classroom_from(row)
    raise NotEnrolled


def update(db: Database, id: str, change: Callable[[Classroom], Classroom]) -> Classroom:
    with db.write() as connection:
        changed = change(lock(connection, id))
        connection.execute(classes.update().where(classes.c.id == id).values(vars(changed)))
    return changed


def replace_key(db: Database, id: str) -> str:
    key = secrets.token_urlsafe(16)
    with db.write() as connection:
        connection.execute(classes.update().where(classes.c.id == id).values(key_hash=digest(key)))
    return key


def delete(db: Database, id: str) -> None:
    with db.write() as connection:
        connection.execute(classes.delete().where(classes.c.id == id))
        for table in (members, workspaces, events):
            connection.execute(table.delete().where(table.c.class_id == id))
    db.truncate_log()
