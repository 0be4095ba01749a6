"""Cut the lines of a CSV or TSV file into cells, so that no stray quotation mark hides a line."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice

from app.parsing.numerals import Unreadable

_SAMPLE_LINES, _SAMPLE_SIZE = 30, 20_000
# R's write.table and NumPy's savetxt put a space between cells, and quotes around any words.
_CELL = r'(?:"[^"\n]*"|[-+.\de]+|NA|TRUE|FALSE)'
_SPACED = re.compile(rf"(?:{_CELL}(?: {_CELL})*\n)+")

# Says whether the lines from one number to another are one row, when they could be several.
IsOneRow = Callable[[int, int], bool]


def delimited_rows(text: str, is_one_row: IsOneRow = lambda *_: False) -> Iterator[list[str]]:
    sample = list(islice(io.StringIO(text[:_SAMPLE_SIZE], newline=None), _SAMPLE_LINES))
    # StringIO would take four bytes for each character of a large file.
    lines = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8")
    return _Table(sample).rows(lines, is_one_row)


def _delimiter(sample: str) -> str:
    from clevercsv import Detector  # It is large, and only an upload needs it.

    if _SPACED.fullmatch(sample):
        return " "
    # The library takes minutes over a long address.
    sample = re.sub(r'[^,;\t|\n"]{40,}', "x", sample)
    dialect = Detector().detect(sample, delimiters=[",", ";", "\t", "|"])
    return (dialect and dialect.delimiter) or ","


class _Table:
    def __init__(self, sample: list[str]) -> None:
        self.delimiter = _delimiter("".join(sample))
        # Without `strict`, a stray quotation mark would take the later rows into one cell.
        self.quoted = csv.reader(
            [], delimiter=self.delimiter, skipinitialspace=True, strict=True
        ).dialect
        widths = Counter(len(row) for row in csv.reader(sample, self.quoted, strict=False))
        self.width = max(widths, key=lambda n: (n > 1, widths[n], n), default=1)

    def rows(self, lines: Iterator[str], is_one_row: IsOneRow) -> Iterator[list[str]]:
        numbered = ((n, line.rstrip(" \n")) for n, line in enumerate(lines, 1))
        taken: list[str] = []

        def from_line(line: str) -> Iterator[str]:
            taken[:] = [line]
            yield line + "\n"
            for _, later in numbered:
                taken.append(later)
                yield later + "\n"

        for number, line in numbered:
            if '"' not in line:
                yield self._split(line)
                continue
            row = self._parsed(from_line(line))
            if row and (
                not self._may_hide_cells(row, len(taken))
                or (self.delimiter != "\t" and is_one_row(number, number + len(taken) - 1))
            ):
                yield row
            else:
                yield from (self._alone(each, n) for n, each in enumerate(taken, number))

    def _split(self, line: str) -> list[str]:
        return line.split(self.delimiter) if line else []

    def _parsed(self, lines: Iterator[str], escape: str | None = None) -> list[str] | None:
        try:
            if escape:
                return next(csv.reader(lines, self.quoted, escapechar=escape))
            return next(csv.reader(lines, self.quoted))
        except csv.Error:
            return None

    def _may_hide_cells(self, row: list[str], line_count: int) -> bool:
        """Whether two stray marks may have been taken for the two ends of one cell."""
        if line_count == 1:
            hidden = "".join(row).count("\t") if self.delimiter == "\t" else 0
            return len(row) < self.width == len(row) + hidden
        inside = "".join(cell for cell in row if "\n" in cell)
        hidden = inside.count(self.delimiter) - inside.count(", ") * (self.delimiter == ",")
        breaks = len(re.findall(r"\n+", inside))
        return len(row) > self.width or hidden >= (self.width - 1) * max(1, breaks / 2)

    def _alone(self, line: str, number: int) -> list[str]:
        """The first reading of one line that gives a whole row. R and Spark write \\" for "."""
        if '"' not in line:
            return self._split(line)
        bare = [re.sub(r'^"([^"]*)"$', r"\1", cell) for cell in self._split(line)]
        quoted = self._parsed(iter([line]))
        for row in quoted, self._parsed(iter([line]), "\\"), bare:
            if row and len(row) == self.width:
                return row
        if quoted:
            return quoted
        raise Unreadable(
            f"Line {number:,} has a quotation mark that is never closed, or is out of place."
        )
