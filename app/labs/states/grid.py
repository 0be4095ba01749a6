"""The lab's grid of fields, read as a black box, and filled from counts."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from app.engine.activity import State
from app.estimation.many_states import BlackBox, Tallies
from app.parsing.answers import read_probability
from app.parsing.counts import read_count
from app.parsing.numerals import Unreadable
from app.parsing.pasted_tables import LONGEST_NAME, MOST, read_list, read_matrix

LETTERS = "ABCDEF"
# Report i and state j, from 1. `mu` is the deployment's reports and `q` the source's mix.
FIELDS = [
    *(f"m{i}{j}" for i in range(1, MOST + 1) for j in range(1, MOST + 1)),
    *(f"{name}{i}" for name in ("mu", "q") for i in range(1, MOST + 1)),
]


class Grid(NamedTuple):
    """`box` is None while `faults` say, by field, what stops it being read."""

    names: list[str]
    box: BlackBox | None
    tallies: Tallies | None
    faults: dict[str, str]


def read_grid(fields: State) -> Grid:
    numbers, counted = range(1, int(fields["states"]) + 1), fields["cells"] == "counts"
    given = fields["names"].split("\n") if fields["names"] else []
    names = [given[j - 1][:LONGEST_NAME] if j <= len(given) else LETTERS[j - 1] for j in numbers]
    faults: dict[str, str] = {}

    def line(what: str, cells: dict[str, str]) -> tuple[Fraction, ...]:
        values = []
        for field, where in cells.items():
            try:
                values.append(
                    Fraction((read_count if counted else read_probability)(fields[field]))
                )
            except Unreadable as cause:
                faults[field] = f"{where}: {cause}"
        if len(values) == len(cells) and (fault := _total_fault(values, counted)):
            faults[next(iter(cells))] = f"{what} {fault}"
        return tuple(values)

    columns = tuple(
        line(
            f"The column of state {state}",
            {f"m{i}{j}": f"Report {names[i - 1]}, state {state}" for i in numbers},
        )
        for j, state in enumerate(names, 1)
    )
    reports = line(
        "The deployment column", {f"mu{i}": f"Report {names[i - 1]}, deployment" for i in numbers}
    )
    if counted:
        tallies = Tallies(tuple(tuple(map(int, c)) for c in columns), tuple(map(int, reports)))
        return Grid(names, None, None, faults) if faults else Grid(names, tallies.box, tallies, {})
    source = line("The source's mix", {f"q{j}": f"Source, state {names[j - 1]}" for j in numbers})
    if not faults and 0 in source:
        faults[f"q{source.index(Fraction(0)) + 1}"] = "Every state must occur in the source."
    return Grid(names, None if faults else BlackBox(columns, reports, source), None, faults)


def _total_fault(values: Sequence[Fraction], counted: bool) -> str:
    if counted:
        return "" if any(values) else "has no cases, so its shares are unknown."
    return "" if sum(values) == 1 else f"adds up to {sum(values)}, and must add up to 1."


def filled(
    by_state: Sequence[Sequence[object]], reports: Sequence[object], names: Sequence[str] = ()
) -> dict[str, str]:
    """The fields for a matrix given state by state. Given as `int`, its cells are counts."""
    size = len(reports)
    fields = dict.fromkeys(FIELDS, "0") | {"states": str(size), "names": "\n".join(names)}
    for j, column in enumerate(by_state, 1):
        fields |= {f"m{i}{j}": str(cell) for i, cell in enumerate(column, 1)}
        fields |= {f"mu{j}": str(reports[j - 1]), f"q{j}": str(Fraction(1, size))}
    return fields | {"cells": "counts" if isinstance(reports[0], int) else "rates"}


class Clipboard(NamedTuple):
    """The paste, as far as it can be read."""

    tallies: Tallies | None
    by_state: tuple[tuple[int, ...], ...]
    names: tuple[str, ...]
    notes: tuple[str, ...]
    faults: dict[str, str]

    @property
    def labels(self) -> Sequence[str]:
        return self.names or LETTERS[: len(self.by_state)]


def read_clipboard(fields: State) -> Clipboard:
    by_state: tuple[tuple[int, ...], ...] = ()
    names: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    field = "matrix"
    try:
        rows, names, notes = read_matrix(fields[field])
        field = "rows"
        if not fields[field]:
            raise Unreadable("Say which way round the matrix is. The counts cannot tell.")
        by_state = rows if fields[field] == "states" else tuple(zip(*rows, strict=True))
        field = "reports"
        tallies = Tallies(by_state, read_list(fields[field], names, len(rows)))
    except Unreadable as cause:
        return Clipboard(None, by_state, names, notes, {field: str(cause)})
    return Clipboard(tallies, by_state, names, notes, {})
