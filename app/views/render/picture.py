"""Geometry for the board's picture. Floats here are lengths, never probabilities."""

from bisect import bisect_left, bisect_right
from fractions import Fraction
from functools import cache
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from app.core.mixture import MARKERS, TICKETS, Table, tickets
from app.workshop.board import Board
from app.workshop.markers import FIELDS, share_in_s

PERFORATIONS = "".join(f"M{edge} 0v16" for edge in range(1, TICKETS))
EIGHTHS = "".join(f"M{edge} 0v16" for edge in range(4, TICKETS, 4))


def percent(share: Fraction | float) -> str:
    return f"{float(share) * 100:.4g}%"


def share(part: Fraction | int, whole: Fraction | int) -> str:
    return percent(Fraction(part, whole))


class Marker(NamedTuple):
    number: int
    field: str
    place: str  # S, N or split
    share: Fraction


def markers(places: tuple[str, ...]) -> list[Marker]:
    return [
        Marker(number, field, place if place in ("S", "N") else "split", share_in_s(place))
        for number, (field, place) in enumerate(zip(FIELDS, places, strict=True), 1)
    ]


class Ribbon(NamedTuple):
    """One cell's tickets, on their way from the bar of states to the bar of reports."""

    cell: str
    above: float
    below: float
    width: float

    @property
    def outline(self) -> str:
        top, foot = self.above + self.width, self.below + self.width
        return (
            f"M{self.above:g} 15C{self.above:g} 40 {self.below:g} 34 {self.below:g} 59"
            f"H{foot:g}C{foot:g} 34 {top:g} 40 {top:g} 15z"
        )

    @property
    def cuts(self) -> str:
        """The lines that part this cell's two bars into tickets."""
        inside = range(1, ceil(self.width))
        return "".join(f"M{self.above + n:g} 1v14M{self.below + n:g} 59v14" for n in inside)


def ribbons(table: Table) -> list[Ribbon]:
    widths = {cell: float(tickets(share)) for cell, share in table._asdict().items()}

    def starts(*order: str) -> dict[str, float]:
        return dict(zip(order, accumulate((widths[c] for c in order), initial=0.0), strict=False))

    above = starts("s_pos", "s_neg", "n_pos", "n_neg")
    below = starts("s_pos", "n_pos", "s_neg", "n_neg")
    return [
        Ribbon(cell, round(above[cell], 3), round(below[cell], 3), round(widths[cell], 3))
        for cell in ("n_neg", "s_neg", "n_pos", "s_pos")
        if widths[cell]
    ]


def stubs(share: Fraction) -> tuple[int, Fraction]:
    """A cell's whole tickets, and the part of one that is left."""
    return divmod(tickets(share), 1)


def of_one_marker(rate: Fraction, positive: bool = True) -> Fraction:
    """The share of all tickets that one marker sends to + or to −."""
    return (rate if positive else 1 - rate) / MARKERS


@cache
def ladder(rungs: int) -> tuple[Fraction, ...]:
    """The values that a stepper visits."""
    return tuple(Fraction(rung, rungs) for rung in range(rungs + 1))


def step(value: Fraction, rungs: int, up: bool) -> Fraction:
    """The next rung above or below the value. At the end of the ladder, the value itself."""
    values = ladder(rungs)
    index = bisect_right(values, value) if up else bisect_left(values, value) - 1
    return values[index] if 0 <= index <= rungs else value


def label_anchor(share: Fraction) -> str:
    """Keeps a label inside the drawing when its mark is near an edge."""
    return "start" if share < 0.14 else "end" if share > 0.86 else "middle"


def lit(board: Board) -> tuple[str, str]:
    """The cells behind a mistaken number, if the table on screen really gives that number."""
    cells = board.table._asdict()
    for check in board.audit:
        for mistake in check.mistakes:
            top, bottom = (
                sum((cells[cell] for cell in part.split()), Fraction(0))
                for part in (mistake.top, mistake.bottom)
            )
            if bottom and abs(top / bottom - Fraction(check.answer)) < 0.01:
                return mistake.top, mistake.bottom
    observed = any(m.top == "s_pos n_pos" for check in board.audit for m in check.mistakes)
    return ("observed", "") if observed else ("", "")
