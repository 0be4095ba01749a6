"""A process of low priority for slow work. It starts on demand, and runs one call at a time."""

import faulthandler
import os
import signal
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError, Future
from contextlib import suppress
from threading import Lock, Thread
from typing import Any, Protocol, TypeVar

import psutil

TIME_LIMIT = 120.0  # seconds for one call

_ONE_CORE = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")

Result = TypeVar("Result")


class Background(Protocol):
    def call(self, function: Callable[..., Result], *arguments: object) -> Result:
        """Wait for the result. Raises CancelledError if the server is stopping."""

    def close(self) -> None: ...


class BackgroundProcess:
    def __init__(self) -> None:
        # Calls wait here, and not in the process's own queue, whose calls all fail if it dies.
        self._turn = Lock()
        self._lock = Lock()
        self._closed = False
        self._process: Any = None

    def call(self, function: Callable[..., Result], *arguments: object) -> Result:
        from loky.process_executor import ShutdownExecutorError

        with self._turn:
            try:
                return self._submit(function, arguments).result()
            except ShutdownExecutorError as error:
                raise CancelledError from error
            except BrokenExecutor:
                self._process = None
                raise

    def _submit(
        self, function: Callable[..., Result], arguments: tuple[object, ...]
    ) -> Future[Result]:
        # The standard library's process pool would run the host program's main module again.
        from loky import ProcessPoolExecutor

        with self._lock:
            if self._closed:
                raise CancelledError
            if self._process is None:
                self._process = ProcessPoolExecutor(
                    1, initializer=_prepare_process, initargs=(os.getpid(),), env=_ONE_CORE
                )
            future: Future[Result] = self._process.submit(
                _run_with_limit, TIME_LIMIT, function, arguments
            )
        return future

    def close(self) -> None:
        """Kill the call that is running, and refuse those that are waiting."""
        with self._lock:
            self._closed = True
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


def _run_with_limit(
    seconds: float, function: Callable[..., Result], arguments: tuple[object, ...]
) -> Result:
    """Past the limit, the process logs where it is stuck and exits, even from inside C code."""
    faulthandler.dump_traceback_later(seconds, exit=True)
    try:
        return function(*arguments)
    finally:
        faulthandler.cancel_dump_traceback_later()
