"""The grid of a classifier's counts, and its result."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from app.display.controls import Choices, Input
from app.estimate import count_grid
from app.estimate.classifier_report import ClassifierReport
from app.estimate.reading.class_names import FEWEST_CLASSES, MOST_CLASSES
from app.estimate.reading.count_table import CountTable
from app.estimate.views.result import TakeAway, level_choices, take_away_of
from app.estimation.bootstrap import DEFAULT_SEED
from app.i18n import _
from app.web.entries import FormEntries

NARROW_GRID = 4  # classes that fit in half of a laptop's screen
ERRORS_SHOWN = 3


class Cell(NamedTuple):
    id: str
    input: Input
    label: str


class GridRow(NamedTuple):
    name: Cell
    counts: list[Cell]


@dataclass(frozen=True)
class GridView:
    table: CountTable
    form: FormEntries  # the level and the seed, and the errors of every entry

    def _cell(self, id: str, name: str, text: str, label: str) -> Cell:
        return Cell(id, Input(name, text, self.form.errors.get(id, "")), label)

    @property
    def names(self) -> Sequence[str]:
        return self.table.names

    @property
    def rows(self) -> list[GridRow]:
        return [
            GridRow(
                self._cell(
                    count_grid.name_id(j),
                    count_grid.NAME,
                    state,
                    _("Name of class %(number)s", number=j + 1),
                ),
                [
                    self._cell(
                        count_grid.count_id(j, i),
                        count_grid.COUNT,
                        self.table.by_state[j][i],
                        count_grid.count_label(state, report),
                    )
                    for i, report in enumerate(self.names)
                ],
            )
            for j, state in enumerate(self.names)
        ]

    @property
    def deployment(self) -> list[Cell]:
        return [
            self._cell(count_grid.new_id(i), count_grid.NEW, text, count_grid.new_label(report))
            for i, (report, text) in enumerate(zip(self.names, self.table.deployment, strict=True))
        ]

    @property
    def left_out(self) -> list[Cell]:
        """These are shown only if some cases were left out."""
        entries = zip(count_grid.LEFT_OUT.items(), self.table.left_out, strict=True)
        cells = [self._cell(name, name, text, label) for (name, label), text in entries]
        return cells if any(self.table.left_out) else []

    @property
    def reading_aid(self) -> str:
        """One cell in words, by which to see that the matrix is the right way round."""
        if len(self.names) < FEWEST_CLASSES or not self.table.by_state[0][1].isdecimal():
            return ""
        return _(
            "For example, the number of labelled cases that are truly “%(true_class)s” but were "
            "predicted as “%(prediction)s” is %(count)s.",
            true_class=self.names[0],
            prediction=self.names[1],
            count=self.table.by_state[0][1],
        )

    @property
    def messages(self) -> list[str]:
        errors = [text for id, text in self.form.errors.items() if id != "seed"]
        more = [_("Other cells are marked too.")] if errors[ERRORS_SHOWN:] else []
        return [*errors[:ERRORS_SHOWN], *more]

    @property
    def levels(self) -> Choices:
        return level_choices(self.form)

    @property
    def seed(self) -> Input:
        seed = self.form.input("seed")
        return seed._replace(text=seed.text or str(DEFAULT_SEED))

    @property
    def is_wide(self) -> bool:
        return len(self.names) > NARROW_GRID

    @property
    def can_add(self) -> bool:
        return len(self.names) < MOST_CLASSES

    @property
    def can_remove(self) -> bool:
        return len(self.names) > FEWEST_CLASSES


@dataclass(frozen=True)
class ClassifierPage:
    grid: GridView
    report: ClassifierReport | None

    @cached_property
    def take_away(self) -> TakeAway | None:
        if not self.report:
            return None
        found = self.report.estimate
        table = count_grid.table_of(found.names, found.counts, self.report.left_out)
        query = {
            **count_grid.lists_of(table),
            "level": self.grid.levels.chosen,
            "seed": found.seed,
        }
        return take_away_of(self.report, "estimate.classifier.file", query)
