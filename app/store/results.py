"""Read a class's record. The instructor's own work is left out."""

from collections.abc import Mapping

from sqlalchemy import ColumnElement, Table, select

from app.classes.classroom import Classroom, Role, instructor
from app.classes.progress import Work
from app.engine.record import Entry
from app.store.database import Database
from app.store.schema import events, workspaces
from app.store.workspace_rows import progress_from


def _by_students(table: Table, classroom: Classroom) -> ColumnElement[bool]:
    staff = [instructor(classroom, role).id for role in (Role.PREVIEW, Role.DEMO)]
    return (table.c.class_id == classroom.id) & table.c.learner.not_in(staff)


def work(db: Database, classroom: Classroom, page: str = "") -> list[Work]:
    totals = (workspaces.c[name] for name in Work._fields if name != "deferred")
    query = select(*totals, workspaces.c.deferred)
    query = query.where(_by_students(workspaces, classroom))
    if page:
        query = query.where(workspaces.c.activity == page)
    with db.read() as connection:
        rows = connection.execute(query).all()
    return [Work._make((*row, deferred and progress_from(deferred))) for *row, deferred in rows]


def entries(db: Database, classroom: Classroom, page: str = "", learner: str = "") -> list[Entry]:
    """Attempts, votes, hints and reveals, oldest first."""
    query = select(*(events.c[name] for name in Entry._fields))
    query = query.where(_by_students(events, classroom))
    if page:
        query = query.where(events.c.activity == page)
    if learner:
        query = query.where(events.c.learner == learner)
    with db.read() as connection:
        return list(map(Entry._make, connection.execute(query.order_by(events.c.id)).all()))


def texts(db: Database, classroom: Classroom, page: str) -> dict[str, Mapping[str, str]]:
    """For each student who has worked on the page, the text of its fields."""
    query = select(workspaces.c.learner, workspaces.c.state).where(
        _by_students(workspaces, classroom), workspaces.c.activity == page
    )
    with db.read() as connection:
        return {row.learner: row.state for row in connection.execute(query)}
