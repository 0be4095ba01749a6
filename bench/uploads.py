"""How long a million predictions take to upload and count, and what the class feels meanwhile."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from urllib.request import Request, urlopen

import numpy as np
from openpyxl import Workbook
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from bench import servers

ROWS, CLASSES, RUNS = 1_000_000, 20, 3


def _rows(size: int) -> Iterator[tuple[object, ...]]:
    random = np.random.RandomState(0)
    true, other = random.randint(CLASSES, size=(2, size))
    predicted = np.where(random.rand(size) < 0.8, true, other)
    yield "id", "actual", "predicted"
    for n, pair in enumerate(zip(true, predicted, strict=True)):
        yield n, *(f"class {each}" for each in pair)


def _write(path: Path, size: int) -> Path:
    if path.suffix == ".csv":
        path.write_text("".join(",".join(map(str, row)) + "\n" for row in _rows(size)))
        return path
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in _rows(size):
        sheet.append(row)
    book.save(path)
    return path


def _timed(request: Request | str, expected: str) -> float:
    started = time.monotonic()
    with urlopen(request, timeout=120) as reply:
        if expected not in reply.read().decode():
            raise SystemExit(f"The reply does not say “{expected}”.")
    return time.monotonic() - started


def _upload(url: str, labelled: Path, new: Path) -> tuple[float, list[float]]:
    """The upload's seconds, and those of each board that was fetched meanwhile."""
    with labelled.open("rb") as first, new.open("rb") as second:
        boundary, body = encode_multipart(
            {"labelled": FileStorage(first), "new": FileStorage(second)}
        )
    headers = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
    with ThreadPoolExecutor(1) as thread:
        request = Request(f"{url}/estimate/files", body, headers)
        upload, boards = thread.submit(_timed, request, f"{ROWS:,} cases were counted"), []
        while not upload.done():
            boards.append(_timed(url, "data-marker"))
            time.sleep(0.05)
        return upload.result(), boards


def measure() -> Iterator[dict[str, object]]:
    with TemporaryDirectory() as name, servers.serve(servers.workshop(name)) as server:
        small = _write(Path(name, "small.csv"), 1000)
        idle = [_timed(server.url, "data-marker") for _ in range(30)]
        yield {"files": "none", "board median ms": 1000 * median(idle)}
        for suffix in ("csv", "xlsx"):
            large = _write(Path(name, f"large.{suffix}"), ROWS)
            for count, labelled in ((1, small), (2, large)):
                runs = [_upload(server.url, labelled, large) for _ in range(RUNS)]
                boards = [seconds for _, each in runs for seconds in each]
                yield {
                    "files": f"{count} {suffix}",
                    "MB each": large.stat().st_size / 1024**2,
                    "seconds": median(seconds for seconds, _ in runs),
                    "board median ms": 1000 * median(boards),
                    "board slowest ms": 1000 * max(boards),
                }
