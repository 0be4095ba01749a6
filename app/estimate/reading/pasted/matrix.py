"""Find the confusion matrix among the blocks of a paste."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property

from app.estimate.reading.class_names import (
    FEWEST_CLASSES,
    MOST_CLASSES,
    Axis,
    is_summary,
    is_total,
    key,
    listed,
    places,
    words_of,
)
from app.estimate.reading.pasted import headings
from app.estimate.reading.pasted.blocks import Block, Cells, blocks
from app.estimate.reading.pasted.cells import count_in, is_rate, is_sum
from app.estimate.reading.pasted.headings import Heading
from app.estimate.reading.pasted.lines import Line, cuttings
from app.estimate.reading.pasted.margins import bodies, holds_sums
from app.estimate.reading.pasted.refusals import IN_PARTS, mistyped, why_no_matrix
from app.estimate.reading.questions import MOST_BUTTONS, Questions
from app.i18n import N_, _, sentences
from app.parsing.numerals import Unreadable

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
    rows_are: Axis | None = None  # if the names of its cells or its columns leave no doubt
    starts_with_tn: bool = False  # whether its first cell is named as the true negatives
    has_own_order: bool = True  # False if the paste only lists its counts, in any order

    @property
    def column_names(self) -> Cells:
        return self.heading.names if self.heading else ()

    @cached_property
    def names_agree(self) -> bool:
        return bool(self.row_names and self.heading) and headings.agree(
            self.row_names, self.column_names
        )

    @property
    def is_square(self) -> bool:
        return len(self.cells) == len(self.cells[0])

    @property
    def evidence(self) -> Evidence:
        fewer, more = sorted((len(self.cells), len(self.cells[0])))
        if not self.names_agree or fewer == 1:
            return Evidence.SHAPE
        return (
            Evidence.ALL_NAMES
            if fewer == more and not self._may_drop_a_class
            else Evidence.SOME_NAMES
        )

    @property
    def _may_drop_a_class(self) -> bool:
        """A column with a name of its own may hold its row's sum by chance."""
        title = self.heading.after[0] if self.heading and self.heading.after else "total"
        has_row_of_totals = self.block.totals is not None or self.block.margin is not None
        return self.has_totals and not (has_row_of_totals or is_summary(title))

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


def matrix_of(
    true: Sequence[str], predicted: Sequence[str], rows: Sequence[Sequence[str]]
) -> Matrix:
    """For counts that were not pasted as a matrix."""
    cells, line = tuple(map(tuple, rows)), Line("", ())
    block = Block((), range(0), tuple((name,) for name in true), cells, ("",) * len(cells))
    heading = Heading(line, (), tuple(predicted), ())
    return Matrix(block, cells, tuple(true), heading, rows_are="states", has_own_order=False)


def read_matrix(text: str, questions: Questions) -> Matrix:
    if not text.strip():
        raise Unreadable(_("Paste the confusion matrix, with one row of counts on each line."))
    cut = cuttings(text)
    found = [each for lines in cut for each in _joined([*_readings_of(blocks(lines))])]
    best = _best(found)
    if not best:
        raise Unreadable(why_no_matrix(cut))
    if cut_short := next(filter(_is_cut_short, best), None):
        rows = [line for line in cut_short.block.lines if line.counts and not line.holds_rates]
        raise Unreadable(
            mistyped(rows)
            or sentences(
                _(
                    "The counts for %(names)s could not be joined to the rest. Check that every "
                    "row has a count for each class.",
                    names=listed(cut_short.missing),
                ),
                IN_PARTS,
            )
        )
    if len(best) == 1:
        return best[0]
    return questions.ask(
        N_("This can be read as more than one matrix. Which one do you mean?"),
        {_described(n, each): each for n, each in enumerate(best[:MOST_BUTTONS], 1)},
        N_("Paste one table, with no totals, and with the classes named above it and beside it."),
    )


def _described(number: int, matrix: Matrix) -> str:
    rows = "; ".join(", ".join(row[:4]) + ", …" * (len(row) > 4) for row in matrix.cells[:2])
    return N_(
        "%(number)s. A table of %(rows)s by %(columns)s counts, which begin %(cells)s",
        number=number,
        rows=len(matrix.cells),
        columns=len(matrix.cells[0]),
        cells=rows,
    )


def _best(found: Sequence[Matrix]) -> list[Matrix]:
    """The readings that no better reading of the same lines rules out, each of them once."""

    def merit(matrix: Matrix) -> tuple[Evidence, bool]:
        return matrix.evidence, not matrix.faults

    def is_beaten(matrix: Matrix) -> bool:
        """Stray numbers in titles and statistics seldom make a square."""
        is_stray = matrix.evidence is Evidence.SHAPE and not matrix.is_square
        return any(
            merit(it) > merit(matrix)
            if it.block.overlaps(matrix.block)
            else is_stray and it.is_square
            for it in found
        )

    distinct: dict[object, Matrix] = {}
    for matrix in sorted(found, key=merit, reverse=True):
        if not is_beaten(matrix):
            distinct.setdefault(matrix.counts, matrix)
    return sorted(distinct.values(), key=lambda matrix: matrix.block.span.start)


def _readings_of(found: Iterator[Block]) -> Iterator[Matrix]:
    for block in found:
        narrowest = max(block.counts_beside + 1, len(block.rows[0]) - MOST_OTHER_COLUMNS)
        for width in range(min(len(block.rows[0]), MOST_CLASSES), narrowest - 1, -1):
            for body, cells, has_totals in bodies(block, width):
                matrix = Matrix(body, cells, has_totals=has_totals)
                rates = sum(is_rate(cell) for row in cells for cell in row)
                if len(cells) > 1 and all(is_rate(row[-1]) for row in cells):
                    continue
                is_mostly_counts = 2 * max(rates, matrix.faults) <= len(cells) * len(cells[0])
                if is_mostly_counts and (named := _named(matrix)):
                    yield named


def _explains_other_columns(matrix: Matrix) -> bool:
    """Every column that is left out must be totals, rates, or headed as a statistic."""
    after, width = matrix.heading.after if matrix.heading else (), len(matrix.cells[0])
    can_check_totals = width >= len(matrix.cells)  # the other columns may be printed further down
    are_floats = "." in matrix.cells[0][0]
    for n, column in enumerate(matrix.block.columns[width:]):
        title = after[n] if len(after) >= len(matrix.block.columns) - width else ""
        is_statistic = is_summary(title) and not (is_total(title) and can_check_totals)
        has_decimals = any(is_rate(cell) or ("." in cell and not are_floats) for cell in column)
        is_margin = width + n == matrix.block.margin or holds_sums(column, matrix.cells)
        if not (is_statistic or has_decimals or is_margin):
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
    """Whether a class that seems to be missing begins a row or a heading outside the block."""
    block, missing = matrix.block, [key(name) for name in matrix.missing]
    beside = [*block.above, *block.lines[block.span.stop : block.span.stop + 3]]
    heading = matrix.heading and matrix.heading.line
    starts = [words_of(" ".join(line.cells)) for line in beside if line is not heading]
    return any(start[: len(name)] == name for start in starts for name in missing)
