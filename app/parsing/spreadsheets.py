"""Read an uploaded table, as text or as a workbook, into rows of text."""

import io
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from itertools import filterfalse, islice
from pathlib import Path
from typing import IO

import chardetng_py
import webencodings

from app.i18n import N_, Np_, lazy, thousands
from app.parsing.delimited import delimited_rows
from app.parsing.html_table import html_rows
from app.parsing.numerals import Unreadable

MAX_BYTES = 2 * 1024 * 1024
MAX_ROWS, MAX_COLUMNS = 2000, 500
MAX_CELL = 300  # characters. The rest of a longer cell is dropped.
WORKBOOK_SECONDS = 10
# What a person can choose for a file that is not Unicode, by the names that `file_encoding` gives.
ENCODINGS = {
    "windows-1252": Np_("a file's alphabet", "Western European"),
    "windows-1250": Np_("a file's alphabet", "Central European"),
    "iso-8859-2": Np_("a file's alphabet", "Central European (ISO)"),
    "windows-1257": Np_("a file's alphabet", "Baltic"),
    "iso-8859-13": Np_("a file's alphabet", "Baltic (ISO-8859-13)"),
    "iso-8859-4": Np_("a file's alphabet", "Baltic (ISO-8859-4)"),
    "windows-1254": Np_("a file's alphabet", "Turkish"),
    "windows-1253": Np_("a file's alphabet", "Greek"),
    "iso-8859-7": Np_("a file's alphabet", "Greek (ISO)"),
    "windows-1251": Np_("a file's alphabet", "Cyrillic"),
    "koi8-u": Np_("a file's alphabet", "Cyrillic (KOI8)"),
    "ibm866": Np_("a file's alphabet", "Cyrillic (DOS)"),
    "iso-8859-5": Np_("a file's alphabet", "Cyrillic (ISO)"),
    "windows-1255": Np_("a file's alphabet", "Hebrew"),
    "iso-8859-8": Np_("a file's alphabet", "Hebrew (ISO)"),
    "windows-1256": Np_("a file's alphabet", "Arabic"),
    "iso-8859-6": Np_("a file's alphabet", "Arabic (ISO)"),
    "windows-874": Np_("a file's alphabet", "Thai"),
    "windows-1258": Np_("a file's alphabet", "Vietnamese"),
    "gb18030": Np_("a file's alphabet", "Chinese, simplified"),
    "big5": Np_("a file's alphabet", "Chinese, traditional"),
    "shift_jis": Np_("a file's alphabet", "Japanese"),
    "euc-jp": Np_("a file's alphabet", "Japanese (EUC)"),
    "euc-kr": Np_("a file's alphabet", "Korean"),
    "macintosh": Np_("a file's alphabet", "Western European (old Mac)"),
    "utf-8": Np_("a file's alphabet", "Unicode (UTF-8)"),
}
_SAMPLE_LINES, _SAMPLE_SIZE = MAX_ROWS, 20_000
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .ods; .xls
_MARKUP = re.compile(r"\s*<(\?xml|!|html|head|body|meta|style|table|div)", re.IGNORECASE)
_WORKBOOK_READER = Path(__file__).with_name("workbook_process.py")
_NOT_A_TABLE = N_("That file is not a table. Choose a CSV, Excel or OpenDocument file.")
_TOO_LARGE = N_(
    "A table can have %(rows)s rows and %(columns)s columns at most.",
    rows=lazy(thousands, MAX_ROWS),
    columns=MAX_COLUMNS,
)

Rows = list[list[str]]


def read_rows(data: bytes, encoding: str | None = None) -> Rows:
    """Rows of equal length. Empty rows are kept, so that line numbers stay true."""
    if len(data) > MAX_BYTES:
        raise Unreadable(
            N_(
                "That file is too large. The limit is %(megabytes)s MB.",
                megabytes=MAX_BYTES // 1024**2,
            )
        )
    found = _workbook_rows(data) if is_workbook(data) else _text_rows(decoded(data, encoding))
    rows: Rows = []
    for line, cells in enumerate(found, 1):
        if row := _without_empty_end(list(map(cleaned, cells))):
            if line > MAX_ROWS or len(row) > MAX_COLUMNS:
                raise Unreadable(_TOO_LARGE)
            rows += [[]] * (line - 1 - len(rows)) + [row]
    if not rows:
        raise Unreadable(N_("That file is empty."))
    width = max(map(len, rows))
    return [row + [""] * (width - len(row)) for row in rows]


def cleaned(cell: str) -> str:
    """A null or half a character cannot be stored."""
    return " ".join(cell.replace("\x00", "").split())[:MAX_CELL].encode(errors="replace").decode()


def _without_empty_end(row: list[str]) -> list[str]:
    while row and not row[-1]:
        row.pop()
    return row


def is_workbook(data: bytes) -> bool:
    return data.startswith(_WORKBOOK_SIGNATURES)


def file_encoding(data: bytes, chosen: str | None = None) -> str | None:
    """The encoding that `read_rows` uses, or None for Unicode or a workbook."""
    if is_workbook(data):
        return None
    guess: str = _guess(io.BytesIO(data)).name
    if guess.startswith("utf-"):
        return None
    return chosen if chosen in ENCODINGS else guess


def _guess(file: IO[bytes]) -> webencodings.Encoding:
    """It leaves the file at its start."""
    # Only the lines that are not ASCII tell anything, and a large file has more than are needed.
    telling = islice(filterfalse(bytes.isascii, file), _SAMPLE_LINES)
    name: str = chardetng_py.detect(b"".join(telling), allow_utf8=True)
    file.seek(0)
    mark = file.read(3)
    file.seek(0)
    # The two libraries have different names for the Thai encoding.
    return webencodings.decode(mark, name.replace("cp874", "windows-874"))[1]


def decoded(data: bytes, encoding: str | None = None) -> str:
    return _if_text(webencodings.decode(data, file_encoding(data, encoding) or "utf-8")[0])


def opened_as_text(file: IO[bytes], size: int) -> tuple[str, IO[str]]:
    """Whole lines of at least so many characters, and the rest, which may not fit in memory."""
    text = _BorrowedText(file, _guess(file).codec_info.name, errors="replace")
    return _if_text((text.read(size) + text.readline()).removeprefix("\ufeff")), text


class _BorrowedText(io.TextIOWrapper):
    def close(self) -> None:
        """The file is its owner's to close, and may be read again."""


def _if_text(text: str) -> str:
    if text.startswith(("%PDF", "{\\rtf")):
        raise Unreadable(_NOT_A_TABLE)
    if (null := text.find("\x00", 0, _SAMPLE_SIZE)) >= 0:
        line = text.count("\n", 0, null) + 1
        raise Unreadable(
            N_(
                "That file is not a table of text. Line %(line)s holds a null character. Save "
                "it again as a CSV, Excel or OpenDocument file.",
                line=line,
            )
        )
    return text


def is_markup(text: str) -> bool:
    return bool(_MARKUP.match(text))


def _text_rows(text: str) -> Iterator[list[str]]:
    if text.lstrip().startswith("{"):
        raise Unreadable(_NOT_A_TABLE)
    return html_rows(text, MAX_COLUMNS) if is_markup(text) else delimited_rows(text)


def _workbook_rows(data: bytes) -> Rows:
    """A small workbook can unpack to more than all the memory, so another process reads it."""
    command = [sys.executable, "-P", str(_WORKBOOK_READER), str(MAX_ROWS * MAX_COLUMNS)]
    try:
        process = subprocess.run(
            command, input=data, capture_output=True, timeout=WORKBOOK_SECONDS, check=True
        )
    except subprocess.SubprocessError as cause:
        raise Unreadable(
            N_(
                "That workbook cannot be read. It may be damaged, too large, or protected by a "
                "password. Save its list as CSV, and upload that."
            )
        ) from cause
    rows: Rows | None = json.loads(process.stdout)
    if rows is None:
        raise Unreadable(_TOO_LARGE)
    return rows
