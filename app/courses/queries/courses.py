"""Find, lock and change courses."""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from sqlalchemy import BigInteger, Connection, func, literal, select, text

from app.courses.course import Course, NotEnrolled
from app.db.database import Database, Unavailable
from app.db.schema import IS_LIVE_LECTURE, assignments, courses

OPENED_WITHIN = 3600  # seconds, to which `opened_at` is exact

_lectures = assignments.alias("lectures")
_LIVE = select(_lectures.c.id).where(_lectures.c.course_id == courses.c.id, text(IS_LIVE_LECTURE))
_STORED = Course._fields[:-1]
COLUMNS = [*(courses.c[name] for name in _STORED), _LIVE.correlate(courses).scalar_subquery()]
EXISTS = ~courses.c.is_deleted
_SELECT = select(*COLUMNS).where(EXISTS)


def split(row: Sequence[Any]) -> tuple[Course, Sequence[Any]]:
    """The course of a row that starts with COLUMNS, and the rest of the row."""
    return Course._make(row[: len(COLUMNS)]), row[len(COLUMNS) :]


def with_code(db: Database, code: str) -> Course | None:
    with db.read() as connection:
        row = connection.execute(_SELECT.where(courses.c.code == code)).first()
    return Course._make(row) if row else None


def note_opened(db: Database, id: str) -> None:
    """Pruning goes by this. A page must still open while nothing can be written."""
    with db.read() as connection:
        opened_at = connection.scalar(select(courses.c.opened_at).filter_by(id=id))
    if time.time() - (opened_at or 0) > OPENED_WITHIN:
        with suppress(Unavailable), db.write() as connection:
            connection.execute(courses.update().filter_by(id=id).values(opened_at=time.time()))


def take_lock(connection: Connection, id: str, *, shared: bool) -> None:
    """Hold the course's lock until the transaction ends. SQLite has only one writer anyway.

    PostgreSQL grants advisory locks in turn. A row lock would let a stream of edits, which share
    it, keep Pause waiting for ever.
    """
    if connection.dialect.name == "postgresql":
        take = func.pg_advisory_xact_lock_shared if shared else func.pg_advisory_xact_lock
        connection.execute(select(take(literal(int(id, 16), BigInteger))))


def lock(connection: Connection, id: str) -> Course:
    """The course as it is now. Nobody else can change it or its work until the transaction ends."""
    take_lock(connection, id, shared=False)
    if row := connection.execute(_SELECT.where(courses.c.id == id)).first():
        return Course._make(row)
    raise NotEnrolled


def row_from(course: Course) -> dict[str, object]:
    return dict(zip(_STORED, course, strict=False))


def save(connection: Connection, course: Course) -> None:
    """The caller must hold the course's lock."""
    connection.execute(courses.update().filter_by(id=course.id).values(row_from(course)))
