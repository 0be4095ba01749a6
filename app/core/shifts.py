"""Exact tests of how a source q differs from its target p."""

from enum import Enum, auto
from itertools import combinations
from typing import NamedTuple

from app.core.population import Population


class Reason(Enum):
    """Why an assumption holds, fails, or cannot be tested."""

    NO_DIFFERENCE = auto()
    ETA_DIFFERS = auto()
    ORDER_DIFFERS = auto()
    MASS_DIFFERS = auto()
    SPREAD_DIFFERS = auto()
    POPULATION_EMPTY = auto()
    LEVEL_EMPTY = auto()
    CLASS_EMPTY = auto()


class Finding(NamedTuple):
    """`levels` and `label` say where the reason first applies.

    Where the assumption holds, `levels` are those left out because both tables are empty there.
    """

    reason: Reason
    levels: tuple[int, ...] = ()
    label: int = 0
    cells: frozenset[tuple[int, int]] = frozenset()  # every (x, y) that breaks the assumption

    @property
    def holds(self) -> bool:
        return self.reason is Reason.NO_DIFFERENCE

    @property
    def fails(self) -> bool:
        """A finding that neither holds nor fails could not be tested."""
        return bool(self.cells)


class Shifts(NamedTuple):
    covariate: Finding
    drift: Finding
    cspd: Finding
    outcome: Finding


def classify(p: Population, q: Population) -> Shifts:
    if not p.total or not q.total:
        empty = Finding(Reason.POPULATION_EMPTY)
        return Shifts(empty, empty, empty, empty)
    return Shifts(_covariate(p, q), _drift(p, q), _cspd(p, q), _outcome(p, q))


def shared_levels(p: Population, q: Population) -> list[int]:
    return [x for x in p.levels if p.amount(x) and q.amount(x)]


def eta_order(population: Population, x: int, other: int) -> int:
    """1 if η is greater at level x than at the other level, −1 if it is less, and 0 for a tie."""
    gap = population.eta(x) - population.eta(other)
    return (gap > 0) - (gap < 0)


def _cells_at(levels: list[int]) -> frozenset[tuple[int, int]]:
    return frozenset((x, y) for x in levels for y in (0, 1))


def _unless_a_level_is_missing(p: Population, q: Population) -> Finding:
    for x in p.levels:
        if bool(p.amount(x)) != bool(q.amount(x)):
            return Finding(Reason.LEVEL_EMPTY, (x,))
    return Finding(Reason.NO_DIFFERENCE, tuple(x for x in p.levels if not p.amount(x)))


def _covariate(p: Population, q: Population) -> Finding:
    if moved := [x for x in shared_levels(p, q) if p.eta(x) != q.eta(x)]:
        return Finding(Reason.ETA_DIFFERS, (moved[0],), cells=_cells_at(moved))
    return _unless_a_level_is_missing(p, q)


def _cspd(p: Population, q: Population) -> Finding:
    pairs = combinations(shared_levels(p, q), 2)
    if crossed := [pair for pair in pairs if eta_order(p, *pair) != eta_order(q, *pair)]:
        cells = _cells_at([x for pair in crossed for x in pair])
        return Finding(Reason.ORDER_DIFFERS, crossed[0], cells=cells)
    return _unless_a_level_is_missing(p, q)


def _drift(p: Population, q: Population) -> Finding:
    if moved := [x for x in p.levels if p.mass(x) != q.mass(x)]:
        return Finding(Reason.MASS_DIFFERS, (moved[0],), cells=_cells_at(moved))
    return _cspd(p, q)


def _outcome(p: Population, q: Population) -> Finding:
    in_both = [y for y in (1, 0) if any(p.labelled(y)) and any(q.labelled(y))]
    if moved := [(x, y) for y in in_both for x in p.levels if p.given(x, y) != q.given(x, y)]:
        x, y = moved[0]
        return Finding(Reason.SPREAD_DIFFERS, (x,), y, frozenset(moved))
    if missing := [y for y in (0, 1) if y not in in_both]:
        return Finding(Reason.CLASS_EMPTY, label=missing[0])
    return Finding(Reason.NO_DIFFERENCE)
