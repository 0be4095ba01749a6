"""Run the application under Granian."""

import errno
import gc
import logging
import multiprocessing
import os
import signal
import socket
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache, partial
from multiprocessing.util import Finalize
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from urllib.parse import urlsplit
from wsgiref.types import WSGIEnvironment

import click
import psutil
from flask import Flask
from granian import Granian
from granian.constants import HTTPModes, Interfaces, RuntimeModes
from granian.http import HTTP1Settings
from granian.log import LogLevels

from app import network
from app.config import Settings
from app.factory import build, start_upkeep
from app.server import limits
from app.server.asgi import ThreadsFor, WholeRequests
from app.server.warm_up import warm_up
from app.web.background import ALLOCATIONS_PER_COLLECTION, exit_with
from app.web.request_body import is_large_upload

WORKER_STOP_TIMEOUT = 2  # seconds, after which a worker is killed
MOST_USUAL_WORKERS = 4  # enough for the largest class, and each takes memory
THREADS = 16
# Seconds. A request lets go of Python's lock many times, and a slow one may then keep it this long.
SWITCH_INTERVAL = 0.0005


class CannotListen(Exception):
    pass


def usual_workers() -> int:
    """Connections are dealt out unevenly, so a spare worker lets the system balance the cores."""
    if sys.platform == "win32":  # Granian allows no more there
        return 1
    process = psutil.Process()
    cores = len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else os.cpu_count()
    return min((cores or 1) + 1, MOST_USUAL_WORKERS)


def reserve(host: str, port: int) -> socket.socket:
    """Check that the port is free, and keep other servers of ours from it while the socket is open.

    Granian would share its port with any of them, so the UDP port of that number is the lock.
    """
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        with socket.create_server(address, family=family) as trial:
            lock = socket.socket(family, socket.SOCK_DGRAM)
            lock.bind(trial.getsockname())
    except (OSError, UnicodeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise CannotListen(f"Port {port} is in use. Choose another with --port.") from error
        raise CannotListen(f"Cannot listen on {host}, port {port}: {error}") from error
    return lock


def run(settings: Settings, secret_key: str, workers: int) -> None:
    allowed = limits.claim()
    if allowed.warning:
        click.echo(allowed.warning, err=True)
    server = Granian(
        "app",
        settings.listening,
        settings.port,
        interface=Interfaces.ASGINL,
        http=HTTPModes.http1,
        http1_settings=HTTP1Settings(
            header_read_timeout=round(allowed.header_timeout * 1000), keep_alive=allowed.keep_alive
        ),
        websockets=False,
        runtime_mode=RuntimeModes.st,  # fewer threads to wake for each request
        workers=workers,
        backlog=limits.CONNECTIONS,
        backpressure=allowed.connections,
        respawn_failed_workers=True,
        workers_kill_timeout=WORKER_STOP_TIMEOUT,
        log_level=LogLevels.error,
    )
    if sys.platform != "win32":  # Granian would restart its workers when the terminal is closed
        server.on_startup(partial(signal.signal, signal.SIGHUP, signal.getsignal(signal.SIGHUP)))
    server.on_startup(Thread(target=_announce, args=(settings,), daemon=True).start)
    with TemporaryDirectory(prefix="baserate-", ignore_cleanup_errors=True) as fits:
        settings = replace(settings, fits_dir=Path(fits))
        if multiprocessing.get_start_method() == "fork":
            application(settings, secret_key)
        load = partial(_worker, settings, secret_key, allowed.body_timeout)
        server.serve(target_loader=load, wrap_loader=False)


def _own_address(settings: Settings) -> str:
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.listening, settings.listening)


def _announce(settings: Settings) -> None:
    """The address is printed only when it works, because a program may be waiting to open it."""
    address = _own_address(settings)
    while True:
        time.sleep(0.02)
        with socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET) as probe:
            if not probe.connect_ex((address, settings.port)):
                return click.echo(banner(settings))


def banner(settings: Settings) -> str:
    here, port = _own_address(settings), settings.port
    others = [network.http_url(address, port) for address in network.reachable(settings.listening)]
    if urls := [settings.public_url] if settings.public_url else others:
        students = "Students join at " + " or ".join(f"{url}/join" for url in urls)
    elif here == settings.listening:
        students = "Only this machine can reach it. To let a class in, add --host 0.0.0.0."
    else:
        students = "This machine is on no network, so only it can reach the server."
    data = "PostgreSQL, at DATABASE_URL" if settings.database_url else settings.data_dir
    return f"Base Rate Workshop is at {network.http_url(here, port)}/\n{students}\nData: {data}"


@cache
def application(settings: Settings, secret_key: str) -> Flask:
    """Workers that are forked share it, so it must not yet have a connection or a thread."""
    gc.set_threshold(ALLOCATIONS_PER_COLLECTION)
    app = build(settings, secret_key)
    warm_up(app)
    gc.freeze()  # a collection would scan all this in a request, and make each worker copy it
    return app


def _worker(settings: Settings, secret_key: str, body_timeout: float) -> Callable[..., object]:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    if parent := multiprocessing.parent_process():
        exit_with(parent.pid or 0)  # a worker that outlived a killed server would keep its port
    app = application(settings, secret_key)
    start_upkeep(app)
    # A worker runs no atexit handlers, and would wait for its background until it was killed.
    for name in ("jobs", "background"):
        Finalize(None, app.extensions[name].close, exitpriority=100)
    sys.setswitchinterval(SWITCH_INTERVAL)
    return WholeRequests(app, _thread_pools(settings), body_timeout)


def _thread_pools(settings: Settings) -> ThreadsFor:
    """Most requests are short and take turns, because switching between busy threads wastes time.

    Those that can be slow have threads of their own, so that none holds up a student.
    """
    quick = ThreadPoolExecutor(THREADS) if settings.database_url else None
    uploads, estimates, staff = map(ThreadPoolExecutor, (2, 1, THREADS))
    prefix = urlsplit(settings.public_url).path

    def threads_for(environ: WSGIEnvironment) -> ThreadPoolExecutor | None:
        path = environ["PATH_INFO"].removeprefix(prefix)
        if path.startswith(("/estimate", "/api/estimate", "/embed/estimate")):
            return uploads if is_large_upload(environ) else estimates
        is_poll = "stamp=" in environ["QUERY_STRING"] and not path.endswith("/grades")
        return staff if path.startswith(("/teach", "/lti", "/health")) and not is_poll else quick

    return threads_for
