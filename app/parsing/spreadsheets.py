"""Read an uploaded table, as CSV or as a workbook, into rows of text."""

import csv
import io
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from app.parsing.numerals import Unreadable

MAX_BYTES = 2 * 1024 * 1024
MAX_ROWS, MAX_COLUMNS = 2000, 500
MAX_CELL = 300  # characters. The rest of a longer cell is dropped.
WORKBOOK_SECONDS = 10
_SAMPLE_LINES, _SAMPLE_SIZE = 30, 20_000
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .ods; .xls
_OTHER_DOCUMENTS = ("%pdf", "<?xml", "<!doctype", "<html", "<table", "{")
_WORKBOOK_READER = Path(__file__).with_name("workbook_process.py")
# R's write.table and NumPy's savetxt put a space between cells, and quotes around any words.
_CELL = r'(?:"[^"\n]*"|[-+.\de]+|NA|TRUE|FALSE)'
_SPACED = re.compile(rf"(?:{_CELL}(?: {_CELL})*\n)+")
_NOT_A_TABLE = "That file is not a table. Choose a CSV, Excel or OpenDocument file."
_TOO_LARGE = f"A table can have {MAX_ROWS:,} rows and {MAX_COLUMNS} columns at most."

Rows = list[list[str]]


def read_rows(data: bytes) -> Rows:
    """Rows of equal length. Empty rows are kept, so that line numbers stay true."""
    if len(data) > MAX_BYTES:
        raise Unreadable(f"That file is too large. The limit is {MAX_BYTES // 1024**2} MB.")
    found = _workbook_rows(data) if is_workbook(data) else csv_rows(data)
    rows: Rows = []
    for line, cells in enumerate(found, 1):
        if row := _without_empty_end(list(map(cleaned, cells))):
            if line > MAX_ROWS or len(row) > MAX_COLUMNS:
                raise Unreadable(_TOO_LARGE)
            rows += [[]] * (line - 1 - len(rows)) + [row]
    if not rows:
        raise Unreadable("That file is empty.")
    width = max(map(len, rows))
    return [row + [""] * (width - len(row)) for row in rows]


def cleaned(cell: str) -> str:
    """Some encodings can give a null or half a character, and neither can be stored."""
    return " ".join(cell.replace("\x00", "").split())[:MAX_CELL].encode(errors="replace").decode()


def _without_empty_end(row: list[str]) -> list[str]:
    while row and not row[-1]:
        row.pop()
    return row


def is_workbook(data: bytes) -> bool:
    return data.startswith(_WORKBOOK_SIGNATURES)


def csv_rows(data: bytes) -> Iterator[list[str]]:
    # These two are large, and only an upload needs them.
    import chardet
    from clevercsv import Detector

    encoding = chardet.detect(data, max_bytes=MAX_BYTES, prefer_superset=True)["encoding"]
    if not encoding:
        raise Unreadable(_NOT_A_TABLE)
    text = io.TextIOWrapper(io.BytesIO(data), encoding, "replace")
    start = text.read(_SAMPLE_SIZE).encode(errors="replace").decode()
    if "\x00" in start or start.lstrip().lower().startswith(_OTHER_DOCUMENTS):
        raise Unreadable(_NOT_A_TABLE)
    sample = "".join(islice(io.StringIO(start), _SAMPLE_LINES))
    # The library takes minutes over a long address.
    sample = re.sub(r'[^,;\t|\n"]{40,}', "x", sample)
    text.seek(0)
    line = 1
    try:
        dialect = Detector().detect(sample, delimiters=[",", ";", "\t", "|"])
        delimiter = (dialect and dialect.delimiter) or ","
        if _SPACED.fullmatch(start[: start.rfind("\n") + 1]):
            delimiter = " "
        lines = (each.rstrip() + "\n" for each in text)
        # Without `strict`, a stray quotation mark would take the later rows into one cell.
        for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True):
            yield row
            line += 1
    except csv.Error as cause:
        raise Unreadable(
            f"Line {line} has a quotation mark that is never closed, or is out of place."
        ) from cause


def _workbook_rows(data: bytes) -> Rows:
    """A small workbook can unpack to more than all the memory, so another process reads it."""
    command = [sys.executable, "-P", str(_WORKBOOK_READER), str(MAX_ROWS * MAX_COLUMNS)]
    try:
        process = subprocess.run(
            command, input=data, capture_output=True, timeout=WORKBOOK_SECONDS, check=True
        )
    except subprocess.SubprocessError as cause:
        raise Unreadable(
            "That workbook cannot be read. It may be damaged, too large, or protected by a "
            "password. Save its list as CSV, and upload that."
        ) from cause
    rows: Rows | None = json.loads(process.stdout)
    if rows is None:
        raise Unreadable(_TOO_LARGE)
    return rows
