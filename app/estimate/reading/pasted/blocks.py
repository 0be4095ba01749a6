"""Find the blocks of numbers in a paste, with whatever stands beside and above each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, islice, zip_longest

from app.estimate.reading.class_names import is_statistic, is_total
from app.estimate.reading.pasted.cells import is_number
from app.estimate.reading.pasted.lines import Line
from app.i18n import _
from app.parsing.numerals import Unreadable

Cells = tuple[str, ...]

LINES_ABOVE = 3  # a heading may be this far up, above an axis title or a line of types
MOST_ROWS, MOST_RUNS = 24, 64
NUMBERS_IN_LABEL = 2  # a row's number, and then a class that is a number


@dataclass(frozen=True)
class Block:
    """Each row has a label on its left, then its numbers, and a remark on its right."""

    lines: Sequence[Line]  # the whole paste
    span: range  # the lines of the rows
    labels: tuple[Cells, ...]
    rows: tuple[Cells, ...]
    remarks: tuple[str, ...]
    totals: Cells | None = None  # the numbers in a row of totals underneath
    margin: int | None = None  # a column that has been found to sum the others up
    counts_beside: int = 0  # the most counts in a line that touches the block, but is left out
    needs_heading: bool = False  # whether the line above it holds counts, unless it is the heading

    @property
    def above(self) -> list[Line]:
        """The nearest comes first."""
        filled = (line for line in reversed(self.lines[: self.span.start]) if line.cells)
        return list(islice(filled, LINES_ABOVE))

    @property
    def columns(self) -> list[Cells]:
        return list(zip(*self.rows, strict=True))

    def overlaps(self, other: "Block") -> bool:
        return self.span.start < other.span.stop and other.span.start < self.span.stop


def runs(lines: Sequence[Line]) -> dict[range, int]:
    """For every n, each stretch of lines with n counts or more, and the most counts beside it.

    An empty line may end a table or may be inside one, so both are tried.
    """
    found: dict[range, int] = {}
    for least in {line.counts for line in lines} - {0}:
        are_long = [line.counts >= least for line in lines]
        for is_long, group in groupby(range(len(lines)), are_long.__getitem__):
            if not is_long:
                continue
            numbers = list(group)
            start, stop = numbers[0], numbers[-1] + 1
            cuts = [start, *(n for n in numbers[1:] if lines[n].follows_gap), stop]
            for span in (range(start, stop), *map(range, cuts, cuts[1:])):
                found[span] = _counts_beside(lines, span)
    return found


def _counts_beside(lines: Sequence[Line], span: range) -> int:
    before = lines[span.start - 1].counts if span.start and not lines[span.start].follows_gap else 0
    after = [line.counts for line in lines[span.stop : span.stop + 1] if not line.follows_gap]
    return max([before, *after])


def blocks(lines: Sequence[Line]) -> Iterator[Block]:
    if len(found := runs(lines)) > MOST_RUNS:
        raise Unreadable(
            _("This holds too many groups of numbers. Paste only the table of counts.")
        )
    for run, counts_beside in found.items():
        for span, totals in _without_summaries(lines, run):
            for needs_heading, body in ((False, span), (True, span[1:])):
                if 0 < len(body) <= MOST_ROWS:
                    block = replace(
                        _aligned(lines, body),
                        totals=totals,
                        counts_beside=counts_beside,
                        needs_heading=needs_heading,
                    )
                    yield from _with_numbers_as_labels(block)


def _label(line: Line) -> str:
    """Without the row's number, which a data frame puts before “Total” too."""
    return re.sub(r"^\d+ ", "", " ".join(line.cells[: line.numbers.start]).strip())


def _without_summaries(lines: Sequence[Line], run: range) -> Iterator[tuple[range, Cells | None]]:
    if _label(lines[run[-1]]).lower() == "support":  # a statistic, or the opposite of “oppose”
        yield run, None
    while run and is_statistic(_label(lines[run[-1]])):
        run = run[:-1]
    if not run:
        return
    last = lines[run[-1]]
    if is_total(_label(last)):
        yield run[:-1], tuple(filter(is_number, last.cells[last.cells[0].isdecimal() :]))
    # A class may be called “all”, and a single line of counts may be called anything.
    if not is_total(_label(last)) or _label(last).lower() == "all" or len(run) == 1:
        yield run, None


def _aligned(lines: Sequence[Line], span: range) -> Block:
    rows = [lines[n] for n in span]
    parts = _by_column(rows) if all(_has_columns(row) for row in rows) else _from_the_right(rows)
    labels, numbers, remarks = zip(*parts, strict=True)
    return Block(lines, span, labels, numbers, tuple(" ".join(each).strip() for each in remarks))


def _has_columns(line: Line) -> bool:
    return line.is_delimited and not line.is_list


def _by_column(lines: Sequence[Line]) -> list[tuple[Cells, Cells, Cells]]:
    """Separators keep the place of an empty or mistyped cell."""
    every = zip_longest(*(line.cells for line in lines), fillvalue="")
    columns = [column for column in every if any(column)]
    samples = tuple("0" if any(map(is_number, column)) else "" for column in columns)
    numbers = Line("", samples).numbers
    rows = zip(*columns, strict=True)
    return [(row[: numbers.start], row[numbers], row[numbers.stop :]) for row in rows]


def _from_the_right(lines: Sequence[Line]) -> list[tuple[Cells, Cells, Cells]]:
    """A row with more numbers than the others has a label that ends in one."""
    width = min(len(line.cells[line.numbers]) for line in lines)
    ends = [(line.cells, line.numbers.stop) for line in lines]
    return [(cells[: end - width], cells[end - width : end], cells[end:]) for cells, end in ends]


def _with_numbers_as_labels(block: Block) -> Iterator[Block]:
    for taken in range(min(NUMBERS_IN_LABEL + 1, len(block.rows[0]))):
        pairs = zip(block.labels, block.rows, strict=True)
        yield replace(
            block,
            labels=tuple(label + row[:taken] for label, row in pairs),
            rows=tuple(row[taken:] for row in block.rows),
        )
