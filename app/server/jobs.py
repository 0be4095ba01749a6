"""Hand fits to one subprocess, started on demand, and keep what it returns."""

import json
import logging
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Lock, Thread, Timer
from typing import Any, NamedTuple

Job = tuple[str | int | bool, ...]
COMMAND = (sys.executable, "-m", "app.server.fitter")
TIME_LIMIT = 120.0  # seconds for one fit
RETRY_AFTER = 5.0


class Fit(NamedTuple):
    result: Any = None
    failed_at: float = 0

    @property
    def busy(self) -> bool:
        return self.result is None and not self.failed_at


class Fitter:
    """Jobs are made from chosen settings, so there are only so many and all can be kept."""

    def __init__(self) -> None:
        self.finished = 0
        self._fits: dict[Job, Fit] = {}
        self._waiting: SimpleQueue[Job] = SimpleQueue()
        self._lock = Lock()
        self._process: subprocess.Popen[str] | None = None

    def fit(self, job: Job) -> Fit:
        """The fit as it stands. Never waits."""
        with self._lock:
            if not self._fits:
                Thread(target=self._work, daemon=True).start()
            known = self._fits.get(job)
            if known is None or 0 < known.failed_at < time.time() - RETRY_AFTER:
                self._fits[job] = Fit()
                self._waiting.put(job)
            return self._fits[job]

    def _work(self) -> None:
        while job := self._waiting.get():
            try:
                self._fits[job] = Fit(self._run(job))
            except (OSError, ValueError):
                logging.exception("The fit %s failed", job)
                self._stop()
                self._fits[job] = Fit(failed_at=time.time())
            self.finished += 1
        self._stop()

    def _run(self, job: Job) -> Any:
        process = self._process = self._process or _start()
        assert process.stdout
        limit = Timer(TIME_LIMIT, process.kill)
        limit.daemon = True
        limit.start()
        try:
            print(json.dumps(job), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())
        finally:
            limit.cancel()

    def _stop(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            with suppress(OSError):
                process.communicate()

    def close(self) -> None:
        self._waiting.put(())


def _start() -> "subprocess.Popen[str]":
    one_core = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
    return subprocess.Popen(
        COMMAND,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        cwd=Path(__file__).parents[2],
        env={**os.environ, **one_core},
    )
