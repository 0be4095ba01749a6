"""Tell a first start from a database file that has lost its contents.

SQLite takes an empty file for a new database. So a marker file is kept beside the database from
just before it is made until it is whole, and an empty file without the marker is refused.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from app.db.errors import Unavailable

SMALLEST_PAGE = 512  # bytes


@contextmanager
def checked_or_created(file: Path) -> Iterator[None]:
    """Refuse a file that is damaged. The block must leave a whole database in it."""
    marker = file.with_name(f"{file.name}-creating")
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not file.exists():
        marker.touch()
    elif not marker.exists():
        require_whole(file)
    yield
    if marker.exists():  # on a read-only disk, even unlinking a missing file fails
        marker.unlink(missing_ok=True)


def require_whole(file: Path) -> None:
    # The size comes first, because SQLite deletes the log of an empty file that it opens.
    if size(file) < SMALLEST_PAGE or _is_cut_short(file):
        raise Unavailable(
            f"{file.name} is empty or damaged. Restore a backup, or move the file away to start "
            "again with no classes and no saved work"
        )


def size(file: Path) -> int:
    with suppress(FileNotFoundError):
        return file.stat().st_size
    return 0


def log_of(file: Path) -> Path:
    return file.with_name(f"{file.name}-wal")


def _is_cut_short(file: Path) -> bool:
    try:
        with closing(sqlite3.connect(f"{file.absolute().as_uri()}?mode=ro", uri=True)) as reader:
            (pages,) = reader.execute("PRAGMA page_count").fetchone()
            (page_size,) = reader.execute("PRAGMA page_size").fetchone()
            logged = size(log_of(file))
            if size(file) >= pages * page_size:
                return False
            # The missing pages may all be in the log. Only reading every page can tell.
            return not logged or reader.execute("PRAGMA quick_check(1)").fetchone() != ("ok",)
    except sqlite3.OperationalError:
        return False  # it is locked or unreadable, which the real connection will report
    except sqlite3.DatabaseError:
        return True
