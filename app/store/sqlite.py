"""Connect to a SQLite file."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock

from sqlalchemy import URL, Connection, NullPool, create_engine, event

from app.store.errors import Unavailable


def driver_of(connection: Connection) -> sqlite3.Connection:
    return connection.connection.dbapi_connection  # type: ignore[return-value]


class SQLite:
    """Connections are kept open, because a pool's checkout costs more than an edit's queries."""

    def __init__(self, file: Path, lock_timeout: float) -> None:
        self.lock_timeout = lock_timeout
        self.engine = create_engine(
            URL.create("sqlite", database=str(file)),
            connect_args={
                "timeout": lock_timeout,
                "isolation_level": None,
                "check_same_thread": False,
            },
            hide_parameters=True,
            poolclass=NullPool,
        )
        event.listen(self.engine, "connect", _tune)
        # The one used last is used next, so that its cache stays warm.
        self._idle: list[Connection] = []
        # SQLite waits for its lock by sleeping and retrying, so threads queue here instead.
        self._writer = Lock()

    @contextmanager
    def connect(self) -> Iterator[Connection]:
        try:
            connection = self._idle.pop()
        except IndexError:
            connection = self.engine.connect()
        try:
            yield connection
            connection.rollback()
        except BaseException:
            connection.close()
            raise
        self._idle.append(connection)

    @contextmanager
    def begin(self, connection: Connection) -> Iterator[None]:
        if not self._writer.acquire(timeout=self.lock_timeout):
            raise Unavailable("database is locked")
        try:
            with connection.begin():
                driver_of(connection).execute("BEGIN IMMEDIATE")
                yield
        finally:
            self._writer.release()

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()


def _tune(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA synchronous = NORMAL")
    connection.execute("PRAGMA secure_delete = ON")
