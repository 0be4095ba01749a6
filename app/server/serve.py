"""Run the application under Granian."""

import errno
import gc
import logging
import multiprocessing
import os
import socket
from functools import partial
from multiprocessing.util import Finalize
from threading import Thread
from wsgiref.types import WSGIApplication

import click
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels
from granian.server import Server

from app import network
from app.config import Settings

THREADS = 16
WORKER_STOP_TIMEOUT = 2  # seconds, after which a worker is killed
CONNECTIONS = 8192  # a browser keeps up to six open


class CannotListen(Exception):
    pass


def find_address(host: str, port: int) -> tuple[str, int]:
    """The address and port to serve on. Granian would silently share a port that is in use."""
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        with socket.create_server(address, family=family) as probe:
            return probe.getsockname()[0], probe.getsockname()[1]
    except (OSError, UnicodeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise CannotListen(f"Port {port} is in use. Choose another with --port.") from error
        raise CannotListen(f"Cannot listen on {host}, port {port}: {error}") from error


def run(settings: Settings, workers: int) -> None:
    server = Server(
        "app",
        address=settings.listening,
        port=settings.port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        workers=workers,
        blocking_threads=THREADS,
        backlog=CONNECTIONS,
        workers_kill_timeout=WORKER_STOP_TIMEOUT,
        log_level=LogLevels.error,
    )
    server.on_startup(partial(click.echo, banner(settings)))
    server.serve(target_loader=partial(_worker, settings), wrap_loader=False)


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


def _worker(settings: Settings) -> WSGIApplication:
    # Imported here, so that the parent process stays small.
    from app.server.application import build
    from app.server.middleware import SerializeRequests

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    Thread(target=_exit_with_parent, daemon=True).start()
    app = build(settings)
    # A worker runs no atexit handlers, and would wait for the fitting process until it was killed.
    Finalize(None, app.extensions["jobs"].close, exitpriority=100)
    gc.freeze()  # start-up objects are never garbage, and scanning them pauses every request
    if settings.database_url:  # threads that wait for PostgreSQL should overlap
        return app
    return SerializeRequests(app, app.config["MAX_CONTENT_LENGTH"])


def _exit_with_parent() -> None:
    """A worker that outlived a killed server would keep its port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
