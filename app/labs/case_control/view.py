"""What the lab on case-control studies shows."""

from fractions import Fraction
from functools import cached_property

from app.display.chart import Chart
from app.display.controls import Button
from app.labs.case_control import picture
from app.labs.case_control.lab import RATIO
from app.labs.case_control.model import Measures, Study
from app.labs.case_control.tasks import (
    CASE_WEIGHT,
    CONTROL_WEIGHT,
    FACTOR,
    OFFSET_TASK,
    REAL_STUDY_TASK,
    WEIGHTS_TASK,
)
from app.labs.common.view import LabView, shortcuts
from app.parsing.answers import read_value
from app.parsing.numerals import Unreadable


class CaseControlView(LabView[Study]):
    @property
    def study(self) -> Study:
        return self.experiment

    @property
    def shows_real_study(self) -> bool:
        return self.task_id == REAL_STUDY_TASK

    @property
    def assumed_risks_chart(self) -> Chart:
        return picture.assumed_risks(self.study)

    @property
    def ratio_buttons(self) -> list[Button]:
        return shortcuts(RATIO, ("1/2", "1", "2", "4", "10"), self.study.controls)

    @cached_property
    def _repaired(self) -> Measures | None:
        """The sample under the student's repair, right or wrong, once it can be read."""
        text = self.state.text
        try:
            if self.task_id == OFFSET_TASK:
                return self.study.reweighted(Fraction(1), read_value(text[FACTOR], "k"))
            if self.task_id == WEIGHTS_TASK:
                weights = (read_value(text[name], "w") for name in (CASE_WEIGHT, CONTROL_WEIGHT))
                return self.study.reweighted(*weights)
        except Unreadable:
            pass
        return None

    @property
    def log_odds_chart(self) -> Chart:
        return picture.log_odds_lines(self.study, self._repaired)

    @property
    def columns(self) -> dict[str, Measures]:
        columns = {"population": self.study.target, "sample": self.study.sample}
        return columns | {"your repair": self._repaired} if self._repaired else columns

    @property
    def offset(self) -> float | None:
        """−ln k, once the student has found k."""
        found = self.task_id == OFFSET_TASK and self.snapshot.checks[FACTOR].passed
        return -self.study.offset if found else None
