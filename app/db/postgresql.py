"""Connect to PostgreSQL, directly or through PgBouncer, and never wait for it for ever."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from time import monotonic
from typing import Any

import psycopg
from psycopg.errors import ConnectionTimeout
from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import DBAPIError

from app.db.errors import Unavailable

CONNECT_TIMEOUT = 3  # seconds
CONNECTIONS = 10  # at most, for each worker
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
            connect_args={"connect_timeout": CONNECT_TIMEOUT, "autocommit": True},
            hide_parameters=True,
            isolation_level="AUTOCOMMIT",  # a read is then one exchange, and not four
            pool_pre_ping=True,
            # A connection beyond the pool's size would be opened again for each request.
            pool_size=CONNECTIONS,
            max_overflow=0,
            pool_use_lifo=True,
            pool_timeout=reply_timeout,
        )
        event.listen(self.engine, "do_connect", self._open)
        self._silent, self._retrying = False, Lock()

    def _open(self, _dialect: object, _record: object, args: Any, options: Any) -> _TimedConnection:
        connection = _TimedConnection.connect(*args, **options)
        connection.reply_timeout = self.reply_timeout
        # Prepared statements spare PostgreSQL most of its work. Behind PgBouncer, which gives a
        # process id of its own, they would stay on another client's connection.
        found = connection.execute("SELECT pg_backend_pid()").fetchone()
        if found != (connection.info.backend_pid,):
            connection.prepare_threshold = None
        return connection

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

    @contextmanager
    def begin(self, connection: Connection) -> Iterator[None]:
        """PgBouncer refuses the timeout as a start-up option, and keeps none past a transaction."""
        with connection.begin():
            connection.exec_driver_sql(f"BEGIN; SET LOCAL lock_timeout = '{self.lock_timeout:g}s'")
            yield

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
            with self.begin(connection):
                connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({MIGRATION_LOCK})")
                yield
        finally:
            driver.reply_timeout = self.reply_timeout
