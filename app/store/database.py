"""Open a database, migrate it, and hand out connections."""

import secrets
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import TypeVar

from sqlalchemy import (
    URL,
    Connection,
    Engine,
    create_engine,
    event,
    inspect,
    make_url,
    select,
    text,
)
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError

from app.store.schema import REVISION, settings

FILE_NAME = "workshop.sqlite3"
LOCK_TIMEOUT = 1.0  # seconds
RETRIES = 5
MIGRATION_LOCK = 0xBA5E

Result = TypeVar("Result")


class Unavailable(Exception):
    """The database cannot be used just now. The message says why."""

    @property
    def public_message(self) -> str:
        """The cause, for a student's screen. PostgreSQL's own words can name hosts and users."""
        return "no connection" if "connection" in str(self) else str(self)


class WriteConflict(Exception):
    """Another process wrote first, so the transaction must start again."""


class Database:
    """SQLite in the data folder, or the PostgreSQL database at `url`."""

    def __init__(self, data_dir: Path, url: str = "") -> None:
        self.file = None if url else data_dir / FILE_NAME
        self.engine = _sqlite(self.file) if self.file else _postgresql(url)
        # SQLite waits for its lock by sleeping and retrying, so threads queue here instead.
        self._writer = Lock()

    @contextmanager
    def read(self) -> Iterator[Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
        except IntegrityError:
            raise
        except DBAPIError as error:
            raise Unavailable(str(error.orig).strip().partition("\n")[0]) from error

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """One transaction, committed when the block ends."""
        if not self.file:
            with self.read() as connection, connection.begin():
                yield connection
            return
        if not self._writer.acquire(timeout=LOCK_TIMEOUT):
            raise Unavailable("database is locked")
        try:
            with self.read() as connection, connection.begin():
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                yield connection
        finally:
            self._writer.release()

    def transact(self, work: Callable[[Connection], Result]) -> Result:
        """Do the work in one transaction, and again if it loses a race."""
        for _ in range(RETRIES):
            try:
                with self.write() as connection:
                    return work(connection)
            except (WriteConflict, IntegrityError):
                continue
        raise Unavailable("too many changes at once")

    def prepare(self) -> str:
        """Migrate the database if it needs it, and return its secret key."""
        if self.file:
            self.file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with self.read() as connection:
            found = _revision(connection)
            if found > REVISION:
                raise Unavailable(
                    f"it was written by a newer version of this program (schema {found}, "
                    f"and this version knows up to {REVISION}). It has not been changed"
                )
            if self.file:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        if found != REVISION:
            self._migrate()
        with self.read() as connection:
            return str(connection.scalar(_SECRET_KEY))

    def _migrate(self) -> None:
        from app.store.migrations import upgrade  # Alembic is slow to import and seldom needed

        with self.write() as connection:
            if not self.file:  # servers that start together must not both migrate
                connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({MIGRATION_LOCK})")
            upgrade(connection)
            if connection.scalar(_SECRET_KEY) is None:
                connection.execute(
                    settings.insert().values(name="secret_key", value=secrets.token_hex(32))
                )

    def check(self) -> None:
        with self.read() as connection:
            connection.execute(_SECRET_KEY)

    def truncate_log(self) -> None:
        """Empty SQLite's write-ahead log, which still holds what was just deleted."""
        if self.file:
            with self.read() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self.engine.dispose()


_SECRET_KEY = select(settings.c.value).where(settings.c.name == "secret_key")


def _revision(connection: Connection) -> str:
    if not inspect(connection).has_table("alembic_version"):
        return ""
    return str(connection.scalar(text("SELECT version_num FROM alembic_version")) or "")


def _sqlite(file: Path) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(file)),
        connect_args={"timeout": LOCK_TIMEOUT, "isolation_level": None},
        hide_parameters=True,
        pool_use_lifo=True,  # one connection then does most of the work, and its cache stays warm
        max_overflow=-1,
    )

    @event.listens_for(engine, "connect")
    def tune(connection: sqlite3.Connection, _record: object) -> None:
        connection.execute("PRAGMA synchronous = NORMAL")
        connection.execute("PRAGMA secure_delete = ON")

    return engine


def _postgresql(address: str) -> Engine:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError) as error:
        raise Unavailable("DATABASE_URL is not a URL") from error
    if url.get_backend_name() not in ("postgres", "postgresql"):
        raise Unavailable("DATABASE_URL must start with postgresql://")
    options = f"-c lock_timeout={LOCK_TIMEOUT:g}s {url.query.get('options', '')}"
    try:
        return create_engine(
            url.set(drivername="postgresql+psycopg"),
            connect_args={"connect_timeout": 3, "options": options},
            hide_parameters=True,
            pool_pre_ping=True,
            max_overflow=15,
        )
    except ImportError as error:
        raise Unavailable("PostgreSQL needs this package's [postgres] extra") from error
