"""A set problem on a board, whose answers are drafts until the student presses Check."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from app.core.mixture import HALF, solve
from app.engine.beat import Beat
from app.engine.command import Command
from app.engine.field import Field, Kind, Values
from app.engine.keywords import in_words
from app.engine.snapshot import Snapshot, Task
from app.engine.state import State
from app.i18n import N_, _, lazy, sentences
from app.learn.board import beats as board_beats
from app.learn.board.audit import CLASS_HINT, WITNESS
from app.learn.board.board import FORMULA_HINT, Board, BoardActivity, shown_audit
from app.learn.board.fields import ANSWERS, CLASS, GIVENS, POSTERIOR, T, board_text
from app.learn.scenarios import IN_GUIDE, ON_BOARD, phrase
from app.learn.story import REAL_LIFE, Story

# Each answer as it was when Check was last pressed.
_CHECKED = {
    CLASS: Field("checked-class", Kind.CREDIT),
    T: Field("checked-t", Kind.CREDIT),
    POSTERIOR: Field("checked-posterior", Kind.CREDIT),
}
_ANSWER_NAMES = tuple(answer.name for answer in ANSWERS)
DRAG_THE_HANDLE = phrase(
    ON_BOARD, "The dots are the {positive} {cases}. Drag the handle until they end at the line."
)
_LARGER_PICTURE = phrase(
    IN_GUIDE,
    "The thin bar stands for all %(size)s {cases}. Its dark end is the {positive} ones, which are "
    "magnified into the dots below it.",
)


def _check(before: Snapshot[Board], only: str) -> State:
    """A beat checks only its own answer, so that a draft that is out of sight is not counted."""
    state, names = before.state, [only] if only else _ANSWER_NAMES
    return state.with_text(
        {checked: state[answer] for answer, checked in _CHECKED.items() if answer.name in names}
    )


CHECK = Command("check", _check, options=("", *_ANSWER_NAMES), commits=_ANSWER_NAMES)


def drafts(state: State) -> list[Field]:
    """The answers that have changed since the last Check. A shown keyword is translated."""
    return [
        answer
        for answer, checked in _CHECKED.items()
        if in_words(state[answer]) != in_words(state[checked])
    ]


def _is_matched(snapshot: Snapshot[Board]) -> bool:
    return snapshot.model.matches or snapshot.checks[WITNESS].passed


def _beats(story: Story, explains_picture: bool) -> Sequence[Beat]:
    if story.has_tickets:
        how: str = lazy(lambda: sentences(story.observation, _("Tap the markers.")))
    else:
        how = story.later(DRAG_THE_HANDLE)
    match = board_beats.match_beat(
        N_("Match the count"),
        how,
        goal=_is_matched,
        hints=(story.later(CLASS_HINT), story.later(FORMULA_HINT)),
        skip_text=N_("I cannot match it"),
    )
    asking = (
        board_beats.class_beat(story),
        board_beats.t_beat(story, needs=[match]),
        board_beats.posterior_beat(story, needs=[match]),
    )
    questions = (
        replace(beat, uses={*beat.uses, checked.name})
        for beat, checked in zip(asking, _CHECKED.values(), strict=True)
    )
    first = [_picture_beat(story)] if explains_picture and not story.has_tickets else []
    return board_beats.with_ending((*first, match, *questions), board_beats.TABLE)


def _picture_beat(story: Story) -> Beat:
    return Beat(
        "picture",
        N_("A larger batch needs a new picture"),
        story.later(_LARGER_PICTURE),
        picture=board_beats.FLAGS,
    )


class SetProblem(BoardActivity):
    """A board whose problem the student cannot change."""

    read_only = GIVENS
    opening_candidate = HALF

    def opening_text(self) -> Mapping[Field, str]:
        """It must not open on the answer, which would also close a guess before it is made."""
        usual = self.opening_candidate
        return board_text(self.story, usual / 2 if solve(self.story.problem).t == usual else usual)

    def own_commands(self) -> Iterable[Command[Board]]:
        return ()

    def story_on_board(self, values: Values) -> Story:
        return self.story


class Exercise(SetProblem):
    def __init__(
        self, id: str, title: str, story: Story, *, explains_picture: bool = False
    ) -> None:
        self.id = id
        self.title = title
        self.story = story
        self.beats = _beats(story, explains_picture)

    def own_fields(self) -> Iterable[Field]:
        return (*super().own_fields(), *_CHECKED.values())

    def own_commands(self) -> Iterable[Command[Board]]:
        return (CHECK,)

    def answers_to_judge(self, state: State) -> Sequence[str]:
        unchecked = drafts(state)
        return ["" if answer in unchecked else state[answer] for answer in ANSWERS]

    def tasks(self, snapshot: Snapshot[Board]) -> Iterable[Task]:
        audit = shown_audit(snapshot)
        return [
            Task("class", N_("Say how many mixes match"), audit.kind.passed),
            Task("witness", N_("Build a witness, if there is one"), audit.witness.passed),
            Task("t", N_("Give t"), audit.t.passed),
            Task("posterior", N_("Give P(S|+)"), audit.posterior.passed),
        ]


# Every set problem has the same tasks, so this one can stand for any when they are counted.
ANY_EXERCISE = Exercise("", "", REAL_LIFE[0])
