"""What the lab on many states shows. Its last task starts a fit."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from app.display.controls import Button, Choices, Input
from app.display.figure import Figure
from app.display.handle import Handle
from app.engine.command import setup_edit
from app.estimation.many_states import BlackBox
from app.learn.labs.common.handles import choice_slider
from app.learn.labs.common.run import OPEN_TASK
from app.learn.labs.common.views import LabView, OwnData, Picture
from app.learn.labs.states import grid, paste, picture
from app.learn.labs.states.jobs import classify_digits
from app.learn.labs.states.model import (
    FEW_APPLES,
    FRUIT,
    GUESSING,
    INVERTIBLE,
    SINGULAR_MANY,
    Digits,
    ManyStates,
    Paste,
)
from app.learn.labs.states.results import ResultView
from app.learn.labs.states.tasks import (
    DIGITS_FIT,
    DIGITS_METHOD,
    DIGITS_TASK,
    LOADED,
    PASTE_TASK,
    can_be_dragged,
)
from app.web.jobs import JobStatus

_ERRORS_SHOWN = 3
_TITLE = "What the camera reports"
_EXAMPLE_PASTE = {
    paste.MATRIX: "\tcat\tdog\ncat\t40\t5\ndog\t10\t45",
    paste.ORIENTATION: "states",
    paste.REPORTS: "300 700",
}


class Cell(NamedTuple):
    input: Input
    label: str


class GridRow(NamedTuple):
    report: str
    by_state: list[Cell]
    deployment: Cell


@dataclass(frozen=True)
class DigitsView:
    digits: Digits

    @property
    def copy_edit(self) -> str:
        """Copies the counts into the grid, and opens the task that shows it."""
        text = grid.text_for_counts(self.digits.counts, self.digits.names)
        return setup_edit(text | {OPEN_TASK: "1"})


def _solved(box: BlackBox, names: Sequence[str]) -> Figure:
    """Only three states fit in a triangle, so any other number is drawn as bars."""
    finding = picture.finding(box, names)
    if len(names) == 3:
        title = f"Reports: {picture.in_words(box.reports, names)}"
        return Figure(title, [picture.triangle(box, names)], finding, style="triangle")
    mixes: dict[str, tuple[str, Sequence[Fraction]]] = {"reports": ("grey", box.reports)}
    mixes |= {"a mix that fits": ("second", box.corners[0])} if box.corners else {}
    return Figure(
        "The reports, and the mix", [picture.mixes(mixes, names)], finding, style="foot-1"
    )


class StatesView(LabView[ManyStates]):
    example_edits: Mapping[str, str] = {
        "invertible": setup_edit(grid.text_for_rates(INVERTIBLE)),
        "singular": setup_edit(grid.text_for_rates(SINGULAR_MANY)),
    }
    example_paste_edit = setup_edit(_EXAMPLE_PASTE)

    @staticmethod
    def cover() -> Figure:
        return _solved(INVERTIBLE, FRUIT)

    def still(self) -> Figure:
        """It leaves out the mix that fits, which may be what is about to be predicted."""
        names, box, _, _ = self.experiment.grid
        if box and len(names) == 3:
            return replace(_solved(box, names), caption="")
        return self._of_grid()

    def _of_grid(self, *handles: Handle) -> Figure:
        names, box, counts, _ = self.experiment.grid
        if box is None:
            return Figure(_TITLE, [picture.nothing()], self.grid_errors[0])
        figure = _solved(box, names)
        figure.charts[0].handles.extend(handles)
        if counts and counts.warning:
            return replace(figure, caption=f"{figure.caption} But this could be luck.")
        return figure

    def _handles(self, *, reports: bool, corners: Sequence[int] = ()) -> list[Handle]:
        names, box, _, _ = self.experiment.grid
        if not box or not can_be_dragged(self.experiment.grid):
            return []
        points = [
            (f"Reports for {names[j]} alone", [row[j] for row in grid.MATRIX], box.columns[j], 10)
            for j in corners
        ]
        points += [("Today's reports", grid.DEPLOYMENT, box.reports, 20)] if reports else []
        return [
            picture.point_handle(label, tuple(cells[:3]), current, tuple(names), steps)
            for label, cells, current, steps in points
        ]

    def moving_reports(self) -> Figure:
        return self._of_grid(*self._handles(reports=True))

    def moving_corners(self) -> Figure:
        return self._of_grid(*self._handles(reports=False, corners=[2]))

    def moving_all(self) -> Figure:
        return self._of_grid(*self._handles(reports=True, corners=[0, 1, 2]))

    def old_and_new(self) -> Figure:
        mixes = {
            "learned from": ("grey", FEW_APPLES.source),
            "today": ("second", FEW_APPLES.corners[0]),
        }
        return Figure("Two mixes of fruit", [picture.mixes(mixes, FRUIT)], "", style="foot-1")

    def first_camera(self) -> Figure:
        return replace(self.cover(), title="The first camera, which works well", caption="")

    def counting(self) -> Figure:
        edit = setup_edit(grid.text_for_counts(GUESSING, FRUIT))
        return replace(self._of_grid(), buttons=[Button(edit, "Count the broken camera")])

    def pasting(self) -> Figure:
        return self._of_grid()

    @property
    def form_template(self) -> str:
        is_pasting = self.beat and self.beat.id == LOADED and not self.paste_is_loaded
        return "learn/labs/_states_pasting.html" if is_pasting else ""

    @cached_property
    def digits_job(self) -> JobStatus[Digits] | None:
        return self.jobs.run(classify_digits) if self.task.id == DIGITS_TASK else None

    @property
    def shown_fit(self) -> str:
        return DIGITS_FIT if self.digits else ""

    def _of_digits(self, is_corrected: bool, *sliders: Handle) -> Picture:
        if not self.digits:
            return JobStatus(failed=bool(self.digits_job and self.digits_job.failed))
        digits = self.digits.digits
        box = digits.counts.box
        found = box.raw if is_corrected and box.raw else box.reports
        mixes: dict[str, tuple[str, Sequence[Fraction]]] = {
            "the truth": ("grey", digits.truth),
            "corrected" if is_corrected else "its reports": ("second", found),
        }
        chart = picture.mixes(mixes, digits.names)
        return Figure(
            "1,000 new images, from the UCI digits", [chart], "", style="foot-1", sliders=sliders
        )

    def digits_counted(self) -> Picture:
        return self._of_digits(False)

    def digits_corrected(self) -> Picture:
        return self._of_digits(True)

    def correcting(self) -> Picture:
        slider = choice_slider(DIGITS_METHOD, "Its counts are", self.state[DIGITS_METHOD])
        return self._of_digits(self.experiment.digits_corrected, slider)

    @property
    def errors(self) -> Mapping[str, str]:
        has_paste = bool(self.state[paste.MATRIX].strip())
        return {**self.experiment.grid.errors, **(self.paste.errors if has_paste else {})}

    @property
    def digits(self) -> DigitsView | None:
        digits = self.digits_job.result if self.digits_job else None
        return DigitsView(digits) if digits else None

    @property
    def shows_paste(self) -> bool:
        return self.task.id == PASTE_TASK

    @property
    def paste(self) -> Paste:
        return self.experiment.paste

    @property
    def orientation(self) -> Choices:
        choices = self.choices(paste.ORIENTATION.name)
        return choices._replace(options=tuple(each for each in choices.options if each[0]))

    @property
    def paste_is_loaded(self) -> bool:
        names, _, counts, _ = self.experiment.grid
        return counts is not None and (names, counts) == (self.paste.names, self.paste.counts)

    @property
    def own_data(self) -> OwnData | None:
        is_last = self.task.id == DIGITS_TASK and self.beat in (None, self.task.beats[-1])
        if not (is_last or (self.shows_paste and (not self.beat or self.beat.id == LOADED))):
            return None
        fields = (paste.MATRIX, paste.ORIENTATION, paste.REPORTS)
        texts = {field.name: self.state.text[field.name] for field in fields}
        return OwnData("classifier.paste", texts)

    @property
    def names(self) -> list[str]:
        return self.experiment.grid.names

    @property
    def grid_rows(self) -> list[GridRow]:
        return [
            GridRow(
                report,
                [
                    Cell(self.input(grid.MATRIX[i][j].name), grid.matrix_label(report, state))
                    for j, state in enumerate(self.names)
                ],
                Cell(self.input(grid.DEPLOYMENT[i].name), grid.deployment_label(report)),
            )
            for i, report in enumerate(self.names)
        ]

    @property
    def source_cells(self) -> list[Cell]:
        """Empty while the cells hold counts, which give the source's mix by themselves."""
        if self.state[grid.CELLS_HOLD] != "rates":
            return []
        return [
            Cell(self.input(grid.SOURCE_MIX[j].name), grid.source_label(state))
            for j, state in enumerate(self.names)
        ]

    @property
    def grid_errors(self) -> list[str]:
        return list(self.experiment.grid.errors.values())[:_ERRORS_SHOWN]

    @property
    def result(self) -> ResultView | None:
        names, box, counts, _ = self.experiment.grid
        return ResultView(names, box, counts) if box else None
