"""The sheets of the guide's five steps."""

from fractions import Fraction
from typing import NamedTuple

from app.core.mixture import NEGATIVES, POSITIVES, Cells, Table
from app.views.render.board_picture import Tickets, TicketTable, forecast
from app.views.render.sheets.board import BoardSheet
from app.workshop.steps import SOURCE_TABLE, Step, answer_task, kept_witnesses

_NO_CREDIT = "This is not the step's problem, so answers to it earn no credit."


class StepSheet(BoardSheet):
    template = "guide/step.html"
    reset_label = "Restore this step"
    activity: Step

    @property
    def no_credit_warning(self) -> str:
        if self.activity.needs_restoring(self.board):
            return f"{_NO_CREDIT} “Restore this step” brings it back."
        if self.audit.kind.answer and self.audit.kind.other_problem:
            return f"{_NO_CREDIT} Make the change above first."
        return ""


class WorkedSheet(StepSheet):
    template = "guide/worked.html"
    source = TicketTable(SOURCE_TABLE)
    source_forecast = forecast(SOURCE_TABLE)

    @property
    def forecast_is_next(self) -> bool:
        return answer_task(self.snapshot).done


class ReversedSheet(StepSheet):
    template = "guide/reversed.html"


class KeptWitness(NamedTuple):
    t: Fraction
    table: Table

    def _tickets(self, cells: Cells) -> list[Tickets]:
        return [Tickets(cell, self.table.total((cell,))) for cell in cells]

    @property
    def positives(self) -> list[Tickets]:
        return self._tickets(POSITIVES)

    @property
    def negatives(self) -> list[Tickets]:
        return self._tickets(NEGATIVES)


class BlindSheet(StepSheet):
    template = "guide/blind.html"

    @property
    def kept(self) -> list[KeptWitness]:
        channel = self.activity.problem.channel
        return [KeptWitness(t, channel.table(t)) for t in kept_witnesses(self.snapshot.state)]
