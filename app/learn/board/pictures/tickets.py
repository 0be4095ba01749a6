"""Markers and their tickets: under each marker, in a row of flags, and sorted into the table.

These objects are hashable and work things out on demand, so a drawing can be cached by them.
"""

from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, islice, repeat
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
from app.display.numbers import as_percent, mixed_number, number
from app.display.text import width
from app.i18n import _, ngettext, with_commas
from app.learn.board.fields import MARKER_FIELDS
from app.learn.board.markers import candidate_of, share_in_s
from app.learn.scenarios import ON_BOARD, phrase
from app.learn.story import Story

ROWS = {"s": S_ROW, "n": N_ROW}
PER_MARKER = TICKETS // MARKERS
Places = tuple[str, ...]
_LETTERS_IN_ROW = 44  # on a phone
_MARKERS_IN_S = phrase(ON_BOARD, "Markers that are {s}: %(count)s of 8.")
# Translators: Read aloud for a marker that is split between the two states.
_PARTLY_IN_S = phrase(ON_BOARD, "%(share)s {s}")
_IN_YOUR_MIX = phrase(
    ON_BOARD, "Flagged in your mix: %(count)s", own="“{positive}” in your mix: %(count)s"
)
_FLAGGED_AND_S = phrase(ON_BOARD, "Flagged and {s}", own="“{positive}” and “%(s)s”")
_FLAGGED_AND_N = phrase(ON_BOARD, "Flagged and {n}", own="“{positive}” and “%(n)s”")


def length(share: Fraction | float) -> str:
    """A share as an SVG length."""
    return f"{float(share) * 100:.4g}%"


def labelled(label: str, value: str) -> str:
    return _("%(label)s: %(value)s", label=label, value=value)


def in_your_mix(story: Story, amount: str) -> str:
    return story.scenario.say(_IN_YOUR_MIX, count=amount)


def both_labels(story: Story) -> tuple[str, str]:
    """Of the flagged cases in each state."""
    return story.scenario.say(_FLAGGED_AND_S), story.scenario.say(_FLAGGED_AND_N)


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
    origins: list[int]  # for each whole ticket, the number of its marker, or 0 if it has none
    part: Fraction  # what is left of one more ticket

    @classmethod
    def of(cls, table: Table, cell: str, places: Places = ()) -> "Tickets":
        whole, part = divmod(tickets(table.total((cell,))), 1)
        place, row = ("S", S_ROW) if cell in S_ROW else ("N", N_ROW)
        from_each = int(PER_MARKER * table.total((cell,)) / (table.total(row) or 1))
        numbers = [number for number, each in enumerate(places, 1) if each == place]
        origins = chain((number for number in numbers for _ticket in range(from_each)), repeat(0))
        return cls(cell, list(islice(origins, whole)), part)


class Marker(NamedTuple):
    number: int
    field: str
    place: str  # S, N or split
    share_in_s: Fraction
    where: str

    @property
    def edit(self) -> str:
        """A click moves it to the other state, and a split marker to S."""
        return f"{self.field}={'N' if self.place == 'S' else 'S'}"


class Lane(NamedTuple):
    """One state's row of markers."""

    state: str  # s or n
    name: str
    rate: str


@dataclass(frozen=True)
class Markers:
    story: Story
    places: Places
    shows_symbols: bool = False

    def lane(self, state: str) -> Lane:
        a, b = self.story.problem.channel
        flagged = PER_MARKER * (a if state == "s" else b)
        if (words := self.story.scenario).is_own:
            rate = _("“%(report)s” for %(count)s of 4", report=words.positive, count=flagged)
        else:
            # Translators: Said of the 4 tickets of one marker. Space is tight.
            rate = ngettext("%(num)s of 4 gets flagged", "%(num)s of 4 get flagged", int(flagged))
        return Lane(state, state_label(self.story, state, self.shows_symbols), rate)

    @property
    def ticket_classes(self) -> list[str]:
        """For each of a marker's tickets, the states in which it is flagged."""
        rates = dict(zip(ROWS, self.story.problem.channel, strict=True))
        return [
            " ".join(f"if-{state}" for state, rate in rates.items() if ticket < rate * PER_MARKER)
            for ticket in range(PER_MARKER if self.story.has_tickets else 0)
        ]

    @property
    def description(self) -> str:
        return self.story.scenario.say(_MARKERS_IN_S, count=in_markers(candidate_of(self.places)))

    def spoken(self, state: str) -> str:
        """What a screen reader says of a marker that is wholly in this state."""
        name = self.story.scenario.word(state)
        return with_commas((name, self.lane(state).rate)) if self.story.has_tickets else name

    @property
    def each(self) -> list[Marker]:
        whole, markers = {"S": self.spoken("s"), "N": self.spoken("n")}, []
        for position, (field, place) in enumerate(zip(MARKER_FIELDS, self.places, strict=True), 1):
            share = share_in_s(place)
            where = whole.get(place) or self.story.scenario.say(_PARTLY_IN_S, share=number(share))
            markers.append(
                Marker(position, field.name, place if place in whole else "split", share, where)
            )
        return markers


def state_label(story: Story, state: str, with_symbol: bool) -> str:
    name, symbol = story.scenario.name(state), state.upper()
    has_symbol = getattr(story.scenario, state).endswith(symbol)
    return f"{name} ({symbol})" if with_symbol and not has_symbol else name


class Box(NamedTuple):
    """A ticket in a row. Its place and its width are SVG lengths."""

    cell: str
    origin: int
    x: str
    width: str


@dataclass(frozen=True)
class FlagRow:
    """The flagged tickets side by side, with a line at the observed count."""

    story: Story
    label: str
    table: Table
    slots: int  # how many tickets the row has room for
    places: Places = ()
    observed: Fraction | None = None
    observed_label: str = ""

    @classmethod
    def of_mix(
        cls, story: Story, places: Places, table: Table, with_observed: bool = True
    ) -> "FlagRow":
        channel, r = story.problem
        label = in_your_mix(story, story.count(table.positive))
        slots = max(ceil(tickets(max(*channel, r))), 20)
        if not with_observed:
            return cls(story, label, table, slots, places)
        return cls(story, label, table, slots, places, r, story.observed_label(story.count(r)))

    @classmethod
    def of_table(cls, story: Story, label: str, t: Fraction) -> "FlagRow":
        return cls(story, label, story.problem.channel.table(t), slots=16)

    @property
    def description(self) -> str:
        table, (s, n) = self.table, both_labels(self.story)
        return _(
            "%(s_label)s: %(s_count)s. %(n_label)s: %(n_count)s. That is %(total)s of 32.",
            s_label=s,
            n_label=n,
            s_count=in_tickets(table.s_pos),
            n_count=in_tickets(table.n_pos),
            total=in_tickets(table.positive),
        )

    @property
    def boxes(self) -> list[Box]:
        boxes, start = [], 0.0
        for pile in (Tickets.of(self.table, cell, self.places) for cell in POSITIVES):
            sizes = [(origin, 1.0) for origin in pile.origins] + [(0, float(pile.part))]
            for origin, size in (each for each in sizes if each[1]):
                x, width = (start + 0.08 * size) / self.slots, 0.84 * size / self.slots
                boxes.append(Box(pile.cell, origin, length(x), length(width)))
                start += size
        return boxes

    @property
    def line(self) -> Fraction:
        """Where the observed count falls, as a share of the row."""
        return tickets(self.observed or Fraction(0)) / self.slots


def text_anchor(share: Fraction | float, label: str = "") -> str:
    """Keeps a label inside its drawing when it is near an edge."""
    half = min(max(0.22, width(label) / 2 / _LETTERS_IN_ROW), 0.5)
    return "start" if share < half else "end" if share > 1 - half else "middle"


class Amount(NamedTuple):
    """A cell or a total of the table."""

    text: str
    share: Share
    shows_share: bool


@dataclass(frozen=True)
class CountTable:
    """The cases by state and report. `amounts` is one of the options of that field."""

    story: Story
    table: Table
    places: Places = ()
    amounts: str = "counts"
    shows_symbols: bool = True
    shows_shares: bool = True  # beside the counts of tickets
    shows_tickets: bool = True

    def label(self, state: str) -> str:
        return state_label(self.story, state, self.shows_symbols)

    def amount(self, cells: Cells) -> Amount:
        total, has_tickets = self.table.total(cells), self.story.has_tickets
        text = write_amount(
            self.story, self.table, cells, "counts" if has_tickets else self.amounts
        )
        is_short = total.denominator <= 1000
        return Amount(text, Share(total, cells), has_tickets and self.shows_shares and is_short)

    def cells(self, state: str) -> list[tuple[str, Amount, Tickets | None]]:
        has_tickets = self.story.has_tickets and self.shows_tickets
        return [
            (
                cell,
                self.amount((cell,)),
                Tickets.of(self.table, cell, self.places) if has_tickets else None,
            )
            for cell in ROWS[state]
        ]

    def row_total(self, state: str) -> Amount:
        return self.amount(ROWS[state])

    @property
    def column_totals(self) -> list[Amount]:
        return [self.amount(cells) for cells in (POSITIVES, NEGATIVES, EVERY_CELL)]


def write_amount(story: Story, table: Table, cells: Cells, amounts: str) -> str:
    if amounts == "counts":
        return story.count_in(table, cells)
    return (as_percent if amounts == "percents" else number)(table.total(cells))
