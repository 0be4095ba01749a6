"""Run the labs' fits in the background, so that no request waits, and keep the results."""

import logging
import time
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from threading import Lock
from typing import Any, Generic, TypeVar

from app.web.background import Background

Result = TypeVar("Result")


@dataclass(frozen=True)
class JobStatus(Generic[Result]):
    """A job that has no result and has not failed is waiting or running."""

    result: Result | None = None
    failed: bool = False


RETRY_AFTER = 5.0  # seconds

Job = tuple[Callable[..., Any], tuple[Hashable, ...]]


class Jobs:
    """A job's arguments come from lists of choices, so there are few jobs and all are kept."""

    def __init__(self) -> None:
        self.finished = 0  # how many jobs have ended so far, well or badly
        self._background = Background()
        self._statuses: dict[Job, JobStatus[Any]] = {}
        self._retry_at: dict[Job, float] = {}
        self._lock, self._is_closed = Lock(), False
        self._queue = ThreadPoolExecutor(max_workers=1)

    def run(self, function: Callable[..., Result], *arguments: Hashable) -> JobStatus[Result]:
        """Start the call, unless it has been started, and say how it stands."""
        job = (function, arguments)
        with self._lock:
            status = self._statuses.get(job)
            if status is None or (status.failed and time.monotonic() >= self._retry_at[job]):
                status = self._statuses[job] = JobStatus()
                self._queue.submit(self._wait_for, job)
            return status

    def _wait_for(self, job: Job) -> None:
        function, arguments = job
        try:
            self._statuses[job] = JobStatus(self._background.call(function, *arguments))
        except Exception as error:
            # When Python ends, an executor refuses work with a plain RuntimeError.
            if self._is_closed or "cannot schedule new futures" in str(error):
                return
            logging.exception("The job %s failed", job)
            self._retry_at[job] = time.monotonic() + RETRY_AFTER
            self._statuses[job] = JobStatus(failed=True)
        self.finished += 1

    def close(self) -> None:
        """Drop the jobs that are waiting, and the one that is running."""
        self._is_closed = True
        self._queue.shutdown(wait=False, cancel_futures=True)
        self._background.close()
