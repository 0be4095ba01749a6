"""Run the application under Granian."""

import errno
import gc
import logging
import multiprocessing
import os
import socket
import sys
from collections.abc import Callable, Mapping
from contextlib import ExitStack, closing
from functools import partial
from importlib import import_module
from multiprocessing.util import Finalize
from threading import Thread

import click
import psutil
from granian.constants import HTTPModes, Interfaces, RuntimeModes
from granian.http import HTTP1Settings
from granian.log import LogLevels

from app import network
from app.config import Settings
from app.server import limits
from app.server.background import Background
from app.server.sharing import SharedProcess
from app.server.supervisor import Supervisor
from app.server.threads import OneAtATime, ThreadPool
from app.views.http.background import Queue

WORKER_STOP_TIMEOUT = 2  # seconds, after which a worker is killed
MOST_USUAL_WORKERS = 4  # enough for the largest class, and each takes memory
ALLOCATIONS_PER_COLLECTION = 20_000  # Python's usual number has it collect in every request
POSTGRESQL_THREADS = 16
# Seconds. A request lets go of Python's lock many times, and a slow one may then keep it this long.
SWITCH_INTERVAL = 0.0005


class CannotListen(Exception):
    pass


def usual_workers() -> int:
    """One for each core that this process may use. Granian allows only one on Windows."""
    if sys.platform == "win32":
        return 1
    process = psutil.Process()
    cores = len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else os.cpu_count()
    return min(cores or 1, MOST_USUAL_WORKERS)


def listen(host: str, port: int) -> socket.socket:
    """Take the port. The socket stays open until the server ends, so no other can share it."""
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        both = address[0] == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server(
            address, family=family, backlog=limits.CONNECTIONS, dualstack_ipv6=both
        )
    except (OSError, UnicodeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise CannotListen(f"Port {port} is in use. Choose another with --port.") from error
        raise CannotListen(f"Cannot listen on {host}, port {port}: {error}") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(listener: socket.socket, settings: Settings, secret_key: str, workers: int) -> None:
    allowed = limits.claim()
    server = Supervisor(
        listener,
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
        workers_kill_timeout=WORKER_STOP_TIMEOUT,
        log_level=LogLevels.error,
    )
    server.on_startup(partial(click.echo, banner(settings)))
    if allowed.warning:
        server.on_startup(partial(click.echo, allowed.warning, err=True))
    _preload()
    with ExitStack() as stack:

        def shared(**options: bool) -> Background:
            return stack.enter_context(closing(SharedProcess(**options))).client()

        fitting, slow = shared(keeps_results=True), {queue: shared() for queue in Queue}
        load = partial(_worker, settings, secret_key, allowed.body_timeout, fitting, slow)
        server.serve(target_loader=load, wrap_loader=False)


def _preload() -> None:
    """Workers that are forked share the memory of whatever their parent has imported."""
    if multiprocessing.get_start_method() == "fork":
        import_module("app.server.asgi")
        gc.freeze()  # a collection would write to that memory, and so copy it


def banner(settings: Settings) -> str:
    port = settings.port
    here = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.listening, settings.listening)
    others = [network.http_url(address, port) for address in network.reachable(settings.listening)]
    if urls := [settings.public_url] if settings.public_url else others:
        students = "Students join at " + " or ".join(f"{url}/join" for url in urls)
    elif here == settings.listening:
        students = "Only this machine can reach it. To let a class in, add --host 0.0.0.0."
    else:
        students = "This machine is on no network, so only it can reach the server."
    data = "PostgreSQL, at DATABASE_URL" if settings.database_url else settings.data_dir
    return f"Base Rate Workshop is at {network.http_url(here, port)}/\n{students}\nData: {data}"


def _worker(
    settings: Settings,
    secret_key: str,
    body_timeout: float,
    fitting: Background,
    slow: Mapping[Queue, Background],
) -> Callable[..., object]:
    # Imported here, so that the other commands start quickly.
    from app.server.application import build, start_upkeep
    from app.server.asgi import WsgiAdapter
    from app.server.slow_requests import SlowRequests

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    Thread(target=_exit_with_parent, daemon=True).start()
    app = build(settings, secret_key, fitting)
    start_upkeep(app)
    # A worker runs no atexit handlers, and would wait for the background until it was killed.
    for each in (app.extensions["jobs"], *slow.values()):
        Finalize(None, each.close, exitpriority=100)
    gc.freeze()  # start-up objects are never garbage, and scanning them pauses every request
    gc.set_threshold(ALLOCATIONS_PER_COLLECTION)
    sys.setswitchinterval(SWITCH_INTERVAL)
    threads = ThreadPool(POSTGRESQL_THREADS) if settings.database_url else OneAtATime()
    return WsgiAdapter(app, threads, SlowRequests(slow, settings, secret_key), body_timeout)


def _exit_with_parent() -> None:
    """A worker that outlived a killed server would keep its port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
