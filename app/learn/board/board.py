"""The board: a problem, a candidate made of markers, three answers and their audit."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from app.core.mixture import HALF, PRESETS, Channel, Problem, Solution, Table, eighths, solve
from app.display.numbers import Notation
from app.engine.command import Command
from app.engine.edit import Refused
from app.engine.field import Field, Values, set_fields
from app.engine.grading import Verdict, grade
from app.engine.question import Check, Question
from app.engine.snapshot import Snapshot
from app.engine.state import State
from app.i18n import N_, _
from app.learn.board import markers
from app.learn.board.audit import (
    CLASS_HINT,
    WITNESS,
    Audit,
    Questions,
    answer_in_words,
    judge_witness,
    problem_id,
    questions,
    questions_without_board,
)
from app.learn.board.fields import (
    ANSWERS,
    BOARD_FIELDS,
    CANDIDATE,
    DOOR,
    GIVENS,
    MARKER_FIELDS,
    SOURCE,
    STORY,
    A,
    B,
    R,
    T,
    board_text,
)
from app.learn.board.steppers import STEP
from app.learn.scenarios import ON_BOARD, phrase
from app.learn.story import STORIES, Story
from app.learn.summary import Line, PageWork
from app.learn.teachable import RoomQuestion, Scene, Teachable
from app.parsing.answers import only_meaning, read, require_number
from app.parsing.numerals import Number, Unreadable

FORMULA_HINT = phrase(
    ON_BOARD,
    "The {positive} share is r = a·t + b·(1 − t). If a and b differ, then t = (r − b)/(a − b), "
    "which must be between 0 and 1. If r is not 0, Bayes' rule gives P(S|+) = a·t/r.",
)
_NO_WITNESS = Check(WITNESS, Verdict.EMPTY)
_BLANK_AUDIT = Audit(_NO_WITNESS, *(Check(field.name, Verdict.EMPTY) for field in ANSWERS))


@dataclass(frozen=True, eq=False)
class Board:
    """A board's settings, parsed. A given that has an error counts as its last valid value."""

    story: Story
    places: tuple[str, ...]
    errors: Mapping[str, str]  # in the givens and the candidate
    values: Values  # for the panels

    @property
    def problem(self) -> Problem:
        return self.story.problem

    @cached_property
    def candidate(self) -> Fraction:
        """A rounding that would be right as the answer for t stands for t here too."""
        t = self.solution.t
        if isinstance(t, Fraction) and self.reads_as_t(self.values.text[CANDIDATE.name]):
            return t
        return markers.candidate_of(self.places)

    @cached_property
    def candidate_is_rounded(self) -> bool:
        return self.candidate != markers.candidate_of(self.places)

    def reads_as_t(self, text: str) -> bool:
        try:
            reading = only_meaning(require_number(read(text, CANDIDATE.name)))
        except Unreadable:
            return False
        in_percents = self.story.is_in_percents
        return grade(reading, self.solution.t, in_percents=in_percents) is Verdict.CORRECT

    @cached_property
    def whole_markers_can_fit(self) -> bool:
        """False if a witness is needed, and only the handle or typing can build it."""
        t = self.solution.t
        return not isinstance(t, Fraction) or (
            self.story.has_tickets and eighths(t).denominator == 1
        )

    @cached_property
    def table(self) -> Table:
        return self.problem.channel.table(self.candidate)

    @cached_property
    def gap(self) -> Fraction:
        return self.problem.gap(self.candidate)

    @cached_property
    def questions(self) -> Questions:
        return questions(self.story, self.source or HALF)

    @cached_property
    def solution(self) -> Solution:
        return solve(self.problem)

    @property
    def source(self) -> Fraction | None:
        """The share of S in the source, unless it cannot be read."""
        return None if SOURCE.name in self.values.errors else self.values[SOURCE]

    @cached_property
    def has_problem(self) -> bool:
        """Whether a, b and r can all be read, so that there is a problem to judge."""
        return not any(given.name in self.errors for given in GIVENS)

    @property
    def has_candidate(self) -> bool:
        return CANDIDATE.name not in self.errors

    @cached_property
    def matches(self) -> bool:
        return not self.errors and not self.gap

    @cached_property
    def _witness(self) -> Check:
        return judge_witness(self.problem, self.candidate)

    def audit(self, kind: str, t: str, posterior: str) -> Audit:
        """The audit as it is shown. The witness is not judged while that would reveal the class."""
        if not self.has_problem:
            return _BLANK_AUDIT
        full = Audit(self._witness, *self.questions.judge(kind, t, posterior))
        if full.witness.verdict is Verdict.NOT_NEEDED and full.kind.passed:
            return full
        if not self.has_candidate:
            return full._replace(witness=Check(WITNESS, Verdict.UNREADABLE))
        if full.kind.verdict is Verdict.EMPTY or full.witness.verdict is Verdict.NOT_NEEDED:
            return full._replace(witness=_NO_WITNESS)
        return full


def shown_audit(snapshot: Snapshot[Board]) -> Audit:
    return Audit(snapshot.checks[WITNESS], *(snapshot.checks[field.name] for field in ANSWERS))


def _use_preset(before: Snapshot[Board], name: str) -> State:
    if name not in PRESETS:
        raise Refused(_("There is no such preset."))
    a, b = PRESETS[name]
    return before.state.with_text({A: str(a), B: str(b)})


PRESET = Command("preset", _use_preset, options=tuple(PRESETS))


def _notation(values: Values) -> Notation:
    """Percents if any given is typed as one, or else decimals if any is typed as one."""
    typed = (
        read(values.text[each.name], each.name) for each in GIVENS if each.name not in values.errors
    )
    decimals = [
        each for each in typed if isinstance(each, Number) and (each.is_percent or each.places)
    ]
    if any(each.is_percent for each in decimals):
        return Notation.PERCENTS
    return Notation.DECIMALS if decimals else Notation.FRACTIONS


class BoardActivity(Teachable[Board]):
    """The base of everything that is worked on a board."""

    story: Story  # the problem that is set, or the one that the board opens with

    def own_fields(self) -> Iterable[Field]:
        return (*BOARD_FIELDS, *super().own_fields())

    def own_commands(self) -> Iterable[Command[Board]]:
        return (PRESET, STEP)

    def story_on_board(self, values: Values) -> Story:
        problem = Problem(Channel(values[A], values[B]), values[R])
        return Story(problem, self.story.scenario, _notation(values))

    def parse(self, values: Values) -> Board:
        return Board(
            self.story_on_board(values),
            tuple(values[marker] for marker in MARKER_FIELDS),
            values.errors_in((*GIVENS, CANDIDATE)),
            values,
        )

    def apply(
        self, before: Snapshot[Board], name: str, value: str, *, committed: bool = True
    ) -> Snapshot[Board]:
        """Where clicking markers cannot build the witness, finding t builds it."""
        after = super().apply(before, name, value)
        if after.model.whole_markers_can_fit or after.model.matches:
            return after
        if before.checks[T.name].passed or not after.checks[T.name].passed:
            return after
        # The answer may have words or a second meaning, which only its question can read.
        typed = after.state[T]
        text = typed if after.model.reads_as_t(typed) else str(after.model.solution.t)
        return after.with_state(set_fields(after.state, {CANDIDATE: text}))

    def answers_to_judge(self, state: State) -> Sequence[str]:
        return [state[field] for field in ANSWERS]

    def audit(self, snapshot: Snapshot[Board]) -> Iterable[Check]:
        return snapshot.model.audit(*self.answers_to_judge(snapshot.state))

    def checks(self, snapshot: Snapshot[Board]) -> Iterable[Check]:
        return (*self.audit(snapshot), *super().checks(snapshot))

    def problem_id(self, snapshot: Snapshot[Board]) -> str:
        return problem_id(snapshot.model.problem)

    @property
    def set_problem(self) -> Story:
        return self.story

    @property
    def statement(self) -> str:
        """All that a student must know to work its problem."""
        return self.story.text

    @property
    def introduction(self) -> Iterable[str]:
        return [self.statement, self.instruction]

    @property
    def scene(self) -> Scene:
        return Scene(self.story)

    def room_question(self, question: Question) -> RoomQuestion:
        context = question.context or self.statement
        return replace(super().room_question(question), context=context, story=self.story)

    def questions_for_the_room(self) -> Iterable[RoomQuestion]:
        for each in questions_without_board(self.story):
            yield RoomQuestion(each.name, each.prompt, each, self.statement, self.story)
        yield from super().questions_for_the_room()

    def summary(self, work: PageWork) -> Iterable[Line]:
        return work.lines((*questions(self.story), *self.fixed_questions), answer_in_words)


def _use_example(before: Snapshot[Board], id: str) -> State:
    if id not in STORIES:
        raise Refused(_("There is no such example."))
    texts = board_text(STORIES[id], HALF) | {STORY: id} | dict.fromkeys(ANSWERS, "")
    return before.state.with_text(texts)


EXAMPLE = Command("example", _use_example, options=tuple(STORIES))


class FreeBoard(BoardActivity):
    id = "board"
    title = N_("The board")
    story = STORIES[STORY.default]
    shareable = True

    def own_fields(self) -> Iterable[Field]:
        return (*super().own_fields(), STORY, DOOR)

    def own_commands(self) -> Iterable[Command[Board]]:
        return (*super().own_commands(), EXAMPLE)

    def story_on_board(self, values: Values) -> Story:
        return replace(super().story_on_board(values), scenario=STORIES[values[STORY]].scenario)

    def hints_for(self, snapshot: Snapshot[Board]) -> Sequence[str]:
        return [snapshot.model.story.say(hint) for hint in (CLASS_HINT, FORMULA_HINT)]


FREE_BOARD = FreeBoard()
