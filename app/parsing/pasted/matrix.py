"""Find the confusion matrix among the blocks of a paste."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property

from app.parsing.class_names import (
    FEWEST_CLASSES,
    MOST_CLASSES,
    is_summary,
    is_total,
    listed,
    places,
)
from app.parsing.numerals import Unreadable
from app.parsing.pasted import headings
from app.parsing.pasted.blocks import Block, Cells, blocks
from app.parsing.pasted.cells import count_in, is_rate, is_sum
from app.parsing.pasted.headings import Heading
from app.parsing.pasted.lines import cuttings
from app.parsing.pasted.refusals import IN_PARTS, why_no_matrix
from app.parsing.questions import Questions

MOST_OTHER_COLUMNS = 5  # of totals and statistics


class Evidence(IntEnum):
    """How far the names confirm that a block has been read rightly."""

    SHAPE = 1
    SOME_NAMES = 2  # a class is missing from one side, as when it was never predicted
    ALL_NAMES = 3


@dataclass(frozen=True)
class Matrix:
    """One reading of a block, still as it was laid out."""

    block: Block
    cells: tuple[Cells, ...]
    row_names: Cells = ()
    heading: Heading | None = None
    has_totals: bool = False  # whether totals were found, and are right

    @property
    def column_names(self) -> Cells:
        return self.heading.names if self.heading else ()

    @cached_property
    def names_agree(self) -> bool:
        return bool(self.row_names and self.heading) and headings.agree(
            self.row_names, self.column_names
        )

    @property
    def evidence(self) -> Evidence:
        fewer, more = sorted((len(self.cells), len(self.cells[0])))
        if not self.names_agree or fewer == 1:
            return Evidence.SHAPE
        return Evidence.ALL_NAMES if fewer == more else Evidence.SOME_NAMES

    @cached_property
    def faults(self) -> int:
        return sum(bool(cell) and count_in(cell) is None for row in self.cells for cell in row)

    @cached_property
    def counts(self) -> tuple[tuple[int | None, ...], ...]:
        return tuple(tuple(map(count_in, row)) for row in self.cells)

    @property
    def missing(self) -> list[str]:
        """The classes that only one side names."""
        fewer, more = sorted((self.row_names, self.column_names), key=len)
        found = places(fewer, more) if self.names_agree else None
        return [name for n, name in enumerate(more) if found and n not in found]


def read_matrix(text: str, questions: Questions) -> Matrix:
    if not text.strip():
        raise Unreadable("Paste the confusion matrix, with one row of counts on each line.")
    cut = cuttings(text)
    found = [each for lines in cut for each in _joined([*_readings_of(blocks(lines))])]
    best = _best(found)
    if not best:
        raise Unreadable(why_no_matrix(cut))
    if cut_short := next(filter(_is_cut_short, best), None):
        raise Unreadable(
            f"The counts for {listed(cut_short.missing)} could not be joined to the rest. Check "
            f"that every row has a count for each class. {IN_PARTS}"
        )
    if len(best) == 1:
        return best[0]
    return questions.ask(
        "This can be read as more than one matrix. Which one do you mean?",
        {f"{n}. {_described(each)}": each for n, each in enumerate(best[:6], 1)},
        "Paste one table, with no totals, and with the classes named above it and beside it.",
    )


def _described(matrix: Matrix) -> str:
    rows = "; ".join(", ".join(row[:4]) + ", …" * (len(row) > 4) for row in matrix.cells[:2])
    return f"{len(matrix.cells)} rows and {len(matrix.cells[0])} columns, which begin {rows}"


def _best(found: Sequence[Matrix]) -> list[Matrix]:
    """The readings that no better reading of the same lines rules out, each of them once."""

    def merit(matrix: Matrix) -> tuple[Evidence, bool]:
        return matrix.evidence, not matrix.faults

    def is_beaten(matrix: Matrix) -> bool:
        return any(merit(it) > merit(matrix) and it.block.overlaps(matrix.block) for it in found)

    distinct: dict[object, Matrix] = {}
    for matrix in sorted(found, key=merit, reverse=True):
        if not is_beaten(matrix):
            distinct.setdefault(matrix.counts, matrix)
    return sorted(distinct.values(), key=lambda matrix: matrix.block.span.start)


def _readings_of(found: Iterator[Block]) -> Iterator[Matrix]:
    for block in found:
        narrowest = max(block.counts_beside + 1, len(block.rows[0]) - MOST_OTHER_COLUMNS)
        for width in range(min(len(block.rows[0]), MOST_CLASSES), narrowest - 1, -1):
            for matrix in _without_totals(block, width):
                rates = sum(is_rate(cell) for row in matrix.cells for cell in row)
                is_mostly_counts = 2 * max(rates, matrix.faults) <= len(matrix.cells) * width
                if is_mostly_counts and (named := _named(matrix)):
                    yield named


def _without_totals(block: Block, width: int) -> Iterator[Matrix]:
    """The block's first columns, if its row of totals is right for them."""
    rows = tuple(row[:width] for row in block.rows)
    columns = list(zip(*rows, strict=True))
    has_sums = any(_holds_sums(column, rows) for column in block.columns[width:])
    if block.totals is not None:
        if len(block.totals) >= width and all(map(is_sum, block.totals, columns)):
            yield Matrix(block, rows, has_totals=True)
        return
    ends_in_sums = len(rows) > 2 and all(is_sum(column[-1], column[:-1]) for column in columns)
    if not (ends_in_sums and is_total(" ".join(block.labels[-1]))):
        yield Matrix(block, rows, has_totals=has_sums)
    if ends_in_sums and headings.has_no_labels(block):
        yield Matrix(replace(block, rows=block.rows[:-1]), rows[:-1], has_totals=True)


def _holds_sums(column: Cells, rows: Sequence[Cells]) -> bool:
    return all(map(is_sum, column, rows))


def _explains_other_columns(matrix: Matrix) -> bool:
    """Every column that is left out must be totals, rates, or headed as a statistic."""
    after, width = matrix.heading.after if matrix.heading else (), len(matrix.cells[0])
    can_check_totals = width >= len(matrix.cells)  # the other columns may be printed further down
    for n, column in enumerate(matrix.block.columns[width:]):
        title = after[n] if n < len(after) else ""
        is_statistic = is_summary(title) and not (is_total(title) and can_check_totals)
        if not (is_statistic or any(map(is_rate, column)) or _holds_sums(column, matrix.cells)):
            return False
    return True


def _ends_in_totals(matrix: Matrix) -> bool:
    are_sums = all(is_sum(row[-1], row[:-1]) for row in matrix.cells)
    return are_sums and is_total(matrix.column_names[-1])


def _named(bare: Matrix) -> Matrix | None:
    """With the names that fit it best, or None if it cannot be a confusion matrix."""
    block, height, width = bare.block, len(bare.cells), len(bare.cells[0])
    if not FEWEST_CLASSES <= max(height, width) <= MOST_CLASSES:
        return None
    ways = headings.row_names(block)
    headed = [
        replace(bare, row_names=names, heading=heading)
        for names in ways or [()]
        for heading in headings.headings(block, width, names)
    ]
    if any(each.names_agree or not ways for each in filter(_ends_in_totals, headed)):
        return None
    headed = list(filter(_explains_other_columns, headed))
    if confirmed := next((each for each in headed if each.names_agree), None):
        return confirmed
    if not headings.has_evident_labels(block) or not (ways or headings.has_no_labels(block)):
        return None
    for each in headed:
        has_room = height == width or (height > width and bool(ways))
        if has_room and each.heading and headings.is_evident(each.heading, block):
            return each
    if height == width and not block.needs_heading and _explains_other_columns(bare):
        return replace(bare, row_names=ways[0] if ways else ())
    return None


def _joined(found: list[Matrix]) -> list[Matrix]:
    """A console prints a wide table in parts, each with the same rows and some of the columns."""
    joined: list[Matrix] = []
    for part in sorted(found, key=lambda matrix: matrix.block.span.start):
        first = next((each for each in joined if _continues(part, each)), None)
        if first and first.heading:
            joined[joined.index(first)] = replace(
                first,
                block=replace(
                    first.block, span=range(first.block.span.start, part.block.span.stop)
                ),
                cells=tuple(a + b for a, b in zip(first.cells, part.cells, strict=True)),
                heading=first.heading._replace(names=first.column_names + part.column_names),
            )
        else:
            joined.append(part)
    return joined


def _continues(part: Matrix, first: Matrix) -> bool:
    return (
        part.names_agree
        and first.names_agree
        and part.row_names == first.row_names
        and not part.block.overlaps(first.block)
        and not set(part.column_names) & set(first.column_names)
    )


def _is_cut_short(matrix: Matrix) -> bool:
    """Whether a class that seems to be missing is in fact on a line just outside the block."""
    block = matrix.block
    beside = [*block.above, *block.lines[block.span.stop : block.span.stop + 2]]
    others = (line for line in beside if not (matrix.heading and line is matrix.heading.line))
    missing = matrix.missing
    return bool(missing) and any(headings.mentions(line, missing) for line in others)
