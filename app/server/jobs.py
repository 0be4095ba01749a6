"""Run the labs' fits in one background process, which starts on demand, and keep the results."""

import faulthandler
import logging
import os
import signal
import time
from collections.abc import Callable, Hashable
from concurrent.futures import BrokenExecutor, Executor, Future
from functools import partial
from threading import Lock, Thread
from typing import Any, TypeVar

import psutil

from app.labs.common.jobs import JobStatus

TIME_LIMIT = 120.0  # seconds for one job
RETRY_AFTER = 5.0  # seconds

_ONE_CORE = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")

Result = TypeVar("Result")
Job = tuple[Callable[..., Any], tuple[Hashable, ...]]


class JobRunner:
    """A job's arguments come from lists of choices, so there are few jobs and all are kept."""

    def __init__(self) -> None:
        self.finished = 0
        self._statuses: dict[Job, JobStatus[Any]] = {}
        self._retry_at: dict[Job, float] = {}
        self._executor: Any = None
        self._lock = Lock()

    def run(self, function: Callable[..., Result], *arguments: Hashable) -> JobStatus[Result]:
        job = (function, arguments)
        with self._lock:
            status = self._statuses.get(job)
            if status is None or (status.failed and time.monotonic() >= self._retry_at[job]):
                self._statuses[job] = JobStatus()
                self._submit(job).add_done_callback(partial(self._finish, job))
            return self._statuses[job]

    def _submit(self, job: Job) -> Future[Any]:
        self._executor = self._executor or _new_executor()
        try:
            future: Future[Any] = self._executor.submit(_run_with_limit, TIME_LIMIT, job)
        except BrokenExecutor:  # its process has died
            self._executor = _new_executor()
            future = self._executor.submit(_run_with_limit, TIME_LIMIT, job)
        return future

    def _finish(self, job: Job, future: Future[Any]) -> None:
        # No lock is taken here: the executor holds one of its own while it calls this.
        if error := future.exception():
            logging.error("The job %s failed", job, exc_info=error)
            self._retry_at[job] = time.monotonic() + RETRY_AFTER
            self._statuses[job] = JobStatus(failed=True)
        else:
            self._statuses[job] = JobStatus(future.result())
        self.finished += 1

    def close(self) -> None:
        if self._executor:
            self._executor.shutdown(kill_workers=True)


def _new_executor() -> Executor:
    # The standard library's executor would run the host program's main module again.
    from loky import ProcessPoolExecutor

    executor: Executor = ProcessPoolExecutor(
        max_workers=1, initializer=_prepare_process, initargs=(os.getpid(),), env=_ONE_CORE
    )
    return executor


def _prepare_process(server_pid: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server to handle
    psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 19))
    Thread(target=_exit_with_server, args=(server_pid,), daemon=True).start()


def _exit_with_server(server_pid: int) -> None:
    """A server that is killed has no chance to shut its executor down."""
    try:
        psutil.Process(server_pid).wait()
    finally:
        os._exit(0)


def _run_with_limit(seconds: float, job: Job) -> object:
    """Past the limit, the process logs where it is stuck and exits, even from inside C code."""
    function, arguments = job
    faulthandler.dump_traceback_later(seconds, exit=True)
    try:
        return function(*arguments)
    finally:
        faulthandler.cancel_dump_traceback_later()
