"""A new worker for each case. It is forked, as the server's are, and counts its processor time."""

import multiprocessing
import os
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress
from io import BytesIO
from typing import NamedTuple

import psutil
from werkzeug.test import run_wsgi_app

from app.config import Settings
from app.factory import services
from bench.routes import parent

QUIET = 0.04  # seconds without work, after which nothing is left of a request


class Cost(NamedTuple):
    """Milliseconds, in the worker and in every process that it has started."""

    reply: float
    later: float = 0  # for what goes on after the reply, such as a fit


@contextmanager
def new_worker(settings: Settings) -> Iterator[ProcessPoolExecutor]:
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([parent.__name__, __name__])
    with ProcessPoolExecutor(1, context, _start, (settings,)) as worker:
        try:
            yield worker
        finally:
            worker.submit(_stop).result()


def _start(settings: Settings) -> None:
    parent.APP.extensions.update(services(settings))
    parent.APP.extensions["scores"].close()  # no request waits for it, and it would blur them all


def _stop() -> None:
    for name in ("jobs", "background", "db"):
        parent.APP.extensions[name].close()


def _elsewhere() -> float:
    seconds = sum(os.times()[2:4])  # of the processes that have ended
    for child in _children():
        with suppress(psutil.Error):
            seconds += sum(child.cpu_times()[:2])
    return seconds


def _children() -> list[psutil.Process]:
    return psutil.Process().children() if threading.active_count() > 1 else []


def answer(environ: dict, body: bytes) -> tuple[Cost, str, list[tuple[str, str]], bytes]:
    environ |= {"wsgi.input": BytesIO(body), "wsgi.errors": None}
    elsewhere, began = _elsewhere(), time.process_time()
    parts, status, headers = run_wsgi_app(parent.APP, environ, buffered=True)
    reply = time.process_time() - began + _elsewhere() - elsewhere
    return Cost(1000 * reply, 1000 * _left_to_do()), status, list(headers), b"".join(parts)


def _left_to_do() -> float:
    """Wait until the worker's threads and processes are quiet, and give the seconds they took."""
    own, elsewhere, pause = 0.0, _elsewhere(), QUIET / 10
    while threading.active_count() > 1:
        began = time.process_time()
        time.sleep(pause)
        own += (used := time.process_time() - began)
        if used < pause / 20 and all(it.status() != psutil.STATUS_RUNNING for it in _children()):
            break
        pause = QUIET
    return own + _elsewhere() - elsewhere
