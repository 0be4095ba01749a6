"""Run a worker's requests in turn on one thread, and on more threads while that one is slow.

Python runs one thread at a time anyway, and switching between busy threads wastes time. But with
only one thread, a slow request or a locked database would stall every student.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import partial
from math import inf
from time import monotonic
from typing import Any, TypeVar

THREADS = 16
MAX_WAIT = 0.25  # seconds that one request may run before the others stop waiting for it
CHECK_INTERVAL = 0.05  # seconds

Result = TypeVar("Result")
Request = tuple[Future[Any], Callable[[], Any]]


class SerialExecutor(Executor):
    """`submit` must be called on the event loop, which watches for a slow request."""

    def __init__(self) -> None:
        self._usual, self._spare = ThreadPoolExecutor(1), ThreadPoolExecutor(THREADS - 1)
        self._waiting: deque[Request] = deque()
        self._slow_at, self._watching = inf, False

    def submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        future: Future[Result] = Future()
        self._waiting.append((future, partial(fn, *args, **kwargs)))
        self._usual.submit(self._run_next)
        if not self._watching:
            self._check_later()
        return future

    def _check_later(self) -> None:
        self._watching = True
        asyncio.get_running_loop().call_later(CHECK_INTERVAL, self._check)

    def _check(self) -> None:
        self._watching = False
        if monotonic() >= self._slow_at:
            while request := self._take():
                self._spare.submit(_run, request)
        if self._waiting:
            self._check_later()

    def _run_next(self) -> None:
        if request := self._take():
            self._slow_at = monotonic() + MAX_WAIT
            _run(request)
            self._slow_at = inf

    def _take(self) -> Request | None:
        try:
            return self._waiting.popleft()
        except IndexError:
            return None


def _run(request: Request) -> None:
    future, call = request
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(call())
        except BaseException as error:
            future.set_exception(error)
