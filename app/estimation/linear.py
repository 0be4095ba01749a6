"""Exact linear equations."""

from collections.abc import Sequence
from fractions import Fraction

Vector = tuple[Fraction, ...]


def solve(columns: Sequence[Vector], total: Vector) -> tuple[Vector | None, int]:
    """Weights for the columns that add up to the total, if there are any, and the columns' rank.

    They are the only such weights when the rank is the number of columns.
    """
    rows = [list(row) for row in zip(*columns, total, strict=True)]
    pivots: list[int] = []
    for column in range(len(columns)):
        rank = len(pivots)
        found = next((index for index in range(rank, len(rows)) if rows[index][column]), None)
        if found is None:
            continue
        rows[rank], rows[found] = rows[found], rows[rank]
        lead = rows[rank] = [entry / rows[rank][column] for entry in rows[rank]]
        for row in rows:
            if row is not lead and (factor := row[column]):
                row[:] = (entry - factor * other for entry, other in zip(row, lead, strict=True))
        pivots.append(column)
    if any(row[-1] for row in rows[len(pivots) :]):
        return None, len(pivots)
    weights = {column: row[-1] for column, row in zip(pivots, rows, strict=False)}
    return tuple(weights.get(column, Fraction(0)) for column in range(len(columns))), len(pivots)


def inverse(columns: Sequence[Vector]) -> list[Vector] | None:
    """The rows of a square matrix's inverse, if it has one."""
    size = range(len(columns))
    solved = [solve(columns, tuple(Fraction(i == j) for j in size))[0] for i in size]
    found = [column for column in solved if column is not None]
    return list(zip(*found, strict=True)) if len(found) == len(columns) else None
