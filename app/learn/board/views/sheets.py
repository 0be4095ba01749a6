"""The sheets of the free board and of a set problem."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import ClassVar, NamedTuple

from app.core.mixture import POSITIVES, PRESETS, Cells
from app.display.controls import Button, Input
from app.engine.field import Field
from app.engine.grading import Verdict
from app.engine.question import Check, without_false_credit
from app.engine.snapshot import AuditState
from app.i18n import N_, Np_, _, ngettext, sentences
from app.learn.board import beats as board_beats
from app.learn.board.audit import WITNESS, Audit
from app.learn.board.board import EXAMPLE, PRESET, Board, BoardActivity, FreeBoard, shown_audit
from app.learn.board.derivation import Line, derive
from app.learn.board.exercise import CHECK, Exercise, drafts
from app.learn.board.fields import (
    AMOUNTS,
    CANDIDATE,
    CLASS,
    CLASS_OPTIONS,
    POSTERIOR,
    PRESET_NAMES,
    STORY,
    A,
    B,
    R,
    T,
)
from app.learn.board.forecast_guess import FORECAST_GUESS
from app.learn.board.mistakes import TicketMistake
from app.learn.board.pictures.givens import observed_population
from app.learn.board.pictures.mix import MixPicture, Rows
from app.learn.board.pictures.population import Population
from app.learn.board.steppers import STEPPERS
from app.learn.board.views.panels import PanelsView
from app.learn.practice.rules import is_over
from app.learn.scenarios import ON_FREE_BOARD, phrase
from app.learn.story import STORIES, Story
from app.web.activity.questions import AnswerView
from app.web.activity.sheet import Sheet, shows

CHECK_LABELS = {
    WITNESS: Np_("name of a check", "mix"),
    CLASS.name: Np_("name of a check", "how many"),
    T.name: "t",
    POSTERIOR.name: "P(S|+)",
}
_HOW_OFTEN = phrase(ON_FREE_BOARD, "How often the {detector} flags")
_HOW_MANY = phrase(ON_FREE_BOARD, "How many are really {s}?")


@dataclass(frozen=True)
class GivenControls:
    story: Story
    a_input: Input
    b_input: Input
    r_input: Input
    offers_examples: bool = False

    steppers = STEPPERS

    @property
    def rates_heading(self) -> str:
        return self.story.scenario.say(_HOW_OFTEN)

    @property
    def examples(self) -> list[Button]:
        return [
            Button(f"{EXAMPLE.name}={id}", each.scenario.title, id == self.story.scenario.id)
            for id, each in STORIES.items()
        ]

    @property
    def presets(self) -> list[Button]:
        return [
            Button(
                f"{PRESET.name}={name}", PRESET_NAMES[name], channel == self.story.problem.channel
            )
            for name, channel in PRESETS.items()
        ]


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
    beats_template = "learn/board/beats.html"
    whole_layout_name = N_("Show the whole board")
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
            return _("Fix the highlighted number to go on.")
        if self.audit_state is AuditState.PASS:
            return _("Everything is correct.")
        if self.audit.passed:
            task = next(task for task in self.snapshot.tasks if not task.done)
            return _("One more thing to do: %(task)s.", task=task.text)
        if all(check.passed for check in self.audit[1:]):
            return _("Your answers are right. Now make your mix match the count.")
        return ngettext(
            "%(num)s of 4 checks is correct so far.",
            "%(num)s of 4 checks are correct so far.",
            sum(check.passed for check in self.audit),
        )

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
        return (
            ""
            if picture in BoardSheet.mix_pictures
            else f"learn/board/beat_pictures/{picture}.html"
        )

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
    def solution_note(self) -> str:
        """What must be said before the solution."""
        return ""

    @property
    def derivation(self) -> list[Line]:
        """Empty unless the solution is open, and there is a problem to solve."""
        return derive(self.story) if self.shows_solution and self.board.has_problem else []

    @property
    def solutions(self) -> list[tuple[str, str]]:
        """The derivation has the exact forecast, so the nearest guess at it adds nothing."""
        asked = self.activity.fixed_questions
        return [(each.prompt, each.solution) for each in asked if each.name != FORECAST_GUESS]

    @property
    def panels(self) -> PanelsView | None:
        allowed = self.context.solutions_allowed
        return PanelsView(self.board, self.snapshot.state) if allowed else None


@shows(FreeBoard)
class FreeBoardSheet(BoardSheet):
    whole_template = "learn/board/_layout.html"

    def _judged_state(self) -> AuditState:
        return AuditState.of(self.audit.passed, self.audit)

    @property
    def status(self) -> str:
        """The mix gets no tick until a class is chosen, which would look like a missed update."""
        if self.board.matches and self.audit.kind.verdict is Verdict.EMPTY:
            return _("Your mix fits. Now say how many mixes match.")
        return super().status

    @property
    def lead(self) -> str:
        story = self.story
        return sentences(story.scenario.setting, story.observation, story.say(_HOW_MANY))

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


@shows(Exercise)
class ExerciseSheet(BoardSheet):
    whole_template = "learn/board/exercise.html"
    can_split_in_beats = True
    can_be_embedded = False  # its numbers may be the student's own
    activity: Exercise

    @property
    def lead(self) -> str:
        return self.story.text

    @property
    def has_drafts(self) -> bool:
        return bool(drafts(self.snapshot.state))

    @property
    def check_edit(self) -> str:
        return f"{CHECK.name}={self.beat_view.beat.answer}"

    @property
    def beat_feedback(self) -> str:
        state, asked = self.snapshot.state, self.beat_view.beat.answer
        is_draft = any(field.name == asked and state[field] for field in drafts(state))
        return _("Press Check when you are ready.") if is_draft else super().beat_feedback

    @property
    def use_t_edit(self) -> str:
        """Once t is right but not yet built, the edit that makes it the candidate."""
        t = self.board.solution.t
        not_built = self.audit.witness.verdict is Verdict.WRONG
        if self.audit.t.passed and not_built and isinstance(t, Fraction):
            return f"{CANDIDATE.name}={t}"
        return ""

    @property
    def takeaway(self) -> str:
        return _("All your answers are correct.") if self.snapshot.complete else ""

    @property
    def panels(self) -> PanelsView | None:
        """The panels show the answer, so they wait until it has been found or asked for."""
        return super().panels if is_over(self.record) and not self.is_unjudged else None
