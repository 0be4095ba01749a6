"""Cut the lines of a CSV or TSV file into cells, so that no stray quotation mark hides a line."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

from app.i18n import N_, lazy, thousands
from app.parsing.numerals import Unreadable

_SAMPLE_LINES, _SAMPLE_SIZE = 30, 20_000
# R's write.table and NumPy's savetxt put a space between cells, and quotes around any words.
_CELL = r'(?:"[^"\n]*"|[-+.\de]+|NA|TRUE|FALSE)'
_SPACED = re.compile(rf"(?:{_CELL}(?: {_CELL})*\n)+")

# Says whether the lines from one number to another are one row, when they could be several.
IsOneRow = Callable[[int, int], bool]


def delimited_rows(
    text: str,
    delimiter: str = "",
    is_one_row: IsOneRow = lambda *_: False,
    more: Iterable[str] = (),
) -> Iterator[list[str]]:
    """`more` has the lines that follow the text, if that is only the start of a file."""
    table = _Table(_sample(text), delimiter or find_delimiter(text) or ",")
    return table.rows(chain(lines_of(text), more), is_one_row)


def lines_of(text: str) -> Iterator[str]:
    """StringIO would take four bytes for each character of a large file."""
    return io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8")


def _sample(text: str) -> list[str]:
    lines = (line.rstrip(" \n") + "\n" for line in lines_of(text[:_SAMPLE_SIZE]) if line.strip())
    return list(islice(lines, _SAMPLE_LINES))


def find_delimiter(text: str) -> str:
    """Empty if there seems to be one column."""
    from clevercsv import Detector  # It is large, and only an upload needs it.

    lines = _sample(text)
    sample = "".join(lines)
    if " " in re.sub(r'"[^"\n]*"', "", sample) and _SPACED.fullmatch(sample):
        return " "
    # The texts in a TSV file are not quoted, so their commas and quotation marks can mislead.
    if lines and all(re.search(r"(?<![,;])\t", line) for line in lines[-_SAMPLE_LINES // 2 :]):
        return "\t"
    # The library takes minutes over a long address.
    sample = re.sub(r'[^,;\t|\n"]{40,}', "x", sample)
    dialect = Detector().detect(sample, delimiters=[",", ";", "\t", "|"])
    return (dialect and dialect.delimiter) or ""


class _Table:
    def __init__(self, sample: list[str], delimiter: str) -> None:
        self.delimiter = delimiter
        # In a text, a space follows each comma. Few files put one between their cells.
        self.is_tight = any(f"{delimiter} " not in line for line in sample if delimiter in line)
        # Without `strict`, a stray quotation mark would take the later rows into one cell.
        self.quoted = csv.reader(
            [], delimiter=self.delimiter, skipinitialspace=True, strict=True
        ).dialect
        widths = Counter(len(row) for row in csv.reader(sample, self.quoted, strict=False))
        self.width = max(widths, key=lambda n: (n > 1, widths[n], n), default=1)

    def rows(self, lines: Iterator[str], is_one_row: IsOneRow) -> Iterator[list[str]]:
        taken: list[str] = []  # the lines of one row
        unread: list[str] = []

        def taking() -> Iterator[str]:
            """A row's first line has been taken already. The reader asks for any others."""
            while True:
                if not unread:
                    if (line := next(lines, None)) is None:
                        return
                    taken.append(line.strip(" \n"))
                unread.clear()
                yield taken[-1] + "\n"

        reader, number = csv.reader(taking(), self.quoted), 0
        padding = '"' if self.delimiter == " " else f"{self.delimiter} "
        for line in lines:
            line, number = line.strip(" \n"), number + 1
            if '"' not in line and padding not in line:  # as in most files, and twice as fast
                yield self._split(line)
                continue
            taken[:] = unread[:] = [line]
            try:
                row = next(reader)
                is_plain = len(taken) == 1 and len(row) == self.width
                last = number + len(taken) - 1
                is_right = is_plain or self._is_one_row(row, taken, last, is_one_row)
            except csv.Error:
                is_right = False
            if is_right:
                yield row
            else:
                yield from (self._alone(each, n) for n, each in enumerate(taken, number))
            number += len(taken) - 1

    def _split(self, line: str) -> list[str]:
        return line.split(self.delimiter) if line and self.delimiter != " " else line.split()

    def _parsed(self, line: str, escape: str | None = None) -> list[str] | None:
        try:
            return next(csv.reader([line], self.quoted, escapechar=escape))
        except csv.Error:
            return None

    def _is_one_row(self, row: list[str], lines: list[str], last: int, ask: IsOneRow) -> bool:
        if not self._may_hide_cells(row, len(lines)):
            return True
        return not self._are_tabbed_rows(lines) and ask(last - len(lines) + 1, last)

    def _may_hide_cells(self, row: list[str], line_count: int) -> bool:
        """Whether two stray marks may have been taken for the two ends of one cell."""
        if line_count == 1:
            hidden = "".join(row).count("\t") if self.delimiter == "\t" else 0
            return len(row) < self.width == len(row) + hidden
        inside = "".join(cell for cell in row if "\n" in cell)
        hidden = inside.count(self.delimiter) - inside.count(f"{self.delimiter} ") * self.is_tight
        breaks = len(re.findall(r"\n+", inside))
        return len(row) > self.width or hidden >= (self.width - 1) * max(1, breaks / 2)

    def _are_tabbed_rows(self, lines: list[str]) -> bool:
        """A text may have just so many commas in each line by chance, but not so many tabs."""
        widths = {len(self._split(line)) for line in lines if line}
        return self.delimiter == "\t" and widths == {self.width} != {1}

    def _alone(self, line: str, number: int) -> list[str]:
        """The first reading of one line that gives a whole row. R and Spark write \\" for "."""
        if '"' not in line:
            return self._split(line)
        bare = [re.sub(r'^"([^"]*)"$', r"\1", cell) for cell in self._split(line)]
        quoted = self._parsed(line)
        for row in quoted, self._parsed(line, "\\"), bare:
            if row and len(row) == self.width:
                return row
        if quoted:
            return quoted
        raise Unreadable(
            N_(
                "Line %(line)s has a quotation mark that is never closed, or is out of place.",
                line=lazy(thousands, number),
            )
        )
