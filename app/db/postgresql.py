"""Connect to PostgreSQL, directly or through PgBouncer, and never wait for it for ever."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from threading import Lock
from time import monotonic
from typing import Any

import psycopg
from psycopg.errors import ConnectionTimeout
from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import DBAPIError

from app.db.errors import Unavailable

CONNECT_TIMEOUT = 3  # seconds
MIGRATION_LOCK = 0xBA5E
_TIMED_OUT = "the connection timed out"


class _TimedConnection(psycopg.Connection[Any]):
    """A silent server enforces no statement_timeout, so the client must keep the time."""

    reply_timeout: float | None = None

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        if timeout is not None or self.reply_timeout is None:
            return super().wait(gen, interval, timeout)
        deadline = monotonic() + self.reply_timeout
        try:
            return super().wait(gen, interval, self.reply_timeout)
        except psycopg.OperationalError as error:
            if monotonic() < deadline:
                raise
            self.close()
            raise ConnectionTimeout(_TIMED_OUT) from error


class PostgreSQL:
    def __init__(self, url: URL, lock_timeout: float, reply_timeout: float) -> None:
        self.lock_timeout, self.reply_timeout = lock_timeout, reply_timeout
        self.engine = create_engine(
            url.set(drivername="postgresql+psycopg"),
            # Behind PgBouncer, a prepared statement would stay on another client's connection.
            connect_args={"connect_timeout": CONNECT_TIMEOUT, "prepare_threshold": None},
            hide_parameters=True,
            pool_pre_ping=True,
            max_overflow=15,
            pool_timeout=reply_timeout,
        )
        event.listen(self.engine, "do_connect", self._open)
        event.listen(self.engine, "begin", self._limit_lock_waits)
        self._silent, self._retrying = False, Lock()

    def _open(self, _dialect: object, _record: object, args: Any, options: Any) -> _TimedConnection:
        connection = _TimedConnection.connect(*args, **options)
        connection.reply_timeout = self.reply_timeout
        return connection

    def _limit_lock_waits(self, connection: Connection) -> None:
        """PgBouncer refuses this as a start-up option, and keeps no setting past a transaction."""
        connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{self.lock_timeout:g}s'")

    @contextmanager
    def connect(self) -> Iterator[Connection]:
        if self._silent:
            self._retry()
        try:
            with self.engine.connect() as connection:
                yield connection
        except DBAPIError as error:
            if isinstance(error.orig, ConnectionTimeout):
                self._silent = True
            raise

    def begin(self, connection: Connection) -> AbstractContextManager[object]:
        return connection.begin()

    def close(self) -> None:
        self.engine.dispose()
        self.engine.clear_compiled_cache()  # SQLAlchemy's own caches keep a closed engine alive

    def _retry(self) -> None:
        """One thread waits for a silent server. The others fail at once, so that no queue grows."""
        if not self._retrying.acquire(blocking=False):
            raise Unavailable(_TIMED_OUT)
        try:
            with self.engine.connect() as connection:
                connection.exec_driver_sql("SELECT 1")
            self._silent = False
        finally:
            self._retrying.release()

    @contextmanager
    def migrating(self, connection: Connection) -> Iterator[None]:
        """Servers that start together take turns, however long a migration takes."""
        driver: Any = connection.connection.driver_connection
        driver.reply_timeout = None
        try:
            with connection.begin():
                connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({MIGRATION_LOCK})")
                yield
        finally:
            driver.reply_timeout = self.reply_timeout
