"""The ways in which a block can be a list of counts: along a line, or down a column."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from app.estimate.reading.class_names import is_summary, places
from app.estimate.reading.pasted import headings
from app.estimate.reading.pasted.blocks import Block, Cells, blocks
from app.estimate.reading.pasted.cells import count_in, is_count, is_number, is_rate, is_sum
from app.estimate.reading.pasted.lines import Line

_PERCENT = re.compile(
    r"%|\b(percent(age)?|pct|proportion|prop|share|porcentaje)\b|百分比", re.IGNORECASE
)
_CHANGES_THE_COUNT = re.compile(
    r"\d|%|^(k|m|bn|thousand|million|billion|per ?cent|mil|millón|millones|por ciento)\b"
    r"|^[百千万亿]",
    re.IGNORECASE,
)
_MISSING = re.compile(r"<na>|nan?|null|none", re.IGNORECASE)


@dataclass(frozen=True)
class CountList:
    """One reading of a block. `order` says which class each count is for, once that is known."""

    block: Block
    cells: Cells
    labels: Cells = ()
    order: Sequence[int] | None = None
    left_out: str = ""  # the label of an entry that was taken for no class

    def by_class(self, size: int) -> list[str]:
        """A class that was never predicted is left out of a list, and has 0."""
        placed = dict(zip(self.order or range(size), self.cells, strict=True))
        return [placed.get(n, "0") for n in range(size)]


def layouts(cuttings: Sequence[Sequence[Line]], names: Sequence[str]) -> list[CountList]:
    """`names` are the matrix's, by which a line of names that hold spaces can be cut."""
    found = [
        each
        for lines in cuttings
        for block in blocks(lines)
        if not any(map(_CHANGES_THE_COUNT.search, block.remarks))
        for each in (*_along_a_line(block, names), *_down_a_column(block))
    ]
    unwrapped = blocks(_unwrapped(cuttings[-1]))
    found += [each for block in unwrapped for each in _along_a_line(block, names) if each.labels]
    return [*found, *filter(None, map(_without_extra, found))]


def _without_extra(found: CountList) -> CountList | None:
    """The last entry may be a total by any name, or may say that no prediction is missing."""
    if len(found.labels) < 3:
        return None
    *cells, last = found.cells
    is_extra = is_sum(last, cells) or (not count_in(last) and _MISSING.fullmatch(found.labels[-1]))
    shorter = replace(
        found, cells=tuple(cells), labels=found.labels[:-1], left_out=found.labels[-1]
    )
    return shorter if is_extra else None


def _unwrapped(lines: Sequence[Line]) -> list[Line]:
    """A console prints a long list as names, counts, more names, more counts."""
    pairs = []
    while len(lines) >= 2 and lines[-1].cells and all(map(is_count, lines[-1].cells)):
        pairs.append(lines[-2:])
        lines = lines[:-2]
    if len(pairs) < 2 or any(line.counts for line in lines):
        return []
    return [
        Line(" ".join(line.text for line in part), sum((line.cells for line in part), ()))
        for part in zip(*reversed(pairs), strict=True)
    ]


def _along_a_line(block: Block, names: Sequence[str]) -> Iterator[CountList]:
    cells, label = block.rows[0], block.labels[0]
    if len(block.rows) > 1 or len(cells) <= block.counts_beside or not all(map(is_count, cells)):
        return
    # pandas numbers a table's only row 0.
    if any(map(is_number, label)) and (label != ("0",) or len(cells) == 1):
        return
    headed = [
        CountList(block, cells, heading.names)
        for heading in headings.headings(block, len(cells), _with_total(block, names))
        if places(heading.names, names)
        or headings.is_evident(heading, block)
        or (block.needs_heading and not heading.corner)
    ]
    yield from headed
    if not (headed or block.needs_heading or _may_be_headed(block, names) or _has_stray(block)):
        yield CountList(block, cells)


def _with_total(block: Block, names: Sequence[str]) -> list[str]:
    """In a list, a heading such as N may be a class, and a total is told by its sum."""
    totals = [cell for line in block.above for cell in line.cells if is_summary(cell)]
    return [*names, *totals] if names else []


def _may_be_headed(block: Block, names: Sequence[str]) -> bool:
    """Whether a line above may give the counts an order, though it could not be read."""
    if any(line.is_delimited and all(line.cells[-2:]) for line in block.above[:1]):
        return True
    mentioned = (headings.mentions(line.text, names) for line in block.above)
    return any(order != sorted(order) for order in mentioned)


def _has_stray(block: Block) -> bool:
    """Whether the line's first number may be a name, or the list may go on next to the line."""
    start, label = block.span.start, block.labels[0]
    if re.search(r"\d *[:=]", block.lines[start].text) or any(
        it[:1].isdigit() for it in label[-1:]
    ):
        return True
    above = block.lines[max(start - 1, 0) : start]
    is_title = not any(label) and all(line.numbers.start for line in above)
    below = block.lines[start + 1 + bool(block.totals) : start + 2]
    return any(line.counts for line in (*below, *(() if is_title else above)))


def _down_a_column(block: Block) -> Iterator[CountList]:
    if (block.needs_heading and not _is_heading(block.above[0])) or block.counts_beside > 1:
        return
    if len(block.rows) == 1 and (
        block.lines[block.span.start].is_list
        or (len(block.labels[0]) > 1 and is_number(block.labels[0][0]))
    ):
        return  # these are counts along a line
    columns, ways = _count_columns(block), headings.row_names(block)
    if block.totals and not any(is_sum(total, each) for total in block.totals for each in columns):
        return
    if len(columns) == 1 and ways:
        yield from (CountList(block, columns[0], names) for names in ways)
    elif headings.has_no_labels(block) and len(columns) == len(block.columns):
        if len(columns) == 1 and not (block.needs_heading or block.counts_beside):
            yield CountList(block, columns[0])
        if len(columns) == 2 and len(block.rows) > 1:
            yield CountList(block, columns[0], columns[1])  # as `uniq -c` prints them


def _is_heading(line: Line) -> bool:
    """pandas heads a column that has no name with 0. Any other count is part of the list."""
    return [cell for cell in line.cells if cell] in (["0"], ["0", "count"])


def _count_columns(block: Block) -> list[Cells]:
    """Without percentages, which are told by their decimals or headings, and running totals."""
    titles = [title for line in block.above[:1] for title in headings.cells_of(line)]
    titles = [""] * len(block.columns) + titles
    kept: list[Cells] = []
    for column, title in zip(block.columns, titles[-len(block.columns) :], strict=True):
        has_decimals = any(
            is_rate(cell.removeprefix("-")) or (kept and "." in cell) for cell in column
        )
        is_percent = _PERCENT.search(title) and not any(block.remarks)
        if not (has_decimals or is_percent or (kept and _is_running_total(column, kept[-1]))):
            kept.append(column)
    return kept if all(is_count(cell) for column in kept for cell in column) else []


def _is_running_total(column: Cells, of: Cells) -> bool:
    totals = accumulate(count_in(cell) or 0 for cell in of)
    return len(column) > 1 and list(map(count_in, column)) == list(totals)
