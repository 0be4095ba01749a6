"""Start a server on a free loopback port, and stop it again."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.request import urlopen

import psutil

HERE = Path(__file__).resolve().parent


class Running(NamedTuple):
    port: int
    process: psutil.Process
    launch_seconds: float  # until its first page was served

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def tree(self) -> list[psutil.Process]:
        return [self.process, *self.process.children(recursive=True)]


def workshop(data_dir: str | Path, workers: int | None = None) -> list[str]:
    options = [f"--workers={workers}"] if workers else []
    return ["app", "serve", "--port", "{port}", "--data-dir", str(data_dir), *options]


@contextmanager
def serve(module: list[str], database_url: str = "") -> Iterator[Running]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-m", *(word.replace("{port}", str(port)) for word in module)]
    url, started = f"http://127.0.0.1:{port}", time.monotonic()
    env = {**os.environ, "DATABASE_URL": database_url, "BASERATE_PASSWORD": ""}
    quiet = {
        "stdout": subprocess.DEVNULL,
        "stderr": None if module[0] == "app" else subprocess.DEVNULL,
    }
    with subprocess.Popen(command, cwd=HERE / "peers", env=env, **quiet) as server:
        try:
            while not _answers(url):
                if server.poll() is not None or time.monotonic() > started + 60:
                    raise SystemExit(f"This did not start: {' '.join(command)}")
                time.sleep(0.01)
            yield Running(port, psutil.Process(server.pid), time.monotonic() - started)
        finally:
            server.terminate()


def _answers(url: str) -> bool:
    try:
        with urlopen(url, timeout=30):
            return True
    except OSError:
        return False
