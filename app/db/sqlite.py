"""Connect to a SQLite file."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock

import orjson
from sqlalchemy import URL, Connection, NullPool, create_engine, event

from app.db.errors import Unavailable
from app.db.sqlite_file import log_of


class SQLite:
    def __init__(self, file: Path, lock_timeout: float) -> None:
        self.lock_timeout, self._log = lock_timeout, log_of(file)
        self.engine = create_engine(
            URL.create("sqlite", database=str(file)),
            connect_args={
                "timeout": lock_timeout,
                "isolation_level": None,
                "check_same_thread": False,
            },
            hide_parameters=True,
            json_serializer=lambda value: orjson.dumps(value, default=list).decode(),
            json_deserializer=orjson.loads,
            poolclass=NullPool,
        )
        event.listen(self.engine, "connect", _tune)
        # An edit needs three connections, and a pool's checkouts would be a twentieth of its time.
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
        except BaseException:
            connection.close()
            raise
        self._idle.append(connection)

    @contextmanager
    def begin(self, connection: Connection) -> Iterator[None]:
        if not self._writer.acquire(timeout=self.lock_timeout):
            raise Unavailable("database is locked")
        try:
            connection.rollback()  # SQLAlchemy counts a read as a transaction, but SQLite does not
            with connection.begin():
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                yield
        finally:
            self._writer.release()
        self._flush_log()

    def _flush_log(self) -> None:
        """What a transaction saved must outlast a power cut.

        `synchronous = FULL` would wait for the disk while it holds the lock, and stall a class.
        """
        try:
            with self._log.open("r+b", buffering=0) as log:
                os.fsync(log.fileno())
        except FileNotFoundError:  # a new database has no log until it is prepared
            pass
        except OSError as error:
            raise Unavailable(f"its log could not be written ({error.strerror})") from error

    @contextmanager
    def migrating(self, connection: Connection) -> Iterator[None]:
        """SQLite alters a table by copying and dropping it, and a drop would set off cascades."""
        connection.exec_driver_sql("PRAGMA foreign_keys = OFF")  # a transaction would ignore it
        with self.begin(connection):
            yield
            if broken := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise Unavailable(f"a row of its table {broken[0]} belongs to nothing")
        connection.exec_driver_sql("PRAGMA foreign_keys = ON")

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()


def _tune(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA synchronous = NORMAL")
    connection.execute("PRAGMA secure_delete = ON")
    connection.execute("PRAGMA foreign_keys = ON")
