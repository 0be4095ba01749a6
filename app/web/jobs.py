"""Run the labs' fits in the background, so that no request waits, and keep the results."""

import logging
import time
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from threading import Lock
from typing import Any, Generic, TypeVar

from filelock import FileLock

from app.web.background import Background

Result = TypeVar("Result")


@dataclass(frozen=True)
class JobStatus(Generic[Result]):
    """A job that has no result and has not failed is waiting or running."""

    result: Result | None = None
    failed: bool = False


RETRY_AFTER = 5.0  # seconds

Job = tuple[Callable[..., Any], tuple[Hashable, ...]]


def _call(function: Callable[..., Result], arguments: tuple[Hashable, ...]) -> Result:
    return function(*arguments)


class Jobs:
    """A job's arguments come from lists of choices, so there are few jobs and all are kept.

    Workers share results through the folder. Otherwise a fit that one has shown could go back to
    "fitting" at the next edit.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder
        self.finished = 0  # how many jobs have ended so far, well or badly
        self._background = Background()
        self._statuses: dict[Job, JobStatus[Any]] = {}
        self._retry_at: dict[Job, float] = {}
        self._lock, self._is_closed = Lock(), False
        self._queue = ThreadPoolExecutor(max_workers=1)

    @cached_property
    def _shared(self) -> Any:
        from joblib import Memory  # it loads NumPy

        return Memory(self._folder, verbose=0).cache(_call)

    def run(self, function: Callable[..., Result], *arguments: Hashable) -> JobStatus[Result]:
        """Start the call, unless it has been started, and say how it stands."""
        job = (function, arguments)
        if self._statuses.get(job, JobStatus()).result is None and self._is_shared(job):
            self._statuses[job] = JobStatus(self._shared(*job))
        with self._lock:
            status = self._statuses.get(job)
            if status is None or (status.failed and time.monotonic() >= self._retry_at[job]):
                status = self._statuses[job] = JobStatus()
                self._queue.submit(self._wait_for, job)
            return status

    def _is_shared(self, job: Job) -> bool:
        return bool(self._folder and self._shared.check_call_in_cache(*job))

    def _result(self, job: Job) -> Any:
        """Workers take turns, so that no fit is made twice and at most one core is taken."""
        with FileLock(self._folder / "lock") if self._folder else nullcontext():
            if self._is_shared(job):
                return self._shared(*job)
            return self._background.call(self._shared, *job)

    def _wait_for(self, job: Job) -> None:
        try:
            self._statuses[job] = JobStatus(self._result(job))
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
