"""Run the labs' fits in one background process, which starts on demand, and keep the results."""

import faulthandler
import logging
import os
import signal
import time
from collections.abc import Callable, Hashable
from concurrent.futures import BrokenExecutor, CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress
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
        self._lock = Lock()
        self._closed = False
        # Jobs wait here, and not in the process's own queue, whose jobs all fail if it dies.
        self._queue = ThreadPoolExecutor(max_workers=1)
        self._process: Any = None

    def run(self, function: Callable[..., Result], *arguments: Hashable) -> JobStatus[Result]:
        job = (function, arguments)
        with self._lock:
            status = self._statuses.get(job)
            if status is None or (status.failed and time.monotonic() >= self._retry_at[job]):
                status = self._statuses[job] = JobStatus()
                self._queue.submit(self._run_in_process, job)
            return status

    def _run_in_process(self, job: Job) -> None:
        from loky.process_executor import ShutdownExecutorError

        try:
            self._statuses[job] = JobStatus(self._submit(job).result())
        except (CancelledError, ShutdownExecutorError):
            return  # the server is stopping
        except Exception as error:
            logging.exception("The job %s failed", job)
            if isinstance(error, BrokenExecutor):
                self._process = None
            self._retry_at[job] = time.monotonic() + RETRY_AFTER
            self._statuses[job] = JobStatus(failed=True)
        self.finished += 1

    def _submit(self, job: Job) -> Future[Any]:
        # The standard library's process pool would run the host program's main module again.
        from loky import ProcessPoolExecutor

        with self._lock:
            if self._closed:
                raise CancelledError
            if self._process is None:
                self._process = ProcessPoolExecutor(
                    1, initializer=_prepare_process, initargs=(os.getpid(),), env=_ONE_CORE
                )
            future: Future[Any] = self._process.submit(_run_with_limit, TIME_LIMIT, job)
        return future

    def close(self) -> None:
        """Drop the jobs that are waiting, and kill the one that is running."""
        with self._lock:
            self._closed = True
            self._queue.shutdown(wait=False, cancel_futures=True)
            if self._process:
                self._process.shutdown(kill_workers=True)


def _prepare_process(server_pid: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server to handle
    psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 19))
    Thread(target=_exit_with_server, args=(server_pid,), daemon=True).start()


def _exit_with_server(server_pid: int) -> None:
    """A server that is killed has no chance to shut its executor down."""
    with suppress(psutil.NoSuchProcess):
        server = psutil.Process(server_pid)
        while server.is_running() and server.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.2)
    os._exit(0)


def _run_with_limit(seconds: float, job: Job) -> object:
    """Past the limit, the process logs where it is stuck and exits, even from inside C code."""
    function, arguments = job
    faulthandler.dump_traceback_later(seconds, exit=True)
    try:
        return function(*arguments)
    finally:
        faulthandler.cancel_dump_traceback_later()
