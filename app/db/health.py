"""Share one slow check among all who ask, so that asking often costs nothing."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Lock, Thread
from time import monotonic

from app.db.errors import Unavailable

MAX_AGE = 1.0  # seconds for which a result is used again
TIMEOUT = 2.0  # seconds


class HealthCheck:
    def __init__(self, probe: Callable[[], None]) -> None:
        self._probe, self._lock = probe, Lock()
        self._problem: Future[str] | None = None
        self._deadline = self._expires = 0.0

    def run(self) -> None:
        """Raise Unavailable if the probe fails or is late."""
        with self._lock:
            if not self._problem or (self._problem.done() and monotonic() >= self._expires):
                self._problem, self._deadline = Future(), monotonic() + TIMEOUT
                Thread(target=self._find_problem, args=(self._problem,), daemon=True).start()
            pending, deadline = self._problem, self._deadline
        try:
            problem = pending.result(max(0, deadline - monotonic()))
        except TimeoutError:
            problem = "the database did not answer in time"
        if problem:
            raise Unavailable(problem)

    def _find_problem(self, result: Future[str]) -> None:
        problem = ""
        try:
            self._probe()
        except Exception as error:
            problem = str(error) or repr(error)
        self._expires = monotonic() + MAX_AGE
        result.set_result(problem)
