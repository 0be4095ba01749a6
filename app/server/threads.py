"""Run a worker's requests in turn on one thread, and start another while that one is slow.

Python runs one thread at a time anyway, and switching between busy threads wastes time. But with
only one thread, a slow request or a locked database would stall every student.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from queue import SimpleQueue
from threading import Semaphore, Thread
from time import monotonic
from typing import Any, Protocol, TypeVar

THREADS = 32
MAX_WAIT = 0.04  # seconds that one request may run before the others stop waiting for it

Result = TypeVar("Result")


class Threads(Protocol):
    def run(self, call: Callable[[], Result]) -> asyncio.Future[Result]:
        """It must be called on the event loop."""


class ThreadPool:
    """For requests that spend their time waiting, and so should overlap."""

    def __init__(self, size: int) -> None:
        self._pool = ThreadPoolExecutor(size)

    def run(self, call: Callable[[], Result]) -> asyncio.Future[Result]:
        return asyncio.get_running_loop().run_in_executor(self._pool, call)


@dataclass
class _Runner:
    slow_at: float = inf  # while it is running a request
    is_replaced: bool = False


class OneAtATime:
    def __init__(self, max_wait: float = MAX_WAIT) -> None:
        self._max_wait = max_wait
        self._waiting: SimpleQueue[tuple[asyncio.Future[Any], Callable[[], Any]]] = SimpleQueue()
        self._places, self._is_watching = Semaphore(THREADS), False
        self._runner = _Runner()
        self._replace_runner()

    def run(self, call: Callable[[], Result]) -> asyncio.Future[Result]:
        future = asyncio.get_running_loop().create_future()
        self._waiting.put((future, call))
        if not self._is_watching:
            self._check_later()
        return future

    def _check_later(self) -> None:
        self._is_watching = True
        asyncio.get_running_loop().call_later(self._max_wait / 2, self._check)

    def _check(self) -> None:
        self._is_watching = False
        if not self._waiting.empty():
            if monotonic() >= self._runner.slow_at:
                self._replace_runner()
            self._check_later()

    def _replace_runner(self) -> None:
        if self._places.acquire(blocking=False):
            self._runner.is_replaced = True
            self._runner = _Runner()
            Thread(target=self._run_requests, args=(self._runner,), daemon=True).start()

    def _run_requests(self, runner: _Runner) -> None:
        while not runner.is_replaced:
            future, call = self._waiting.get()
            runner.slow_at = monotonic() + self._max_wait
            outcome: tuple[Callable[[Any], None], object]
            try:
                outcome = future.set_result, call()
            except Exception as error:
                outcome = future.set_exception, error
            runner.slow_at = inf
            with suppress(RuntimeError):  # the loop has closed
                future.get_loop().call_soon_threadsafe(_settle, future, *outcome)
        self._places.release()


def _settle(future: asyncio.Future[Any], set_outcome: Callable[[Any], None], value: object) -> None:
    if not future.cancelled():
        set_outcome(value)
