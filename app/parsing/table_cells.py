"""Cut pasted text into cells, and match the names among them."""

import csv
import re
from collections.abc import Sequence
from itertools import takewhile

from app.parsing.characters import plain
from app.parsing.counts import read_count
from app.parsing.numerals import Unreadable

Row = list[str]

_NOISE = re.compile(r"[\ufeff\u200b]|\A\W*sep=.\s*\n|\A\s*Out ?\[\d+\]:|\n(Name: .*)?dtype: .*")
_WRAPPING = re.compile(r"^\s*(?:\w+\s*=\s*)?(?:[\w.]+\()?(?=\s*\[[\s\[]*\d)|,?\s*dtype\s*[=:].*")
_TOTALS = re.compile(r"(grand |row |column )?(totals?|all|sum)|σ|∑")


def is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"[-+]?\.?\d[\d.,\"_ ٬%/]*(e[-+]?\d+)?", plain(cell)))


def is_total(cell: str) -> bool:
    return bool(_TOTALS.fullmatch(plain(cell).strip(":")))


def counts_upward(cells: Sequence[str]) -> bool:
    """Whether these are the labels 0, 1, … or 1, 2, … that pandas and spreadsheets add."""
    return any(list(cells) == [str(start + n) for n in range(len(cells))] for start in (0, 1))


def lines_of(text: str) -> list[str]:
    """Python's brackets become line breaks. Titles, rules and empty lines go."""
    text = _NOISE.sub("", text)
    if re.search(r"\[\s*[\d.]", text):
        if re.search(r"\.\d{3}(?![\de])", text):  # in code, a point never marks thousands
            raise Unreadable("These have decimals. Counts are whole numbers.")
        text = re.sub(r"\]\s*[,;)]?|;|,\s*(?=\])", "\n", _WRAPPING.sub("", text)).replace("[", "")
    lines = (line for line in text.splitlines() if not line.rstrip().endswith(":"))
    return [line for line in lines if re.search(r"[^\W_]", line) or line.count("+") == 1]


def separator(line: str) -> str:
    """The first of tab, semicolon, bar, comma and space that separates the line's cells."""
    unquoted = re.sub(r'"[^"]*"', "", line).strip(" ")
    thousands = re.search(r"\d,\d{3}(?!\d)", unquoted) and re.search(r"\w\s+\d", unquoted)
    marks = "\t;|" if thousands else "\t;|,"
    return next((mark for mark in marks if mark in unquoted), " ")


def split(lines: Sequence[str], mark: str) -> list[Row]:
    if mark == " ":
        lines = [" ".join(line.split()) for line in lines]
    try:
        rows = [next(csv.reader([line], delimiter=mark, skipinitialspace=True)) for line in lines]
    except csv.Error as error:
        raise Unreadable(f"This cannot be read as a table: {error}.") from error
    rows = [[cell.strip() for cell in row] for row in rows]
    if mark == " ":
        return [_with_label_joined(row) for row in rows]
    used = sorted({index for row in rows for index, cell in enumerate(row) if cell})
    kept = (_trimmed([row[index] for index in used if index < len(row)]) for row in rows)
    return [row for row in kept if row]


def _trimmed(row: Row) -> Row:
    return row[: max((index + 1 for index, cell in enumerate(row) if cell), default=0)]


def _with_label_joined(row: Row) -> Row:
    words = list(takewhile(lambda cell: not is_number(cell), row))
    return [" ".join(words), *row[len(words) :]] if 1 < len(words) < len(row) else row


def read_counts(cells: Sequence[str], where: str = "Count") -> tuple[int, ...]:
    counts = []
    for place, cell in enumerate(cells, 1):
        if not cell:
            raise Unreadable(f"{where} {place}: The cell is empty. Type 0 if there were none.")
        try:
            counts.append(read_count(cell.removesuffix(".")))  # NumPy prints 12.0 as 12.
        except Unreadable as cause:
            raise Unreadable(f"{where} {place} (“{cell[:20]}”): {cause}") from cause
    return tuple(counts)


def _shared_words(names: Sequence[Row]) -> int:
    return len(list(takewhile(lambda same: len(set(same)) == 1, zip(*names, strict=False))))


def _keys(names: Sequence[str]) -> list[str]:
    """Names without what they all begin or end with: “True cat” and “pred_cat” are one class."""
    words = [re.split(r"[ _:=]+", plain(name).strip(":")) for name in names]
    start = _shared_words(words)
    end = _shared_words([each[start:][::-1] for each in words])
    return [" ".join(each[start : len(each) - end]) for each in words]


def match_names(names: Sequence[str], among: Sequence[str]) -> list[int] | None:
    """Where each name stands among others, if they are the same names."""
    wanted, given = _keys(names), _keys(among)
    if len(set(given)) == len(given) and sorted(given) == sorted(wanted):
        return [given.index(key) for key in wanted]
    return None


def as_names(words: Row, names: Sequence[str]) -> Row:
    """The end of a header, with any name that spaces have cut up put together again."""
    rest, found = f" {plain(' '.join(words))}", []
    longest_first = sorted(map(plain, names), key=len, reverse=True)
    for _ in names:
        if not (name := next((n for n in longest_first if rest.endswith(f" {n}")), None)):
            return words[-len(names) :]
        rest = rest.removesuffix(f" {name}")
        found.append(name)
    return found[::-1]
