"""A lab's main picture: one or two charts, what they show in words, and what moves them."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple

from app.display.chart import Chart, LegendEntry
from app.display.controls import Button
from app.display.handle import Handle


class Fact(NamedTuple):
    """Something that is compared between two charts. `holds` is None if it cannot be told."""

    name: str
    finding: str
    holds: bool | None


@dataclass(frozen=True)
class Figure:
    title: str
    charts: Sequence[Chart]
    caption: str
    _: KW_ONLY
    style: str = ""
    facts: Sequence[Fact] = ()
    sliders: Sequence[Handle] = ()
    buttons: Sequence[Button] = ()

    @property
    def legend(self) -> list[LegendEntry]:
        return list(dict.fromkeys(entry for chart in self.charts for entry in chart.legend))

    @property
    def handles(self) -> list[Handle]:
        return [*(handle for chart in self.charts for handle in chart.handles), *self.sliders]
