"""The memory and the processor time that a server takes."""

import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from threading import Event, Thread

import psutil

from bench.servers import Running

EVERY = 3  # seconds, as reading a process's shared pages takes a while


class Usage:
    """It watches for the length of a `with` block."""

    def __init__(self, servers: Sequence[Running]) -> None:
        self._servers, self._stop = servers, Event()
        self._peaks: Counter[str] = Counter()
        self._thread = Thread(target=self._watch)

    def __enter__(self) -> "Usage":
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        self._thread.join()

    def _watch(self) -> None:
        while not self._stop.wait(EVERY):
            now: Counter[str] = Counter()
            for process in self._processes():
                with suppress(psutil.Error):
                    command = " ".join(process.cmdline())
                    is_background = "loky" in command or "resource_tracker" in command
                    now["background_mb" if is_background else "server_mb"] += _megabytes(process)
                    now["background_processes"] += "popen_loky" in command
            self._peaks |= now

    @property
    def peaks(self) -> dict[str, int]:
        return {name: round(peak) for name, peak in self._peaks.items()}

    def _processes(self) -> list[psutil.Process]:
        return [process for server in self._servers for process in server.tree()]

    def seconds(self) -> Counter[str]:
        """The processor time of the servers, of any PostgreSQL on this machine, and of the load."""
        database = [it for it in psutil.process_iter(["name"]) if it.info["name"] == "postgres"]
        used = Counter(load=time.process_time())
        for name, processes in (("server", self._processes()), ("database", database)):
            for process in processes:
                with suppress(psutil.Error):
                    used[name] += sum(process.cpu_times()[:4])  # with children that have ended
        return used


def _megabytes(process: psutil.Process) -> float:
    """On Linux, a page that processes share is counted once in all."""
    return (process.memory_full_info().pss if psutil.LINUX else process.memory_info().rss) / 1e6
