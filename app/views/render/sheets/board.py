"""The sheet of a board."""

from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from app.core.mixture import POSITIVES, Cells, Solution
from app.display.controls import Choices, Input
from app.engine.field import Field
from app.engine.grading import Verdict
from app.engine.snapshot import AuditState
from app.views.render.board_controls import CHECK_LABELS, CLASS_OPTIONS, GivenControls
from app.views.render.board_picture import Flow, Lane, Markers, TicketTable, in_tickets
from app.views.render.panels import PanelsView
from app.views.render.questions import answer_input
from app.views.render.sheets.sheet import Sheet, SheetContext
from app.workshop.board import Board, BoardActivity, shown_audit
from app.workshop.derivation import Line, derive
from app.workshop.fields import CANDIDATE, CLASS, POSTERIOR, A, B, R, T
from app.workshop.mistakes import TicketMistake

_WITNESS_NOTES = {Verdict.WRONG: "not a witness yet", Verdict.CORRECT: "a witness"}


class CheckMark(NamedTuple):
    name: str
    label: str
    verdict: Verdict


class Highlight(NamedTuple):
    """The parts of the picture that a mistaken answer was counted from."""

    numerator: Cells = ()
    denominator: Cells = ()


class BoardSheet(Sheet[Board]):
    activity: BoardActivity

    def __init__(self, context: SheetContext) -> None:
        super().__init__(context)
        self.board = self.snapshot.model
        self.audit = shown_audit(self.snapshot)

    def _setting(self, field: Field) -> Input:
        return Input(field.name, self.snapshot.state[field], self.board.errors.get(field.name, ""))

    def _judged_state(self) -> AuditState:
        return AuditState.of(self.audit.passed, self.audit)

    @property
    def status(self) -> str:
        if not self.board.has_problem:
            return f"Audit paused: mend {' and '.join(self.board.errors)}."
        if self.audit.passed:
            return "Audit passed."
        return f"Built {self.built}, observed {self.observed}: {self.gap}."

    @property
    def check_marks(self) -> tuple[CheckMark, ...]:
        return tuple(
            CheckMark(each.name, CHECK_LABELS[each.name], each.verdict) for each in self.audit
        )

    @cached_property
    def built(self) -> str:
        return in_tickets(self.board.table.positive)

    @cached_property
    def observed(self) -> str:
        return in_tickets(self.board.problem.r)

    @cached_property
    def gap(self) -> str:
        gap = self.board.gap
        if not gap:
            return "no gap"
        return f"{in_tickets(gap)} too many" if gap > 0 else f"{in_tickets(gap)} too few"

    @property
    def gap_is_closed(self) -> bool:
        return not self.board.gap and not self.board.errors

    @property
    def witness_note(self) -> str:
        return _WITNESS_NOTES.get(self.audit.witness.verdict, "")

    @property
    def misfit(self) -> Solution | None:
        """An incompatible problem's solution, once the student has said that nothing fits."""
        return self.board.solution if self.audit.witness.verdict is Verdict.NOT_NEEDED else None

    @property
    def controls(self) -> GivenControls:
        return GivenControls(self.board.problem, *map(self._setting, (A, B, R)))

    @property
    def candidate_input(self) -> Input:
        return self._setting(CANDIDATE)

    @property
    def s_lane(self) -> Lane:
        return Lane("s", self.board.problem.channel.a, self.activity.scenario.s_name)

    @property
    def n_lane(self) -> Lane:
        return Lane("n", self.board.problem.channel.b, self.activity.scenario.n_name)

    @property
    def markers(self) -> Markers:
        return Markers(self.board.places)

    @property
    def flow(self) -> Flow:
        return Flow(self.board.table, self.board.problem.r)

    @property
    def table(self) -> TicketTable:
        return TicketTable(self.board.table)

    @cached_property
    def highlight(self) -> Highlight:
        """Cells are highlighted only if the table on screen really gives the student's number."""
        mistakes = [
            (mistake, check.answer)
            for check in self.audit
            for mistake in check.mistakes
            if isinstance(mistake, TicketMistake)
        ]
        for mistake, answer in mistakes:
            top, bottom = map(self.board.table.total, (mistake.numerator, mistake.denominator))
            if bottom and abs(top / bottom - Fraction(answer)) < 0.01:
                return Highlight(mistake.numerator, mistake.denominator)
        if any(mistake.numerator == POSITIVES for mistake, _ in mistakes):
            return Highlight(("observed",))
        return Highlight()

    @property
    def class_choices(self) -> Choices:
        return Choices(CLASS.name, CLASS_OPTIONS, self.snapshot.state[CLASS])

    @property
    def t_input(self) -> Input:
        return answer_input(self.snapshot.state[T], self.audit.t)

    @property
    def posterior_input(self) -> Input:
        return answer_input(self.snapshot.state[POSTERIOR], self.audit.posterior)

    @property
    def derivation(self) -> list[Line]:
        """Empty unless the solution is open, and there is a problem to solve."""
        return derive(self.board.problem) if self.shows_solution and self.board.has_problem else []

    @property
    def panels(self) -> PanelsView | None:
        allowed = self.context.solutions_allowed
        return PanelsView(self.board, self.snapshot.state) if allowed else None


class FreeBoardSheet(BoardSheet):
    template = "board/free.html"
