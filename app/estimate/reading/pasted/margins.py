"""Tell a table's totals from its classes by their sums, whatever they are called."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from app.estimate.reading.class_names import is_total
from app.estimate.reading.pasted.blocks import Block, Cells
from app.estimate.reading.pasted.cells import count_in, is_sum
from app.estimate.reading.pasted.headings import has_no_labels


class Body(NamedTuple):
    block: Block
    cells: tuple[Cells, ...]
    has_totals: bool  # whether totals were found, and are right


def holds_sums(margin: Sequence[str], lines: Sequence[Cells]) -> bool:
    return all(map(is_sum, margin, lines))


def _ends_in_sums(rows: Sequence[Cells]) -> bool:
    return len(rows) > 2 and holds_sums(rows[-1], list(zip(*rows[:-1], strict=True)))


def _has_margins(rows: Sequence[Cells], label: str) -> bool:
    """Whether a square's last row and column sum up the rest, or only its errors, as in R's mlr."""
    if len(rows) != len(rows[0]) or not count_in(rows[-1][-1]):
        return False
    if "err" in label.lower():
        rows = [*((*row[:n], "0", *row[n + 1 :]) for n, row in enumerate(rows[:-1])), rows[-1]]
    return _ends_in_sums(rows) and _ends_in_sums(list(zip(*rows, strict=True)))


def bodies(block: Block, width: int) -> Iterator[Body]:
    """The block's first columns, without a row of totals. A row called Total must be right."""
    rows = tuple(row[:width] for row in block.rows)
    if block.totals is not None:
        columns = zip(*rows, strict=True)
        if len(block.totals) >= width and all(map(is_sum, block.totals, columns)):
            yield Body(block, rows, True)
        return
    shorter = replace(
        block, labels=block.labels[:-1], rows=block.rows[:-1], remarks=block.remarks[:-1]
    )
    label = " ".join(block.labels[-1])
    if _has_margins(rows, label):
        yield Body(replace(shorter, margin=width - 1), tuple(row[:-1] for row in rows[:-1]), True)
        return
    ends_in_sums = _ends_in_sums(rows)
    if not (ends_in_sums and is_total(label)):
        yield Body(block, rows, any(holds_sums(each, rows) for each in block.columns[width:]))
    if ends_in_sums and (has_no_labels(block) or not any(block.labels[-1])):
        yield Body(shorter, rows[:-1], True)
