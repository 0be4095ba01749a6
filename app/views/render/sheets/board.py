"""The sheet of a board."""

from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import ClassVar, NamedTuple

from app.core.mixture import POSITIVES, Cells
from app.display.controls import Input
from app.engine.field import Field
from app.engine.grading import Verdict
from app.engine.question import Check
from app.engine.snapshot import AuditState
from app.views.render.board_controls import CHECK_LABELS, GivenControls
from app.views.render.panels import PanelsView
from app.views.render.pictures.givens import observed_population
from app.views.render.pictures.mix import MixPicture, Rows
from app.views.render.pictures.population import Population
from app.views.render.questions import AnswerView
from app.views.render.sheets.sheet import Sheet
from app.workshop import board_beats
from app.workshop.audit import Audit
from app.workshop.board import Board, BoardActivity, shown_audit
from app.workshop.derivation import Line, derive
from app.workshop.fields import (
    AMOUNTS,
    CANDIDATE,
    CLASS_OPTIONS,
    STORY,
    A,
    B,
    R,
)
from app.workshop.mistakes import TicketMistake
from app.workshop.story import Story


class CheckMark(NamedTuple):
    name: str
    label: str
    verdict: Verdict


class Highlight(NamedTuple):
    """The parts of the picture that a mistaken answer was counted from."""

    numerator: Cells = ()
    denominator: Cells = ()


def without_false_credit(check: Check) -> Check:
    """A right answer to a problem other than the one that was set is not shown in green."""
    if check.passed and check.other_problem:
        return replace(check, verdict=Verdict.OTHER_PROBLEM, message="")
    return check


class BoardSheet(Sheet[Board]):
    activity: BoardActivity
    beats_template = "beats/board.html"
    whole_layout_name = "Show the whole board"
    # The pictures of beats that show the student's mix, with or without something of their own.
    mix_pictures: ClassVar[tuple[str, ...]] = (board_beats.MIX, board_beats.TABLE)
    can_split_in_beats: ClassVar[bool] = False

    @cached_property
    def board(self) -> Board:
        return self.snapshot.model

    @cached_property
    def story(self) -> Story:
        return self.board.story

    @cached_property
    def audit(self) -> Audit:
        return Audit(*map(without_false_credit, shown_audit(self.snapshot)))

    def setting(self, field: Field) -> Input:
        return Input.of(field.name, self.board.values.text, self.board.values.errors)

    @property
    def in_percents(self) -> bool:
        return self.story.is_in_percents

    @property
    def status(self) -> str:
        if self.board.errors:
            return "Fix the highlighted number to go on."
        if self.audit_state is AuditState.PASS:
            return "Everything is correct."
        if self.audit.passed:
            task = next(task for task in self.snapshot.tasks if not task.done)
            return f"One more thing to do: {task.text[0].lower()}{task.text[1:]}."
        if all(check.passed for check in self.audit[1:]):
            return "Your answers are right. Now make your mix match the count."
        return f"{sum(check.passed for check in self.audit)} of 4 checks are correct so far."

    @property
    def check_marks(self) -> tuple[CheckMark, ...]:
        return tuple(
            CheckMark(each.name, CHECK_LABELS[each.name], each.verdict) for each in self.audit
        )

    @cached_property
    def gap(self) -> str:
        return board_beats.match_feedback(self.snapshot)

    @property
    def controls(self) -> GivenControls:
        return GivenControls(self.story, self.setting(A), self.setting(B), self.setting(R))

    @property
    def candidate_input(self) -> Input:
        return self.setting(CANDIDATE)

    @property
    def mix(self) -> MixPicture:
        board, amounts = self.board, self.snapshot.state[AMOUNTS]
        if not self.in_beats:
            rows = Rows.TWO if self.story.has_tickets else Rows.ONE
            return MixPicture(board, amounts, rows, True, True, shows_symbols=True, can_split=True)
        picture = self.beat_view.beat.picture
        if picture not in self.mix_pictures:
            return MixPicture(board, amounts, Rows.HIDDEN, shows_count=False, shows_table=False)
        if not self.story.has_tickets:
            return MixPicture(board, amounts, Rows.HIDDEN, shows_count=True, shows_table=False)
        if picture == board_beats.TABLE:
            return MixPicture(board, amounts, Rows.ONE, shows_count=False, shows_table=True)
        return MixPicture(board, amounts, Rows.TWO, True, False, can_split=self.can_split_in_beats)

    @property
    def observed_population(self) -> Population:
        return observed_population(self.story)

    @property
    def own_picture(self) -> str:
        """The template of what a beat's picture has besides the mix, if it has anything."""
        picture = self.beat_view.beat.picture
        return "" if picture in BoardSheet.mix_pictures else f"beats/pictures/{picture}.html"

    @cached_property
    def highlight(self) -> Highlight:
        """Cells are highlighted only if the table on screen really gives the student's number."""
        asked = self.beat_view.beat.answer if self.in_beats else None
        mistakes = [
            (mistake, check.answer)
            for check in self.audit
            for mistake in check.mistakes
            if isinstance(mistake, TicketMistake) and asked in (None, check.name)
        ]
        for mistake, answer in mistakes:
            top, bottom = map(self.board.table.total, (mistake.numerator, mistake.denominator))
            if bottom and abs(top / bottom - Fraction(answer)) < 0.01:
                return Highlight(mistake.numerator, mistake.denominator)
        if any(mistake.numerator == POSITIVES for mistake, _ in mistakes):
            return Highlight(("observed",))
        return Highlight()

    @property
    def answers(self) -> list[AnswerView]:
        """The class, t and the posterior come first."""
        text, asked = (
            self.snapshot.state.text,
            zip(self.board.questions, self.audit[1:], strict=True),
        )
        kind, *typed = (AnswerView(check, it.prompt, text[it.name]) for it, check in asked)
        return [kind._replace(options=CLASS_OPTIONS), *typed, *super().answers]

    @property
    def beat_check(self) -> Check | None:
        check = super().beat_check
        return check and without_false_credit(check)

    @property
    def derivation(self) -> list[Line]:
        """Empty unless the solution is open, and there is a problem to solve."""
        return derive(self.story) if self.shows_solution and self.board.has_problem else []

    @property
    def panels(self) -> PanelsView | None:
        allowed = self.context.solutions_allowed
        return PanelsView(self.board, self.snapshot.state) if allowed else None


class FreeBoardSheet(BoardSheet):
    whole_template = "board/free.html"

    def _judged_state(self) -> AuditState:
        return AuditState.of(self.audit.passed, self.audit)

    @property
    def status(self) -> str:
        """The mix gets no tick until a class is chosen, which would look like a missed update."""
        if self.board.matches and self.audit.kind.verdict is Verdict.EMPTY:
            return "Your mix fits. Now say how many mixes match."
        return super().status

    @property
    def lead(self) -> str:
        question = self.story.say("How many are really {s}?")
        return f"{self.story.scenario.setting} {self.story.observation} {question}"

    @property
    def controls(self) -> GivenControls:
        return replace(super().controls, offers_examples=True)

    @property
    def shared_settings(self) -> dict[str, str]:
        """The usual story is left out, which keeps most links short."""
        settings = super().shared_settings
        if settings[STORY.name] == STORY.default:
            del settings[STORY.name]
        return settings
