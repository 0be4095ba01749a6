"""The memory and the processor time that a server takes."""

import time
from collections import Counter
from contextlib import suppress
from threading import Event, Thread

import psutil

from bench.servers import Running

EVERY = 3  # seconds, as reading a process's shared pages takes a while


class Usage:
    """It watches for the length of a `with` block."""

    def __init__(self, server: Running) -> None:
        self._server, self._stop = server, Event()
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
            for process in self._server.tree():
                with suppress(psutil.Error):
                    command = " ".join(process.cmdline())
                    is_background = "loky" in command or "resource_tracker" in command
                    now["background_mb" if is_background else "server_mb"] += _megabytes(process)
                    now["background_processes"] += "popen_loky" in command
            self._peaks |= now

    @property
    def peaks(self) -> dict[str, int]:
        return {name: round(peak) for name, peak in self._peaks.items()}

    def seconds(self) -> tuple[float, float, float]:
        """The clock, and the processor time of the server and of this process."""
        server = 0.0
        for process in self._server.tree():
            with suppress(psutil.Error):
                server += sum(process.cpu_times()[:2])
        return time.monotonic(), server, time.process_time()


def _megabytes(process: psutil.Process) -> float:
    """On Linux, a page that processes share is counted once in all."""
    return (process.memory_full_info().pss if psutil.LINUX else process.memory_info().rss) / 1e6
