"""A main picture: its drawings, what they show in words, and what moves them."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from typing import NamedTuple

from app.display.chart import Chart, LegendEntry
from app.display.controls import Button
from app.display.crowd import Crowd
from app.display.handle import Handle
from app.display.text import read_out
from app.i18n import _, with_commas


class Fact(NamedTuple):
    """Something that is compared between two charts. `holds` is None if it cannot be told."""

    name: str
    finding: str
    holds: bool | None


class Reading(NamedTuple):
    share: Fraction
    text: str


class Meter(NamedTuple):
    """A chance on a line from 0% to 100%, beside the student's guess if there is one."""

    answer: Reading
    guess: Reading | None = None
    heading: str = ""
    state: str = "s"  # whose colour it has

    @property
    def description(self) -> str:
        answer = self.answer.text
        if self.heading:
            answer = _("%(label)s: %(value)s", label=self.heading, value=answer)
        return read_out(answer, self.guess.text) if self.guess else read_out(answer)


class Node(NamedTuple):
    """A group of cases in a frequency tree. `rate` is its share of the group above it."""

    rate: str
    amount: str
    name: str
    style: str = ""
    branches: Sequence["Node"] = ()

    @property
    def description(self) -> str:
        # Translators: A box of a tree is read aloud. It holds a number, and under it a name.
        box = _("%(count)s %(name)s", count=self.amount, name=self.name)
        parts = with_commas(each.description for each in self.branches)
        return _("%(whole)s (%(parts)s)", whole=box, parts=parts) if parts else box


@dataclass(frozen=True)
class Figure:
    title: str
    charts: Sequence[Chart]
    caption: str
    _keywords: KW_ONLY
    style: str = ""
    crowd: Crowd | None = None
    tree: Node | None = None
    meters: Sequence[Meter] = ()
    facts: Sequence[Fact] = ()
    sliders: Sequence[Handle] = ()
    buttons: Sequence[Button] = ()

    @property
    def legend(self) -> list[LegendEntry]:
        return list(dict.fromkeys(entry for chart in self.charts for entry in chart.legend))

    @property
    def handles(self) -> list[Handle]:
        return [*(handle for chart in self.charts for handle in chart.handles), *self.sliders]
