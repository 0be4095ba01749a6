"""Cut a paste into lines of cells, in each of the ways that its separators allow."""

import csv
import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby

from app.estimate.reading.pasted.cells import is_count, is_number, is_rate
from app.estimate.reading.pasted.decoration import BREAK, ITEM, undecorated
from app.i18n import _, thousands
from app.parsing.numerals import Unreadable

MAX_CHARACTERS, MAX_LINES, MAX_CELLS = 20_000, 200, 120

_WORD = re.compile(r'"[^"]*"|[^\s|]+')
_SHARE = re.compile(r"\d*\.\d\d+%?|[\d.]+%")
_GROUPED_BY_SPACES = re.compile(r"[1-9]\d{0,2}( \d{3})+")
_COMMA_IN_CSV = re.compile(r'[^\W\d]"?,[^\s\d]|,"?[^\W\d]')


@dataclass(frozen=True)
class Line:
    text: str
    cells: tuple[str, ...]
    is_delimited: bool = False  # whether a separator, and not just a space, marks each cell
    is_list: bool = False  # whether it stood in brackets
    follows_gap: bool = False  # whether an empty line came before it

    @cached_property
    def numbers(self) -> slice:
        """Its longest run of numbers, or the last such run."""
        runs, start = [range(0)], 0
        for are_numbers, cells in groupby(self.cells, is_number):
            stop = start + len(list(cells))
            runs += [range(start, stop)] if are_numbers else []
            start = stop
        longest = max(reversed(runs), key=len)
        return slice(longest.start, longest.stop)

    @cached_property
    def holds_rates(self) -> bool:
        return any(is_rate(cell.removeprefix("-")) for cell in self.cells if cell[-1:].isdigit())

    @cached_property
    def counts(self) -> int:
        """How many whole numbers it could give to a table. A class may be called -1."""
        if self.text.rstrip().endswith(":"):  # a title
            return 0
        cells = self.cells if self.is_delimited else self.cells[self.numbers]
        return sum(is_count(cell.removeprefix("-")) for cell in cells)


@lru_cache(maxsize=1024)
def words(text: str) -> tuple[str, ...]:
    spaced = re.sub(r"(?<=[^\W\d])[:=](?=\d)", " ", text)
    stripped = (word.strip('"').rstrip(",:") for word in _WORD.findall(spaced))
    return tuple(word for word in stripped if word not in ("", "=", "=>", "&"))


def _delimited(text: str, separator: str) -> tuple[str, ...]:
    cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    return tuple(_cell(cell.strip(), may_be_grouped=separator != ",") for cell in cells)


def _cell(text: str, may_be_grouped: bool) -> str:
    if may_be_grouped and _GROUPED_BY_SPACES.fullmatch(text):
        return text.replace(" ", "")
    return re.sub(r"(?<=\d) %$", "%", " ".join(text.split()))


def _line(text: str, separator: str, follows_gap: bool) -> Line:
    if ITEM in text:
        label, *items = text.split(ITEM)
        label = " ".join(re.findall(r"[^\s'\"{}(),:=]+", label))
        return Line(text, (label, *items) if label else tuple(items), True, True, follows_gap)
    if text == BREAK:
        return Line("", ())
    cells = words(text) if separator == " " else _delimited(text, separator)
    is_delimited = separator != " " and len(cells) > 1
    return Line(text, cells, is_delimited, False, follows_gap)


def cuttings(text: str, *, reads_pairs: bool = False) -> list[list[Line]]:
    """The text cut by each separator that it holds, and last of all into words."""
    if len(text) > MAX_CHARACTERS:
        raise Unreadable(
            _(
                "That is %(count)s characters. The limit is %(limit)s.",
                count=thousands(len(text)),
                limit=thousands(MAX_CHARACTERS),
            )
        )
    text = undecorated(text, reads_pairs)
    texts, follows_gap = [], False
    for line in text.split("\n"):
        if is_filled := bool(line.strip(" \t,;|")):
            texts.append((line, follows_gap))
        follows_gap = not is_filled
    if len(texts) > MAX_LINES:
        raise Unreadable(
            _("That is more than %(limit)s lines. Paste only the table of counts.", limit=MAX_LINES)
        )
    found = [
        [_line(line, mark, gap) for line, gap in texts] for mark in _separators(text, reads_pairs)
    ]
    found = [_without_lines_of_rates(lines) for lines in found]
    if any(len(line.cells) > MAX_CELLS for lines in found for line in lines if line.counts > 1):
        raise Unreadable(
            _(
                "A line has more than %(limit)s cells. Paste only the table of counts.",
                limit=MAX_CELLS,
            )
        )
    return found


def _without_lines_of_rates(lines: list[Line]) -> list[Line]:
    """Statistics packages put a line of percentages under each row of counts."""
    kept: list[Line] = []
    for line in lines:
        cells = list(filter(None, line.cells))
        is_under_counts = kept and kept[-1].counts > 1 and "." not in kept[-1].text
        if not (is_under_counts and cells and all(map(_SHARE.fullmatch, cells))):
            kept.append(line)
    return kept


def _separators(text: str, reads_pairs: bool) -> list[str]:
    """A tab is always tried, because a line with no separator is one cell, such as 1 300."""
    lines = [line for line in text.split("\n") if line.strip()]
    is_csv = _COMMA_IN_CSV.search(text) and not re.search(r"[\t;|]|  ", text)
    if is_csv and all("," in line for line in lines):
        return [","]  # so 4,700 is two cells
    return ["\t", *(mark for mark in ";|&," + ":" * reads_pairs if mark in text), " "]
