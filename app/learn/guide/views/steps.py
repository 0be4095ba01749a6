"""The sheets of the guide's five steps."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from app.core.mixture import HALF, tickets
from app.engine.beat import Action
from app.engine.command import RESET
from app.i18n import N_, _, sentences
from app.learn.board.pictures.tickets import CountTable, FlagRow, forecast, in_markers
from app.learn.board.views.sheets import BoardSheet
from app.learn.guide import PAGES, step_beats
from app.learn.guide.problems import BLIND, DIRECTION, SOURCE_TABLE, WORKED, recall
from app.learn.guide.steps import BlindStep, ReversedStep, Step
from app.learn.guide.witnesses import kept_witnesses
from app.web.activity.beats import Reminder
from app.web.activity.sheet import SheetContext, shows

_NO_CREDIT = N_("The numbers on the board are not this step's, so answers earn no credit.")


@shows(Step)
class StepSheet(BoardSheet):
    whole_template = "learn/guide/step.html"
    reset_label = N_("Restore this step")
    activity: Step

    @property
    def place(self) -> str:
        return PAGES[self.activity.id]

    @cached_property
    def beat_applies(self) -> bool:
        """Until the student makes the step's change, the board holds the problem before it."""
        if self.activity.has_own_problem(self.board):
            return True
        return not (self.beat_view.beat.needs or self.activity.needs_restoring(self.board))

    @property
    def solution_note(self) -> str:
        if self.activity.has_own_problem(self.board):
            return ""
        note = _("This solution is for the numbers that are on the board now.")
        if self.activity.needs_restoring(self.board):
            return sentences(note, _NO_CREDIT)
        return sentences(note, *(beat.reminder for beat in self.activity.beats if beat.action))

    @property
    def no_credit_warning(self) -> str:
        if self.activity.needs_restoring(self.board):
            return sentences(
                _NO_CREDIT, _("“%(button)s” brings them back.", button=self.reset_label)
            )
        if any(check.answer and check.other_problem for check in self.audit):
            return sentences(_NO_CREDIT, _("Make the change in the list first."))
        return ""

    @property
    def reminder(self) -> Reminder | None:
        if self.activity.needs_restoring(self.board):
            return Reminder(_NO_CREDIT, Action(RESET, self.reset_label))
        return super().reminder


class Symbol(NamedTuple):
    term: str
    symbol: str
    meaning: str
    value: object


class WorkedSheet(StepSheet):
    whole_template = "learn/guide/worked.html"
    source = CountTable(WORKED, SOURCE_TABLE)
    source_forecast = forecast(SOURCE_TABLE)
    source_row = FlagRow.of_table(
        WORKED,
        N_("Flagged in the old factory: %(count)s", count=tickets(SOURCE_TABLE.positive)),
        HALF,
    )

    def __init__(self, context: SheetContext, opening_guess: Callable[[], str]) -> None:
        super().__init__(context)
        self._opening_guess = opening_guess

    @property
    def forecast_is_next(self) -> bool:
        return all(check.passed for check in self.audit[1:])

    @property
    def own_row(self) -> FlagRow:
        table = self.board.table
        label = _("Flagged in your mix: %(count)s", count=self.story.count(table.positive))
        return FlagRow(
            self.story, label, table, max(self.source_row.slots, int(tickets(table.positive)) + 1)
        )

    @property
    def symbols(self) -> list[Symbol]:
        """Each of the two answers stays blank until it has been earned."""
        (a, b), r = WORKED.problem
        t = WORKED.answers.t if self.audit.t.passed or self.shows_solution else "?"
        is_found = self.audit.posterior.passed or self.shows_solution
        posterior = WORKED.answers.posterior if is_found else "?"
        return [
            Symbol("a", "a", _("The share of scratched parts that get flagged"), a),
            Symbol("b", "b", _("The share of normal parts that get flagged"), b),
            Symbol("r", "r", _("The share of all parts that were flagged"), r),
            Symbol("t", "t", _("The share of all parts that are scratched"), t),
            Symbol(
                "forecast", "P(S|+)", _("The share of flagged parts that are scratched"), posterior
            ),
        ]

    @property
    def worked_counts(self) -> dict[str, str]:
        """The counts behind the two equations. Empty until the answers have been earned."""
        if not super().takeaway:
            return {}
        table = WORKED.problem.channel.table(WORKED.answers.t)
        s, n, flagged = map(WORKED.count, (table.s_pos, table.n_pos, table.positive))
        return {
            "total": _(
                "%(flagged)s flags = %(scratched)s + %(normal)s",
                flagged=flagged,
                scratched=s,
                normal=n,
            ),
            "forecast": _("%(scratched)s of the %(flagged)s flags", scratched=s, flagged=flagged),
        }

    @property
    def takeaway(self) -> str:
        takeaway = super().takeaway
        if not takeaway or not (guess := self._opening_guess()):
            return takeaway
        found = WORKED.count(WORKED.answers.t)
        recalled = _(
            "You guessed %(guess)s scratched parts, and there are %(count)s.",
            guess=guess,
            count=found,
        )
        return sentences(recalled, takeaway)


@shows(ReversedStep)
class ReversedSheet(StepSheet):
    whole_template = "learn/guide/reversed.html"
    activity: ReversedStep

    @property
    def prediction_note(self) -> str:
        state = self.snapshot.state
        if self.activity.has_own_problem(self.board) and self.board.matches:
            return recall(state) if DIRECTION.answer(state) else ""
        if not self.activity.is_too_late_to_predict(self.snapshot):
            return _("Your prediction is saved. Now test it.") if DIRECTION.made(state) else ""
        if predicted := DIRECTION.wording(state):
            return _(
                "It is too late to change your prediction, which was “%(prediction)s”.",
                prediction=predicted,
            )
        return _("It is too late for a prediction, but you can still answer.")

    @property
    def beat_feedback(self) -> str:
        asks_prediction = self.beat_view.beat.answer == DIRECTION.question.name
        is_shown = asks_prediction and self.beat_applies
        return self.prediction_note if is_shown else super().beat_feedback


@shows(BlindStep)
class BlindSheet(StepSheet):
    whole_template = "learn/guide/blind.html"
    mix_pictures = (*StepSheet.mix_pictures, step_beats.MIX_AND_WITNESSES)

    @property
    def kept(self) -> list[FlagRow]:
        return [
            FlagRow.of_table(BLIND, _("%(count)s of 8 scratched", count=in_markers(t)), t)
            for t in sorted(kept_witnesses(self.snapshot.state))
        ]
