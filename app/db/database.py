"""Open a database, migrate it, and hand out connections."""

import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from sqlalchemy import Connection, inspect, make_url, select, text
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from app.db import sqlite_file
from app.db.errors import Unavailable, WriteConflict
from app.db.health import HealthCheck
from app.db.schema import REVISION, settings
from app.db.sqlite import SQLite
from app.db.sqlite_log import LogTruncator

if TYPE_CHECKING:
    from app.db.postgresql import PostgreSQL

__all__ = ["FILE_NAME", "Database", "Unavailable", "WriteConflict"]

FILE_NAME = "workshop.sqlite3"
LOCK_TIMEOUT = 1.0  # seconds
REPLY_TIMEOUT = 5.0  # seconds for PostgreSQL to answer one statement
START_TIMEOUT = 30.0  # seconds to wait for another server that is migrating the same file
RETRIES = 5
PROBE_BYTES = 16 * 1024  # about what an edit writes

Result = TypeVar("Result")


class Database:
    """SQLite in the data folder, or the PostgreSQL database at `url`."""

    def __init__(self, data_dir: Path, url: str = "", reply_timeout: float = REPLY_TIMEOUT) -> None:
        self.file = None if url else data_dir / FILE_NAME
        self._backend = (
            SQLite(self.file, LOCK_TIMEOUT) if self.file else _postgresql(url, reply_timeout)
        )
        self.engine = self._backend.engine
        self._log = LogTruncator(self.file) if self.file else None
        self._health = HealthCheck(self._try_saving)
        self._address = data_dir, url

    def __reduce__(self) -> tuple[object, ...]:
        """A background process opens the same database, and keeps it open."""
        return _reopened, self._address

    @contextmanager
    def read(self) -> Iterator[Connection]:
        try:
            with self._backend.connect() as connection:
                yield connection
        except IntegrityError:
            raise
        except DBAPIError as error:
            raise Unavailable(str(error.orig).strip().partition("\n")[0]) from error
        except PoolTimeout as error:
            raise Unavailable("too many requests at once") from error

    @contextmanager
    def write(self, is_one_statement: bool = False) -> Iterator[Connection]:
        """One transaction, committed when the block ends.

        SQLite commits a lone statement by itself, and so holds its lock for much less time.
        """
        with self.read() as connection:
            commits_itself = is_one_statement and self.file
            with nullcontext() if commits_itself else self._backend.begin(connection):
                yield connection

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
            with sqlite_file.checked_or_created(self.file):
                _retry_while_locked(self._update)
        else:
            self._update()
        with self.read() as connection:
            return str(connection.scalar(_SECRET_KEY))

    def _update(self) -> None:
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
            self.truncate_log()  # so that the file holds the tables, even if its log is lost

    def _migrate(self) -> None:
        from app.db.migrations import upgrade  # Alembic is slow to import and seldom needed

        with self.read() as connection, self._backend.migrating(connection):
            upgrade(connection)
            if connection.scalar(_SECRET_KEY) is None:
                connection.execute(
                    settings.insert().values(name="secret_key", value=secrets.token_hex(32))
                )

    def check(self) -> None:
        """Raise Unavailable unless work can be saved. It is cheap to call often."""
        self._health.run()

    def _try_saving(self) -> None:
        """Only a committed write finds a full disk. Changing a row in place would need no room."""
        if self.file and not sqlite_file.size(self.file):
            raise Unavailable(f"{self.file.name} has been deleted or emptied")
        name, value = f"health-{secrets.token_hex(8)}", secrets.token_hex(PROBE_BYTES // 2)
        with self.write() as connection:
            connection.execute(settings.insert().values(name=name, value=value))
            connection.execute(settings.delete().where(settings.c.name == name))

    def truncate_log(self) -> None:
        """Empty SQLite's write-ahead log, which still holds what was just deleted.

        If a reader still needs the log, this returns at once and the log is emptied afterwards.
        """
        if self._log:
            self._log.truncate()

    def wait_for_truncation(self, seconds: float) -> bool:
        """False if another connection still holds `truncate_log` up. A fault is raised."""
        return not self._log or self._log.wait(seconds)

    def close(self) -> None:
        if self._log:
            self._log.stop()
        self._backend.close()


@cache
def _reopened(data_dir: Path, url: str) -> Database:
    return Database(data_dir, url)


_SECRET_KEY = select(settings.c.value).where(settings.c.name == "secret_key")


def _revision(connection: Connection) -> str:
    if not inspect(connection).has_table("alembic_version"):
        return ""
    return str(connection.scalar(text("SELECT version_num FROM alembic_version")) or "")


def _retry_while_locked(step: Callable[[], None]) -> None:
    deadline = time.monotonic() + START_TIMEOUT
    while True:
        try:
            return step()
        except Unavailable as error:
            if "is locked" not in str(error) or time.monotonic() > deadline:
                raise
        time.sleep(0.05)


def _postgresql(address: str, reply_timeout: float) -> "PostgreSQL":
    try:
        url = make_url(address)
    except (ArgumentError, ValueError) as error:
        raise Unavailable("DATABASE_URL is not a URL") from error
    if url.get_backend_name() not in ("postgres", "postgresql"):
        raise Unavailable("DATABASE_URL must start with postgresql://")
    try:
        from app.db.postgresql import PostgreSQL
    except ImportError as error:
        raise Unavailable("PostgreSQL needs this package's [postgres] extra") from error
    return PostgreSQL(url, LOCK_TIMEOUT, reply_timeout)
