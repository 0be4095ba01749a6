"""Read a class's record. The instructor's own work is left out."""

from collections.abc import Mapping

from sqlalchemy import ColumnElement, Connection, Table, select

from app.classes.classroom import Classroom, Role, instructor
from app.classes.plans.pages import PRACTICE
from app.classes.progress import Work, by_page
from app.engine.record import Entry
from app.store.database import Database
from app.store.schema import events, workspaces
from app.store.workspace_rows import progress_from
from app.workshop.practice import PREFIX

_TOTALS = [workspaces.c[name] for name in Work._fields[: Work._fields.index("deferred")]]


def by_students(table: Table, classroom: Classroom) -> ColumnElement[bool]:
    staff = [instructor(classroom, role).id for role in (Role.PREVIEW, Role.DEMO)]
    return (table.c.class_id == classroom.id) & table.c.learner.not_in(staff)


def _on_page(table: Table, page: str) -> ColumnElement[bool]:
    return table.c.activity.startswith(PREFIX) if page == PRACTICE else table.c.activity == page


def work(db: Database, classroom: Classroom, page: str = "") -> list[Work]:
    query = select(*_TOTALS, workspaces.c.deferred).where(by_students(workspaces, classroom))
    if page:
        query = query.where(_on_page(workspaces, page))
    with db.read() as connection:
        rows = connection.execute(query).all()
    return by_page(
        Work._make((*row, deferred and progress_from(deferred), 0)) for *row, deferred in rows
    )


def entries(db: Database, classroom: Classroom, page: str = "", learner: str = "") -> list[Entry]:
    """Attempts, votes, hints and reveals, oldest first."""
    with db.read() as connection:
        return read_entries(connection, classroom, page, learner)


def read_entries(
    connection: Connection, classroom: Classroom, page: str, learner: str = ""
) -> list[Entry]:
    query = select(*(events.c[name] for name in Entry._fields))
    query = query.where(by_students(events, classroom))
    if page:
        query = query.where(_on_page(events, page))
    if learner:
        query = query.where(events.c.learner == learner)
    return list(map(Entry._make, connection.execute(query.order_by(events.c.id)).all()))


def texts(db: Database, classroom: Classroom, page: str) -> dict[str, Mapping[str, str]]:
    """For each student who has worked on the page, the text of its fields."""
    with db.read() as connection:
        return read_texts(connection, classroom, page)


def read_texts(
    connection: Connection, classroom: Classroom, page: str
) -> dict[str, Mapping[str, str]]:
    query = select(workspaces.c.learner, workspaces.c.state).where(
        by_students(workspaces, classroom), workspaces.c.activity == page
    )
    return {row.learner: row.state for row in connection.execute(query)}
