"""What the lab on kinds of shift shows."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import ClassVar

from app.core.population import Population
from app.display.controls import Input
from app.display.figure import Figure
from app.display.table import Table, number_cell, percent_cell
from app.engine.field import Field
from app.i18n import N_, _
from app.learn.labs.common.views import Labels, LabView
from app.learn.labs.shift import picture
from app.learn.labs.shift.fields import (
    CAUSES,
    MISRECORDED,
    REACH,
    SEEK,
    SURVEY_CELLS,
    TOWN_CELLS,
    CellFields,
)
from app.learn.labs.shift.findings import KINDS, explain
from app.learn.labs.shift.model import AGES, MYSTERIES, Pair, Survey


class ShiftView(LabView[Survey]):
    labels: ClassVar[Labels] = {
        REACH: N_("Multiply the oldest by"),
        MISRECORDED: N_("Share recorded wrongly"),
        SEEK: N_("Multiply the yeses by"),
    }

    def is_in_use(self, setting: Field) -> bool:
        """To type a cause would replace a survey that has been typed."""
        return not self.experiment.is_typed or setting.name in self.errors

    @property
    def pair(self) -> Pair:
        return MYSTERIES[self.experiment.mystery] if self.beat.question else self.experiment.pair

    def _with_sliders(self, figure: Figure) -> Figure:
        if self.experiment.is_typed:
            return figure
        causes = {it.name: it for it in CAUSES if it in self.beat.controls}
        return replace(figure, sliders=picture.sliders(self.experiment.causes, **causes))

    def town(self) -> Figure:
        figure = picture.bars(Pair(self.pair.p, self.pair.p))
        return replace(figure, charts=figure.charts[:1])

    def totals(self) -> Figure:
        return self._with_sliders(picture.totals(self.pair))

    def compared(self) -> Figure:
        return self._with_sliders(picture.compared(self.pair))

    def single_bars(self) -> Figure:
        charts = picture.with_bar_handles(self.pair)
        return replace(picture.compared(self.pair), charts=charts, style="with-bar-handles")

    def link_between(self) -> Figure:
        return self._with_sliders(picture.link(self.pair))

    def mystery(self) -> Figure:
        charts = picture.side_by_side(self.pair, with_counts=True)
        return Figure(_("Four age groups"), charts, "", style="foot-2 brief")

    def tables_to_type_in(self) -> Iterable[Table]:
        yield self._table(_("The town"), self.pair.p, TOWN_CELLS)
        if not self.beat.prediction:
            yield self._table(_("The survey"), self.pair.q, SURVEY_CELLS)

    def _table(self, caption: str, table: Population, cells: CellFields) -> Table:
        def counts(y: int) -> Sequence[str | Input]:
            if self.beat.fields:
                return [self.input(cells[y, x]) for x in table.levels]
            return list(map(number_cell, table.labelled(y)))

        shares = [
            percent_cell(table.eta(x)) if table.amount(x) and not self.errors else "–"
            for x in table.levels
        ]
        rows = [(_("say yes"), counts(1)), (_("say no"), counts(0)), (_("share of yes"), shares)]
        return Table(caption, AGES, rows)

    def tables(self) -> Iterable[Table]:
        """The tests would give a mystery pair's name away, so they wait for the answer."""
        if self.beat.prediction or (self.beat.question and not self.beat.is_done(self.snapshot)):
            return
        findings, p, q = self.pair.shifts._asdict(), self.pair.p, self.pair.q
        rows = [(name, [explain(findings[kind], p, q)]) for kind, name in KINDS.items()]
        yield Table(_("Which kinds of shift fit these tables?"), (), rows)
