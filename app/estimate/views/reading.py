"""The page that reads a classifier's data, and asks what is in doubt."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from flask import current_app

from app.display.controls import Choices
from app.engine.entries import Invalid
from app.estimate import count_grid
from app.estimate.calibration_figure import CalibrationFigure
from app.estimate.process import Outcome
from app.estimate.reading import predictions
from app.estimate.reading.count_table import LABELLED, NEW, Reading
from app.estimate.reading.pasted.reading import MATRIX, REPORTS
from app.estimate.reading.questions import Question, Unanswered
from app.estimate.score_report import ScoreReport
from app.estimate.views.grid import GridView
from app.estimate.views.result import TakeAway, level_choices, take_away_in_page
from app.i18n import _
from app.web.entries import FormEntries

_BOXES = {LABELLED: MATRIX, NEW: REPORTS}  # a file's message stands under the box beside it


@dataclass(frozen=True)
class ReadingPage:
    """What was given for each side, and how it was read. A `missing` side is not at fault yet."""

    entries: Mapping[str, str]
    outcome: Outcome | None
    missing: Collection[str]
    most_bytes = predictions.MAX_BYTES
    most_megabytes = predictions.MAX_BYTES // 1024**2
    most_lines = predictions.MAX_LINES

    @property
    def longest_paste(self) -> int:
        return int(current_app.config["MAX_FORM_MEMORY_SIZE"])

    @property
    def reading(self) -> Reading:
        return self.outcome.reading if self.outcome else Reading(None)

    @property
    def questions(self) -> Sequence[Question]:
        return self.outcome.questions if self.outcome else ()

    @property
    def _box(self) -> str:
        return _BOXES.get(self.reading.entry, self.reading.entry)

    @property
    def _is_waiting(self) -> bool:
        return self._box in map(_BOXES.get, self.missing)

    @property
    def form(self) -> FormEntries:
        error = self.reading.error
        is_fault = error and not isinstance(error, Unanswered) and not self._is_waiting
        return FormEntries(self.entries, {self._box: str(error)} if is_fault else {})

    @property
    def next_step(self) -> str:
        """What the page is waiting for, once it has been given something to read."""
        if list(self.missing) == [LABELLED]:
            return _("Now give the labelled cases too.")
        if not self.reading.error:
            return ""
        if isinstance(self.reading.error, Unanswered):
            return _("Answer the highlighted question, so that nothing has to be guessed.")
        if self.reading.table:
            return _(
                "The counts for the new cases are missing. Paste them, choose a file, or type "
                "them here."
            )
        if self._is_waiting:
            return _("Now give the new cases too.")
        return _("Your data could not be read. The reason is shown under the data that you gave.")

    @cached_property
    def grid(self) -> GridView | None:
        if not (table := self.reading.table) or isinstance(self.reading.error, Unanswered):
            return None
        errors: Mapping[str, str] = {}
        try:
            count_grid.read_counts(table)
        except Invalid as invalid:
            unread = map(count_grid.new_id, range(len(table.names) if self.reading.error else 0))
            errors = {id: invalid.errors[id] for id in set(invalid.errors) - set(unread)}
        return GridView(table, FormEntries({}, dict(sorted(errors.items()))))

    @property
    def empty_grid(self) -> GridView:
        return GridView(count_grid.EMPTY, FormEntries({}, {}))

    @cached_property
    def take_away(self) -> TakeAway | None:
        report = self.outcome and self.outcome.report
        return take_away_in_page(report) if report else None

    @property
    def calibration(self) -> CalibrationFigure | None:
        report = self.outcome and self.outcome.report
        return CalibrationFigure(report) if isinstance(report, ScoreReport) else None

    @property
    def levels(self) -> Choices:
        return level_choices(self.form)
