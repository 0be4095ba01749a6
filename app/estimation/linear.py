"""Exact linear equations, and their solutions that have no negative part."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm

Vector = tuple[Fraction, ...]


class Equations:
    """Weights for the columns that add up to a total, as a simplex tableau.

    Entries are kept whole, over one `divisor`, because reducing fractions would take most of the
    time (Bareiss's method). `basis[n]` is the column that row n has been solved for. Ties go to
    the first column, so that pivoting never goes round in a circle (Bland's rule).
    """

    def __init__(self, columns: Sequence[Vector], *totals: Vector) -> None:
        every = (*columns, *totals)
        self.size, self.divisor = len(columns), 1
        self.scales = [lcm(*(entry.denominator for entry in column)) for column in every]
        self.rows = [
            [int(entry * scale) for entry, scale in zip(row, self.scales, strict=True)]
            for row in zip(*every, strict=True)
        ]
        self.basis: dict[int, int] = {}
        for column in range(self.size):
            unused = (n for n, row in enumerate(self.rows) if n not in self.basis and row[column])
            if (found := next(unused, None)) is not None:
                self._pivot(found, column)

    def _pivot(self, number: int, column: int) -> None:
        if self.rows[number][column] < 0:
            self.rows[number] = [-entry for entry in self.rows[number]]
        lead = self.rows[number]
        for row in self.rows:
            if row is not lead:
                factor, pairs = row[column], zip(row, lead, strict=True)
                row[:] = [(x * lead[column] - factor * y) // self.divisor for x, y in pairs]
        self.divisor, self.basis[number] = lead[column], column

    @property
    def rank(self) -> int:
        return len(self.basis)

    @property
    def _free(self) -> list[int]:
        return sorted(set(range(self.size)) - set(self.basis.values()))

    def solution(self, total: int = 0) -> Vector | None:
        """One solution for the total with that number. It is the only one if the rank is full."""
        place = self.size + total
        if any(row[place] for n, row in enumerate(self.rows) if n not in self.basis):
            return None
        weights = [Fraction(0)] * self.size
        for n, column in self.basis.items():
            top = self.rows[n][place] * self.scales[column]
            weights[column] = Fraction(top, self.divisor * self.scales[place])
        return tuple(weights)

    def dependent_groups(self) -> list[list[int]]:
        """The groups of columns within which some weight can be traded for others."""
        groups: list[set[int]] = []
        for free in self._free:
            group = {free, *(column for n, column in self.basis.items() if self.rows[n][free])}
            joined = group.union(*(each for each in groups if each & group))
            groups = [*(each for each in groups if not each & group), joined]
        return sorted(map(sorted, groups))

    def extreme_solutions(self) -> list[Vector]:
        """Solutions with no negative weight. Each weight is least in one, and greatest in one."""
        if self.solution() is None or not self._remove_negative_weights():
            return []
        found = set()
        for column in range(self.size):
            for direction in (1, -1):
                self._push(column, direction)
                found.add(self.solution() or ())
        return sorted(found)

    def _remove_negative_weights(self) -> bool:
        while negative := [(j, n) for n, j in self.basis.items() if self.rows[n][self.size] < 0]:
            _, n = min(negative)
            entering = next((j for j in self._free if self.rows[n][j] < 0), None)
            if entering is None:
                return False
            self._pivot(n, entering)
        return True

    def _push(self, column: int, direction: int) -> None:
        """Raise or lower one weight as far as it goes. The weights must have an upper bound."""
        while helpful := [j for j in self._free if direction * self._slope(column, j) > 0]:
            limits = [
                (Fraction(self.rows[n][self.size], self.rows[n][helpful[0]]), j, n)
                for n, j in self.basis.items()
                if self.rows[n][helpful[0]] > 0
            ]
            self._pivot(min(limits)[2], helpful[0])

    def _slope(self, column: int, free: int) -> int:
        """It has the sign of the change in one column's weight, as a free column's rises."""
        rows = [self.rows[n] for n, j in self.basis.items() if j == column]
        return -rows[0][free] if rows else int(column == free)


def inverse(columns: Sequence[Vector]) -> list[Vector] | None:
    """The rows of a square matrix's inverse, if it has one."""
    size = range(len(columns))
    equations = Equations(columns, *(tuple(Fraction(i == j) for j in size) for i in size))
    if equations.rank < len(columns):
        return None
    return list(zip(*(equations.solution(i) or () for i in size), strict=True))
