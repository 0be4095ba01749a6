"""The picture of a student's mix on a board: tickets or a population, and the handle under it."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from app.core.mixture import MARKERS, TICKETS
from app.display.controls import Choices
from app.display.handle import Handle, Value, slider
from app.display.numbers import as_percent, decimal
from app.i18n import ENGLISH, pgettext, using
from app.learn.board.board import Board
from app.learn.board.fields import AMOUNT_NAMES, AMOUNTS, CANDIDATE
from app.learn.board.pictures.population import Population
from app.learn.board.pictures.stops import PERCENT_SCALE, percent_values
from app.learn.board.pictures.tickets import CountTable, FlagRow, Markers, in_markers
from app.learn.scenarios import ON_BOARD, phrase

_SHARE = phrase(ON_BOARD, "Share that is {s}")


class Rows(StrEnum):
    """How the markers are laid out. The value is a CSS class."""

    TWO = "two-rows"
    ONE = "one-row"
    HIDDEN = "hidden"


@dataclass(frozen=True)
class MixPicture:
    """Hidden markers and a hidden table stay in the page, because scripts rely on them."""

    board: Board
    amounts: str
    rows: Rows
    shows_count: bool  # the row of flags, or the population
    shows_table: bool
    shows_symbols: bool = False
    can_split: bool = False  # whether markers get the handle that splits one

    @property
    def markers(self) -> Markers:
        return Markers(self.board.story, self.board.places, self.shows_symbols)

    @property
    def flag_row(self) -> FlagRow | None:
        if not self.shows_count or not self.board.story.has_tickets:
            return None
        return FlagRow.of_mix(self.board.story, self.board.places, self.board.table)

    @property
    def population(self) -> Population | None:
        if not self.shows_count or self.board.story.has_tickets:
            return None
        return Population(self.board.story, self.board.table, self.amounts)

    @property
    def amount_choices(self) -> Choices:
        return Choices(AMOUNTS.name, tuple(AMOUNT_NAMES.items()), self.amounts)

    @property
    def table(self) -> CountTable:
        board, symbols = self.board, self.shows_symbols
        return CountTable(
            board.story, board.table, board.places, self.amounts, symbols, symbols, self.shows_table
        )

    @property
    def label(self) -> str:
        return self.board.story.scenario.say(_SHARE)

    @property
    def handle(self) -> Handle:
        board, story = self.board, self.board.story
        values = _ticket_steps(board) if story.has_tickets else _percent_steps(board)
        typed = board.values.text[CANDIDATE.name] if board.has_candidate else str(board.candidate)
        spoken = _in_markers if story.has_tickets else as_percent
        values.setdefault(board.candidate, Value(typed, spoken(board.candidate)))
        scale = () if story.has_tickets else PERCENT_SCALE
        return slider(CANDIDATE.name, story.scenario.name("s"), values, board.candidate, scale)


def _in_markers(t: Fraction) -> str:
    """“1/2 of 8” would sound like half of the markers."""
    if 0 < t < Fraction(1, MARKERS):
        return str(t)
    return pgettext("markers", "%(count)s of 8", count=in_markers(t))


def _ticket_steps(board: Board) -> dict[Fraction, Value]:
    """Each step changes the count by one ticket, so one of them fits if any mix does."""
    a, b = board.problem.channel
    steps = int(TICKETS * abs(a - b)) or TICKETS
    shares = (Fraction(step, steps) for step in range(steps + 1))
    return {t: Value(str(t), _in_markers(t)) for t in shares}


def _percent_steps(board: Board) -> dict[Fraction, Value]:
    """Round percents, and the answer if it is not among them, so that dragging can find it."""
    values, t = percent_values(), board.solution.t
    if not isinstance(t, Fraction) or t in values:
        return values
    with using(ENGLISH):
        texts = (f"{decimal(100 * t, 4)}%", str(t))
    typed = next((text for text in texts if board.reads_as_t(text)), None)
    others = {each: value for each, value in values.items() if not board.reads_as_t(value.typed)}
    return others | {t: Value(typed, as_percent(t))} if typed else values
