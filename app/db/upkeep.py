"""Work on the database that goes on between requests."""

import logging
from abc import ABC, abstractmethod
from threading import Event, Lock, Thread

from app.db.database import Database, Unavailable

log = logging.getLogger(__name__)


class Upkeep(ABC):
    """It has no thread until it is started, and then does its work every few seconds."""

    seconds: float

    def __init__(self, db: Database) -> None:
        self.db = db
        self._thread: Thread | None = None
        self._starting, self._stopped = Lock(), Event()

    @abstractmethod
    def work(self) -> None: ...

    def start(self) -> None:
        with self._starting:
            if not (self._thread and self._thread.is_alive()):
                self._thread = Thread(target=self._run, name=type(self).__name__, daemon=True)
                self._thread.start()

    def close(self) -> None:
        self._stopped.set()
        if self._thread:
            self._thread.join()

    def _run(self) -> None:
        while not self._stopped.wait(self.seconds):
            try:
                self.work()
            except Unavailable:
                continue  # requests report that, and the work waits
            except Exception:
                log.exception("%s failed.", type(self).__name__)
