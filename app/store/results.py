"""Read a class's record. The instructor's own boards are left out."""

from typing import Any

from sqlalchemy import Table, select

from app.classes.classroom import Classroom, Role
from app.classes.progress import Entry, Work
from app.engine.activity import State
from app.store.classes import staff_id
from app.store.database import Database
from app.store.schema import events, workspaces


def _of_students(table: Table, room: Classroom) -> tuple[Any, ...]:
    staff = [staff_id(room, role) for role in (Role.PREVIEW, Role.DEMO)]
    return table.c.class_id == room.id, table.c.learner.not_in(staff)


def work(db: Database, room: Classroom, page: str = "") -> list[Work]:
    query = select(*(workspaces.c[name] for name in Work._fields))
    if page:
        query = query.where(workspaces.c.activity == page)
    with db.read() as connection:
        rows = connection.execute(query.where(*_of_students(workspaces, room))).all()
    return list(map(Work._make, rows))


def entries(db: Database, room: Classroom, page: str = "", learner: str = "") -> list[Entry]:
    """Attempts, hints and reveals, oldest first."""
    query = select(*(events.c[name] for name in Entry._fields)).where(*_of_students(events, room))
    if page:
        query = query.where(events.c.activity == page)
    if learner:
        query = query.where(events.c.learner == learner)
    with db.read() as connection:
        return list(map(Entry._make, connection.execute(query.order_by(events.c.id)).all()))


def states(db: Database, room: Classroom, page: str) -> dict[str, State]:
    query = select(workspaces.c.learner, workspaces.c.state).where(
        *_of_students(workspaces, room), workspaces.c.activity == page
    )
    with db.read() as connection:
        return {row.learner: row.state for row in connection.execute(query)}
