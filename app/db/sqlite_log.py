"""Empty SQLite's write-ahead log, as soon as no reader needs it."""

import sqlite3
from contextlib import closing
from pathlib import Path
from threading import Event, Lock, Thread

from app.db.errors import Unavailable
from app.db.sqlite_file import log_of, size

BUSY_TIMEOUT = 0.01  # seconds, kept short because writers wait for as long as an attempt does
RETRY_INTERVAL = 0.25  # seconds


class LogTruncator:
    def __init__(self, file: Path) -> None:
        self.file = file
        self._lock, self._stopping = Lock(), Event()
        self._retrier: Thread | None = None
        self._fault = ""  # of the last attempt, unless it only met another connection

    def truncate(self) -> None:
        """Try now, and then in the background until it works."""
        with self._lock:
            if not self._attempt() and not self._retrier:
                self._retrier = Thread(target=self._retry, daemon=True)
                self._retrier.start()

    def wait(self, seconds: float) -> bool:
        """Whether the log was emptied within that time. A fault is raised, and not waited for."""
        self._raise_fault()
        if retrier := self._retrier:
            retrier.join(seconds)
        self._raise_fault()
        return self._retrier is None

    def _raise_fault(self) -> None:
        with self._lock:
            if self._fault:
                raise Unavailable(f"its log could not be emptied ({self._fault})")

    def stop(self) -> None:
        self._stopping.set()
        if retrier := self._retrier:
            retrier.join()
        self._stopping.clear()

    def _retry(self) -> None:
        while True:
            stopping = self._stopping.wait(RETRY_INTERVAL)
            with self._lock:
                if self._attempt() or stopping:
                    self._retrier = None
                    return

    def _attempt(self) -> bool:
        self._fault = ""
        if not size(log_of(self.file)) or not size(self.file):
            return True
        try:
            with closing(sqlite3.connect(self.file, timeout=BUSY_TIMEOUT)) as connection:
                busy, _, _ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        except sqlite3.Error as error:
            self._fault = "" if "is locked" in str(error) else str(error)
            return False
        return not busy
