"""Put a class on a real server with Locust, watch its memory, and check what it stored."""

import json
import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from app.labs import LABS
from bench.servers import HERE, Running, serve, workshop

JOINING_SECONDS = 20


def measure(students: int, workers: int, seconds: int, labs: bool) -> dict[str, object]:
    pages = list(LABS) if labs else [f"guide/{step}" for step in range(1, 6)]
    with TemporaryDirectory() as folder, serve(workshop(folder, workers)) as server:
        file = Path(folder, "results.json")
        plan = {"students": students, "pages": pages, "seconds": seconds, "results": str(file)}
        command = [sys.executable, "-m", "locust", "--headless", "--only-summary", "-L", "ERROR"]
        command += ["-f", str(HERE / "locustfile.py"), "--host", server.url]
        command += ["--users", str(students + 1), "--spawn-rate", str(students / JOINING_SECONDS)]
        command += ["--run-time", str(JOINING_SECONDS + len(pages) * seconds + 60)]
        env = {**os.environ, "PLAN": json.dumps(plan)}
        log = Path(folder, "locust.log")
        with (
            log.open("w") as out,
            subprocess.Popen(command, env=env, stdout=out, stderr=out) as locust,
        ):
            usage = _watch(server, locust)
        if locust.returncode:
            print(log.read_text(), file=sys.stderr)
        results = json.loads(file.read_text())
        stored = _check(Path(folder, "workshop.sqlite3"), results.pop("typed"))
    return {"students": students, "workers": workers, **results, **stored, **usage}


def _watch(server: Running, locust: "subprocess.Popen[bytes]") -> dict[str, float]:
    """Peak memory, and the processor time taken by the server and by the load."""
    peaks, cpu = dict.fromkeys(("server_mb", "server_pss_mb", "fitter_mb"), 0.0), {}
    load, started = psutil.Process(locust.pid), time.monotonic()
    while locust.poll() is None:
        now = dict.fromkeys(peaks, 0.0)
        with suppress(psutil.Error):
            for process in server.tree():
                part = "fitter" if "loky" in " ".join(process.cmdline()) else "server"
                now[f"{part}_mb"] += process.memory_info().rss / 1e6
                if part == "server" and psutil.LINUX:  # counts once the pages that workers share
                    now["server_pss_mb"] += process.memory_full_info().pss / 1e6
                cpu[part, process.pid] = sum(process.cpu_times()[:2])
            cpu["locust", load.pid] = sum(load.cpu_times()[:2])
        peaks = {name: max(peaks[name], now[name]) for name in peaks}
        time.sleep(1)
    elapsed = time.monotonic() - started
    cores = {
        f"{part}_cores": round(sum(s for (who, _), s in cpu.items() if who == part) / elapsed, 2)
        for part in ("server", "locust")
    }
    return {name: round(peak) for name, peak in peaks.items()} | cores


def _check(database: Path, typed: dict[str, dict[str, str]]) -> dict[str, int]:
    query = "SELECT name, activity, state, revision FROM members JOIN workspaces ON learner = id"
    with closing(sqlite3.connect(database)) as connection:
        rows = connection.execute(query).fetchall()
    states = {f"{name}|{page}": json.loads(state) for name, page, state, _ in rows}
    lost = sum(
        states.get(board, {}).get(field) != value
        for board, fields in typed.items()
        for field, value in fields.items()
    )
    return {"edits_stored": sum(row[3] for row in rows), "fields_lost": lost}
