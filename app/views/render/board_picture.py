"""The board's picture: markers, tickets and their flow. Floats here are lengths only.

These objects are hashable and work things out on demand, so a drawing can be cached by them.
"""

from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from app.core.mixture import (
    EVERY_CELL,
    MARKERS,
    N_ROW,
    NEGATIVES,
    POSITIVES,
    S_ROW,
    TICKETS,
    Cells,
    Table,
    eighths,
    tickets,
)
from app.display.numbers import mixed_number, number
from app.workshop.fields import MARKER_FIELDS
from app.workshop.markers import share_in_s

ROWS = {"s": S_ROW, "n": N_ROW}


def length(share: Fraction | float) -> str:
    """A share as an SVG length."""
    return f"{float(share) * 100:.4g}%"


def in_tickets(share: Fraction) -> str:
    return mixed_number(tickets(share))


def in_markers(share: Fraction) -> str:
    return mixed_number(eighths(share))


class Share(NamedTuple):
    """A fraction that highlights the cells of its numerator and its denominator."""

    value: Fraction | str
    numerator: Cells
    denominator: Cells = EVERY_CELL


def forecast(table: Table) -> Share:
    return Share(table.posterior, ("s_pos",), POSITIVES)


class Tickets(NamedTuple):
    """The tickets of one cell."""

    cell: str
    share: Fraction

    @property
    def whole(self) -> int:
        return int(tickets(self.share))

    @property
    def part(self) -> Fraction:
        """What is left of one more ticket."""
        return tickets(self.share) % 1


class Amount(NamedTuple):
    """A cell or a total of the table."""

    share: Share
    caption: str


@dataclass(frozen=True)
class TicketTable:
    table: Table

    def amount(self, cells: Cells) -> Amount:
        total = self.table.total(cells)
        caption = "1 ticket" if tickets(total) == 1 else f"{in_tickets(total)} tickets"
        return Amount(Share(total, cells), caption)

    def cells(self, state: str) -> list[tuple[Amount, Tickets]]:
        return [
            (self.amount((cell,)), Tickets(cell, self.table.total((cell,)))) for cell in ROWS[state]
        ]

    def row_total(self, state: str) -> Amount:
        return self.amount(ROWS[state])

    @property
    def column_totals(self) -> list[Amount]:
        return [self.amount(cells) for cells in (POSITIVES, NEGATIVES, EVERY_CELL)]


class Marker(NamedTuple):
    number: int
    field: str
    place: str  # S, N or split
    share_in_s: Fraction

    @property
    def edit(self) -> str:
        """A click moves it to the other state, and a split marker to S."""
        return f"{self.field}={'N' if self.place == 'S' else 'S'}"

    @property
    def where(self) -> str:
        return f"{number(self.share_in_s)} in S" if self.place == "split" else f"in {self.place}"


@dataclass(frozen=True)
class Markers:
    places: tuple[str, ...]

    @property
    def each(self) -> list[Marker]:
        placed = enumerate(zip(MARKER_FIELDS, self.places, strict=True), 1)
        return [
            Marker(
                position, field.name, place if place in ("S", "N") else "split", share_in_s(place)
            )
            for position, (field, place) in placed
        ]


@dataclass(frozen=True)
class Lane:
    """One state's row of markers, with what the channel does to each marker in it."""

    state: str  # s or n
    rate: Fraction
    name: str = ""

    @property
    def positives(self) -> Tickets:
        return Tickets(ROWS[self.state][0], self.rate / MARKERS)

    @property
    def negatives(self) -> Tickets:
        return Tickets(ROWS[self.state][1], (1 - self.rate) / MARKERS)

    @property
    def rate_share(self) -> Share:
        return Share(self.rate, (self.positives.cell,), ROWS[self.state])


class Ribbon(NamedTuple):
    """One cell's tickets, on their way from the bar of states to the bar of reports."""

    cell: str
    above: float
    below: float
    width: float

    @property
    def is_positive(self) -> bool:
        return self.cell in POSITIVES

    @property
    def outline(self) -> str:
        top, foot = self.above + self.width, self.below + self.width
        return (
            f"M{self.above:g} 15C{self.above:g} 40 {self.below:g} 34 {self.below:g} 59"
            f"H{foot:g}C{foot:g} 34 {top:g} 40 {top:g} 15z"
        )

    @property
    def cuts(self) -> str:
        """The lines that divide this cell's two bars into tickets."""
        inside = range(1, ceil(self.width))
        return "".join(f"M{self.above + n:g} 1v14M{self.below + n:g} 59v14" for n in inside)


@dataclass(frozen=True)
class Flow:
    """The tickets sorted by state and then by report, beside the observed total."""

    table: Table
    r: Fraction

    @property
    def ribbons(self) -> list[Ribbon]:
        widths = {cell: float(tickets(share)) for cell, share in self.table._asdict().items()}

        def starts(order: Cells) -> dict[str, float]:
            edges = accumulate((widths[cell] for cell in order), initial=0.0)
            return dict(zip(order, edges, strict=False))

        above, below = starts(EVERY_CELL), starts((*POSITIVES, *NEGATIVES))
        return [
            Ribbon(cell, round(above[cell], 3), round(below[cell], 3), round(widths[cell], 3))
            for cell in reversed((*POSITIVES, *NEGATIVES))
            if widths[cell]
        ]

    @property
    def description(self) -> str:
        return (
            "The channel splits the 32 tickets by state into + and −. It builds "
            f"{in_tickets(self.table.positive)} + tickets, and {in_tickets(self.r)} were observed."
        )

    @property
    def label_anchor(self) -> str:
        """Keeps the observed total's label inside the drawing when it is near an edge."""
        return "start" if self.r < 0.14 else "end" if self.r > 0.86 else "middle"

    @property
    def has_room_on_right(self) -> bool:
        return self.r < 0.55


@dataclass(frozen=True)
class ObservedBar:
    r: Fraction

    ticket_cuts = "".join(f"M{edge} 0v16" for edge in range(1, TICKETS))
    eighth_cuts = "".join(f"M{edge} 0v16" for edge in range(4, TICKETS, 4))
