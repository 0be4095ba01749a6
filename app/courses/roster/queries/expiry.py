"""Delete each upload that nobody has confirmed or discarded, because it may hold other grades."""

import time
from contextlib import suppress
from threading import Event, Lock, Thread

from sqlalchemy import exists, select

from app.db.database import Database, Unavailable
from app.db.schema import uploads

UPLOAD_SECONDS = 3600  # the review page says “an hour”
POLL_SECONDS = 60


class UploadExpiry:
    """Each worker has one. It has no thread until there is an upload."""

    def __init__(self, db: Database) -> None:
        self.db = db
        self._thread: Thread | None = None
        self._starting, self._stopped = Lock(), Event()

    def start_if_needed(self) -> None:
        with suppress(Unavailable), self.db.read() as connection:
            if not connection.scalar(select(uploads.c.id).limit(1)):
                return
        self.start()

    def start(self) -> None:
        with self._starting:
            if not (self._thread and self._thread.is_alive()):
                self._thread = Thread(target=self._run, name="uploads", daemon=True)
                self._thread.start()

    def close(self) -> None:
        self._stopped.set()
        if self._thread:
            self._thread.join()

    def _run(self) -> None:
        while not self._stopped.wait(POLL_SECONDS):
            with suppress(Unavailable):
                self._delete_old()

    def _delete_old(self) -> None:
        is_old = uploads.c.at < time.time() - UPLOAD_SECONDS
        with self.db.read() as connection:
            if not connection.scalar(select(exists().where(is_old))):
                return
        with self.db.write() as connection:
            connection.execute(uploads.delete().where(is_old))
        self.db.truncate_log()
