"""What the lab on kinds of shift shows."""

from fractions import Fraction
from typing import NamedTuple

from app.core.population import Population
from app.core.shifts import Finding
from app.display.chart import Chart
from app.display.controls import Button, Input
from app.engine.grading import Verdict
from app.labs.common.findings import explain
from app.labs.common.view import LabView
from app.labs.shift import picture
from app.labs.shift.lab import MYSTERY, SOURCE_CELLS, TARGET_CELLS, CellFields
from app.labs.shift.model import MYSTERIES, Pair, Tables
from app.labs.shift.tasks import KINDS, MYSTERY_QUESTIONS, MYSTERY_TASK


class Cell(NamedTuple):
    amount: Fraction
    input: Input
    label: str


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


class ShiftView(LabView[Tables]):
    kinds = tuple(KINDS.values())

    @property
    def shows_mystery(self) -> bool:
        return self.task_id == MYSTERY_TASK

    @property
    def pair(self) -> Pair:
        return MYSTERIES[self.state[MYSTERY]] if self.shows_mystery else self.experiment.pair

    def _is_named(self, letter: str) -> bool:
        return self.snapshot.checks[MYSTERY_QUESTIONS[letter].name].passed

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
            self._table("p", "Target p", self.pair.p, TARGET_CELLS),
            self._table("q", "Source q", self.pair.q, SOURCE_CELLS),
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
        if self.errors or (self.shows_mystery and not solved):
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
