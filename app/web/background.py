"""A process of low priority for slow work, which would hold Python's lock on a thread."""

import faulthandler
import gc
import os
import signal
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError, Future
from contextlib import suppress
from threading import Lock, Thread
from typing import Any, TypeVar

import psutil

from app.i18n import Language, language, using

TIME_LIMIT = 120.0  # seconds for one call
IDLE_LIMIT = 600  # seconds, after which the process ends and its memory is free
ALLOCATIONS_PER_COLLECTION = 20_000  # Python's usual number has it collect in every request
NICENESS = 10  # a tenth of a busy core. At 19, a fit there would outlast the time limit.

_ONE_CORE = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")

Result = TypeVar("Result")


class Background:
    """The process starts when it is needed, and runs one call at a time."""

    def __init__(self) -> None:
        # Calls wait here, and not in the executor's own queue, whose calls all fail if it dies.
        self._turn = Lock()
        self._lock = Lock()
        self._closed = False
        self._executor: Any = None

    def call(self, function: Callable[..., Result], *arguments: object) -> Result:
        """Wait for the result. The function must write nothing, because it may run twice."""
        with self._turn:
            if self._executor:
                with suppress(BrokenExecutor):  # it may have been killed since the last call
                    return self._submit(function, arguments).result()
            self._executor = None
            return self._submit(function, arguments).result()

    def _submit(
        self, function: Callable[..., Result], arguments: tuple[object, ...]
    ) -> Future[Result]:
        # The standard library's process pool would run the host program's main module again.
        from loky import ProcessPoolExecutor

        with self._lock:
            if self._closed:
                raise CancelledError
            self._executor = self._executor or ProcessPoolExecutor(
                1, timeout=IDLE_LIMIT, initializer=_prepare, initargs=(os.getpid(),), env=_ONE_CORE
            )
            future: Future[Result] = self._executor.submit(
                _run, TIME_LIMIT, language.get(), function, arguments
            )
        return future

    def close(self) -> None:
        """Kill the call that is running, and refuse those that are waiting."""
        with self._lock:
            self._closed = True
            if self._executor:
                self._executor.shutdown(kill_workers=True)


def _prepare(worker_pid: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server to handle
    psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", NICENESS))
    gc.set_threshold(ALLOCATIONS_PER_COLLECTION)
    exit_with(worker_pid)


def exit_with(parent_pid: int) -> None:
    """End this process when its parent ends. A parent that is killed cannot stop it."""

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            parent = psutil.Process(parent_pid)
            while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.2)
        os._exit(0)

    Thread(target=watch, daemon=True).start()


def _run(
    seconds: float, wanted: Language, function: Callable[..., Result], arguments: tuple[object, ...]
) -> Result:
    """Past the limit, the process logs where it is stuck and exits, even from inside C code."""
    faulthandler.dump_traceback_later(seconds, exit=True)
    try:
        with using(wanted):
            return function(*arguments)
    finally:
        faulthandler.cancel_dump_traceback_later()
