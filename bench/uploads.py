"""How long a million predictions or scores take to upload and count, on an idle server."""

import time
from collections.abc import Iterator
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


def write(path: Path, size: int) -> Path:
    if path.suffix == ".csv":
        path.write_text("".join(",".join(map(str, row)) + "\n" for row in _rows(size)))
        return path
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in _rows(size):
        sheet.append(row)
    book.save(path)
    return path


def form(labelled: Path, new: Path) -> tuple[str, bytes]:
    """The content type and the body."""
    with labelled.open("rb") as first, new.open("rb") as second:
        files = {"labelled": FileStorage(first), "new": FileStorage(second)}
        boundary, body = encode_multipart(files)
    return f"multipart/form-data; boundary={boundary}", body


def _write_scores(path: Path, size: int) -> Path:
    """With six decimals, so that a million rows are within the page's limit."""
    random = np.random.RandomState(0)
    true = random.randint(10, size=size)
    odds = np.exp(random.normal(size=(size, 10)) + 3 * np.eye(10)[true])
    table = np.column_stack([true, odds / odds.sum(axis=1, keepdims=True)])
    heading = ",".join(["actual", *(f"p_{n}" for n in range(10))])
    np.savetxt(path, table, ["%d", *["%.6f"] * 10], ",", header=heading, comments="")
    return path


def _seconds(url: str, labelled: Path, new: Path) -> float:
    type, body = form(labelled, new)
    request = Request(f"{url}/estimate/files", body, {"Content-Type": type})
    started = time.monotonic()
    with urlopen(request, timeout=120) as reply:
        assert "Cases counted" in reply.read().decode()
    return time.monotonic() - started


def measure() -> Iterator[dict[str, object]]:
    with TemporaryDirectory() as name, servers.serve(servers.workshop(name)) as server:
        small = write(Path(name, "small.csv"), 1000)
        few, many = (_write_scores(Path(name, f"{it}.csv"), it) for it in (1000, ROWS))
        for kind, *files in (
            ("small", small, small),
            ("few scores", few, few),
            ("scores", few, many),
        ):
            yield {
                "files": kind,
                "seconds": median(_seconds(server.url, *files) for _ in range(RUNS)),
            }
        for suffix in ("csv", "xlsx"):
            large = write(Path(name, f"large.{suffix}"), ROWS)
            for count, labelled in ((1, small), (2, large)):
                yield {
                    "files": f"{count} {suffix}",
                    "MB each": large.stat().st_size / 1024**2,
                    "seconds": median(_seconds(server.url, labelled, large) for _ in range(RUNS)),
                }
