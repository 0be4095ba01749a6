"""Spread a long run of transactions out, so that students' edits get the lock in between."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

PAUSE = 3  # times as long as the work before it

Item = TypeVar("Item")


def with_pauses(items: Iterable[Item]) -> Iterator[Item]:
    """The caller runs a transaction for each item."""
    worked = 0.0
    for item in items:
        time.sleep(PAUSE * worked)
        started = time.thread_time()  # a wait for the lock is not work
        yield item
        worked = time.thread_time() - started
