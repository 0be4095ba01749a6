"""What the lab on kinds of shift shows."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from app.core.population import REFERENCE, Population
from app.core.shifts import Finding
from app.display.chart import Chart
from app.display.controls import Button, Input
from app.display.figure import Figure
from app.display.handle import Handle
from app.display.numbers import as_percent, roughly
from app.engine.command import setup_edit
from app.engine.field import NumberSetting
from app.engine.grading import Verdict
from app.learn.labs.common.handles import fractions, number_slider, steps, with_edits
from app.learn.labs.common.views import LabView
from app.learn.labs.shift import picture
from app.learn.labs.shift.fields import (
    CAUSES,
    FAIR_SURVEY,
    MISRECORDED,
    MYSTERY,
    REACH,
    SEEK,
    SOURCE_CELLS,
    TARGET_CELLS,
    CellFields,
)
from app.learn.labs.shift.findings import explain
from app.learn.labs.shift.kinds import KINDS
from app.learn.labs.shift.model import AGES, MYSTERIES, Causes, Pair, Tables
from app.learn.labs.shift.mysteries import MYSTERY_TASK, letter_of

_TITLE = "Who uses reading glasses, by age"
_FACTORS = fractions("1/4 1/2 1 2 3 4 5")
_FITS_ITS_BOX = 6  # characters


def _times(factor: Fraction) -> str:
    return "as in the town" if factor == 1 else f"{roughly(factor)} times"


_SLIDERS = {
    REACH: ("People aged 60+", _FACTORS, _times),
    MISRECORDED: ("Recorded wrongly", steps(10), as_percent),
    SEEK: ("Yeses found", _FACTORS, _times),
}


class Cell(NamedTuple):
    amount: Fraction
    input: Input
    label: str

    @property
    def is_long(self) -> bool:
        """Whether its box may hide the end of it."""
        return len(self.input.text) > _FITS_ITS_BOX and not self.input.error


class PopulationTable(NamedTuple):
    side: str  # p or q
    name: str
    rows: dict[int, list[Cell]]  # by label y
    etas: list[Fraction | None]  # None at a level with no mass
    errors: list[str]


class ShiftTest(NamedTuple):
    kind: str
    name: str
    result: str
    verdict: Verdict
    detail: str
    # For each cell of a table, row by row, whether it breaks the assumption. Empty if none does.
    broken: list[bool]
    broken_label: str


def illustration(causes: Causes, title: str) -> Figure:
    pair = Pair(REFERENCE, causes.survey_of(REFERENCE))
    facts = picture.what_stays(pair)
    return Figure(title, picture.side_by_side(pair), "", style="foot-1", facts=facts)


class ShiftView(LabView[Tables]):
    kinds = tuple(KINDS.values())
    ages = AGES

    @staticmethod
    def cover() -> Figure:
        return illustration(Causes(seek=Fraction(3)), "A survey that looks for the yeses")

    def town(self) -> Figure:
        return Figure(_TITLE, picture.side_by_side(self.pair)[:1], "", style="foot-1")

    def _both(self) -> Figure:
        return Figure(_TITLE, picture.side_by_side(self.pair), "", style="foot-1")

    def reaching(self) -> Figure:
        return replace(
            self._both(), caption=picture.overall(self.pair), sliders=self._sliders(REACH)
        )

    def seeking(self) -> Figure:
        return self._compared(SEEK)

    def misrecording(self) -> Figure:
        return self._compared(MISRECORDED)

    def all_causes(self) -> Figure:
        return self._compared(*CAUSES)

    def single_bars(self) -> Figure:
        charts = picture.with_bar_handles(self.pair)
        return replace(self._compared(MISRECORDED), charts=charts, style="with-bar-handles")

    def link(self) -> Figure:
        sliders = self._sliders(MISRECORDED)
        caption = "This line does not always go up, so it is not CSPD. Try the slider."
        if self.pair.shifts.cspd.holds:
            caption = "This line only goes up, so CSPD holds."
        elif not self.pair.shifts.cspd.fails:
            caption = "A group has nobody in it, so CSPD cannot be tested."
        return Figure("Each group's share of yes", [self.link_chart], caption, sliders=sliders)

    def mystery(self) -> Figure:
        charts = picture.side_by_side(self.pair, with_counts=True)
        return Figure(f"Pair {self._letter}: four age groups", charts, "", style="foot-2 brief")

    def _compared(self, *causes: NumberSetting[Fraction]) -> Figure:
        facts = picture.what_stays(self.pair)
        return replace(self._both(), facts=facts, sliders=self._sliders(*causes))

    def _sliders(self, *causes: NumberSetting[Fraction]) -> list[Handle]:
        return [self._slider(field) for field in causes]

    def _slider(self, field: NumberSetting[Fraction]) -> Handle:
        """Once the tables have been edited, a slider makes the survey again from the town."""
        label, listed, spoken = _SLIDERS[field]
        is_edited = self.experiment.is_edited
        causes = Causes() if is_edited else self.experiment.causes
        handle = number_slider(field, label, listed, causes[CAUSES.index(field)], spoken)
        if not is_edited:
            return handle
        handle = with_edits(handle, lambda text: setup_edit({**FAIR_SURVEY, field: text}))
        stops = (
            each._replace(text="not in use") if each is handle.stop else each
            for each in handle.stops
        )
        return replace(handle, stops=tuple(stops))

    @property
    def shows_mystery(self) -> bool:
        return self.task.id == MYSTERY_TASK.id

    @property
    def _letter(self) -> str:
        return letter_of(self.beat) if self.beat else self.state[MYSTERY]

    @property
    def pair(self) -> Pair:
        return MYSTERIES[self._letter] if self.shows_mystery else self.experiment.pair

    def _is_named(self, letter: str) -> bool:
        return self.snapshot.checks[f"pair-{letter}"].passed

    @property
    def mystery_buttons(self) -> list[Button]:
        return [
            Button(
                f"{MYSTERY.name}={letter}",
                f"Pair {letter} ✓" if self._is_named(letter) else f"Pair {letter}",
                letter == self.state[MYSTERY],
            )
            for letter in MYSTERIES
        ]

    @property
    def tables(self) -> list[PopulationTable]:
        return [
            self._table("p", "The town (target p)", self.pair.p, TARGET_CELLS),
            self._table("q", "The survey (source q)", self.pair.q, SOURCE_CELLS),
        ]

    def _table(
        self, side: str, name: str, table: Population, fields: CellFields
    ) -> PopulationTable:
        def cell(y: int, x: int) -> Cell:
            label = f"{name}, y = {y}, level {x + 1}"
            return Cell(table.labelled(y)[x], self.input(fields[y, x].name), label)

        return PopulationTable(
            side,
            name,
            rows={y: [cell(y, x) for x in table.levels] for y in (1, 0)},
            etas=[table.eta(x) if table.amount(x) else None for x in table.levels],
            errors=[
                f"y = {y}, level {x + 1}: {self.errors[field.name]}"
                for (y, x), field in fields.items()
                if field.name in self.errors
            ],
        )

    @property
    def link_chart(self) -> Chart:
        return picture.link(self.pair)

    @property
    def tests(self) -> list[ShiftTest]:
        """Empty while a setting has an error, or while the tests would name a mystery pair."""
        solved = self._is_named(self.state[MYSTERY]) or self.snapshot.solution_shown
        is_hidden = not solved if self.shows_mystery else bool(self.errors)
        if is_hidden:
            return []
        return [self._test(kind, finding) for kind, finding in self.pair.shifts._asdict().items()]

    @property
    def any_test_fails(self) -> bool:
        return any(finding.fails for finding in self.pair.shifts)

    def _test(self, kind: str, finding: Finding) -> ShiftTest:
        if finding.holds:
            result, verdict = "holds", Verdict.CORRECT
        elif finding.fails:
            result, verdict = "fails", Verdict.WRONG
        else:
            result, verdict = "cannot tell", Verdict.UNREADABLE
        broken = [(x, y) in finding.cells for y in (1, 0) for x in self.pair.p.levels]
        listed = "".join(f"level {x + 1}, y = {y}; " for x, y in sorted(finding.cells))
        return ShiftTest(
            kind,
            KINDS[kind].name,
            result,
            verdict,
            detail=explain(finding, self.pair.p, self.pair.q) or KINDS[kind].meaning,
            broken=broken if finding.fails else [],
            broken_label=f"Cells that break it: {listed}",
        )
