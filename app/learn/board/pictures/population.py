"""A population of whole cases as a bar, with its flagged cases magnified into dots."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import count
from typing import NamedTuple

from app.core.mixture import HALF, NEGATIVES, POSITIVES, Cells, Table, whole_counts
from app.display.crowd import Grid
from app.display.numbers import as_percent, number
from app.display.text import width
from app.i18n import _, thousands
from app.learn.board.pictures.tickets import both_labels, in_your_mix, labelled, write_amount
from app.learn.scenarios import ON_BOARD, phrase
from app.learn.story import Story

_MOST_DOTS = 2000
_FEWEST_ROWS = 4
_SHAPE = 3.5  # columns for each row, so the picture keeps its height as the count changes
_SPARE_ROOM = 1.1
_LETTERS_IN_BAR = 52  # on a phone
_HEADING = phrase(ON_BOARD, "%(size)s {cases}.", own="%(size)s cases (%(cases)s).")
_DOT_SIZE = phrase(ON_BOARD, "Each dot is %(number)s {cases}.")


class Dots(NamedTuple):
    grid: Grid
    cases_per_dot: int
    s: str
    n: str
    missing: str
    edge: str
    edge_at: float  # as a share of the width


@dataclass(frozen=True)
class Population:
    story: Story
    table: Table
    amounts: str = "counts"
    shows_observed: bool = True
    shows_states: bool = True

    def _amount(self, cells: Cells) -> str:
        return write_amount(self.story, self.table, cells, self.amounts)

    @property
    def flagged(self) -> str:
        amount = self._amount(POSITIVES)
        if self.shows_observed:
            return in_your_mix(self.story, amount)
        return labelled(self.story.scenario.name("positive"), amount)

    @property
    def not_flagged(self) -> str:
        """Empty where its part of the bar is too short to hold the words."""
        text = labelled(self.story.scenario.name("negative"), self._amount(NEGATIVES))
        return (
            text if self.table.negative >= max(HALF, Fraction(width(text), _LETTERS_IN_BAR)) else ""
        )

    @property
    def heading(self) -> str:
        return self.story.say(_HEADING)

    @property
    def dot_size(self) -> str:
        cases = self.dots.cases_per_dot
        return self.story.scenario.say(_DOT_SIZE, number=thousands(cases)) if cases > 1 else ""

    @property
    def part_labels(self) -> tuple[str, str]:
        return both_labels(self.story)

    def part(self, cell: str) -> str:
        """Under the dots, a share could be taken for a share of the flagged cases."""
        amount = self._amount((cell,))
        return amount if self.amounts == "counts" else _("%(share)s of all", share=amount)

    @property
    def observed(self) -> str:
        write = {"counts": self.story.count, "percents": as_percent, "fractions": number}
        amount = write[self.amounts](self.story.problem.r)
        return self.story.observed_label(amount)

    @cached_property
    def dots(self) -> Dots:
        counts = whole_counts(self.table, self.story.size)
        observed = self.story.problem.r * self.story.size
        # The room follows the observed count, so the dots keep their size near a match.
        room, per_dot = max(_SPARE_ROOM * observed, float(counts.positive)), 1
        while room > per_dot * _MOST_DOTS:
            per_dot *= 10
        rows = next(n for n in count(_FEWEST_ROWS) if n * int(n * _SHAPE) * per_dot >= room)
        grid = Grid(rows * _SHAPE, rows)
        s, flagged, line = (
            round(each / per_dot) for each in (counts.s_pos, counts.positive, observed)
        )
        missing = grid.region(flagged, line) if self.shows_observed else ""
        regions = (grid.region(0, s), grid.region(s, flagged), missing)
        return Dots(grid, per_dot, *regions, grid.edge(line), line // rows / grid.columns)

    @property
    def funnel(self) -> str:
        """It joins the flagged end of the bar to the full width of the dots."""
        return f"M0 0H{100 * float(self.table.positive):.3g}L100 1H0z"
