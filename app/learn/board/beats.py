"""What the beats of every board share: matching the count, and the three questions."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from app.core.mixture import MARKERS, POSITIVES, Keyword
from app.engine.beat import Beat, is_complete
from app.engine.grading import Verdict
from app.engine.snapshot import Snapshot
from app.i18n import N_, _, lazy, sentences
from app.learn.board.audit import CLASS_HINT, FORECAST_HINT, PROMPTS, T_HINT, WITNESS
from app.learn.board.board import FORMULA_HINT, Board
from app.learn.board.fields import CLASS, MIX_NAMES, POSTERIOR, T
from app.learn.scenarios import IN_EXERCISES, ON_BOARD, phrase
from app.learn.story import Story

# The pictures that a board's beats can show.
MIX, TABLE, FLAGS = "mix", "table", "flags"
_ROUNDED = phrase(
    ON_BOARD,
    "Your number is read as a rounding of %(share)s, which gives exactly %(flagged)s {positive}.",
    own="Your number is read as a rounding of %(share)s, which gives a “{positive}” count of "
    "exactly %(flagged)s.",
)
_AS_OBSERVED = phrase(ON_BOARD, "You have %(flagged)s {positive}, exactly as observed.")
_TOO_MANY = phrase(ON_BOARD, "You have %(flagged)s {positive}: %(count)s too many.")
_TOO_FEW = phrase(ON_BOARD, "You have %(flagged)s {positive}: %(count)s too few.")
_SLIGHTLY_TOO_MANY = phrase(ON_BOARD, "You have %(flagged)s {positive}: slightly too many.")
_SLIGHTLY_TOO_FEW = phrase(ON_BOARD, "You have %(flagged)s {positive}: slightly too few.")
_ABOVE = N_("The observed %(flagged)s is %(count)s above the highest possible count.")
_BELOW = N_("The observed %(flagged)s is %(count)s below the lowest possible count.")
_RESIDUAL = phrase(ON_BOARD, "The gap is called the residual, and is %(share)s of all the {cases}.")
_TRY_OTHERS = phrase(IN_EXERCISES, "Try other shares of {s_cases}, and watch the count.")


def describe_gap(board: Board) -> str:
    """How the student's mix compares with the observed count."""
    story = board.story
    say = partial(story.scenario.say, flagged=story.count_in(board.table, POSITIVES))
    if board.candidate_is_rounded:
        return say(_ROUNDED, share=story.notation.write(board.candidate))
    if not board.gap:
        return say(_AS_OBSERVED)
    if count := story.count_off(board.table):
        return say(_TOO_MANY if board.gap > 0 else _TOO_FEW, count=count)
    return say(_SLIGHTLY_TOO_MANY if board.gap > 0 else _SLIGHTLY_TOO_FEW)


def describe_misfit(snapshot: Snapshot[Board]) -> str:
    """Empty until the student has said that nothing fits, and is right."""
    if snapshot.checks[WITNESS].verdict is not Verdict.NOT_NEEDED:
        return ""
    story, residual = snapshot.model.story, snapshot.model.solution.residual
    count = story.say(_ABOVE if residual > 0 else _BELOW, count=story.count(residual))
    return sentences(
        _("No mix matches."),
        count if abs(residual) * story.size >= 1 else "",
        story.say(_RESIDUAL, share=story.notation.write(residual)),
    )


def gap_feedback(snapshot: Snapshot[Board]) -> str:
    board = snapshot.model
    if board.errors:
        return _("The picture shows the last numbers that could be read.")
    a, b = board.problem.channel
    is_unique = board.solution.kind is Keyword.UNIQUE
    if board.story.has_tickets and is_unique and 0 < abs(board.gap) < abs(a - b) / MARKERS:
        return sentences(describe_gap(board), _("A whole marker is too big a step, so split one."))
    return describe_gap(board)


def match_feedback(snapshot: Snapshot[Board]) -> str:
    return sentences(gap_feedback(snapshot), describe_misfit(snapshot))


def match_beat(title: str, prompt: str, **changes: Any) -> Beat:
    beat = Beat(
        "match",
        title,
        prompt,
        picture=MIX,
        uses=MIX_NAMES,
        feedback=match_feedback,
        reminder=N_("Your mix does not give the observed count at the moment."),
    )
    return replace(beat, **changes)


def class_beat(story: Story, **changes: Any) -> Beat:
    beat = Beat(
        CLASS.name,
        story.later(PROMPTS[CLASS]),
        story.later(_TRY_OTHERS),
        picture=MIX,
        answer=CLASS.name,
        keywords=True,
        uses=MIX_NAMES,
        feedback=describe_misfit,
        hints=(story.later(CLASS_HINT),),
    )
    return replace(beat, **changes)


def t_beat(story: Story, **changes: Any) -> Beat:
    beat = Beat(
        T.name,
        story.later(PROMPTS[T]),
        N_("Give this base rate as a number or a word."),
        picture=MIX,
        answer=T.name,
        keywords=True,
        uses=MIX_NAMES,
        hints=(story.later(T_HINT), story.later(FORMULA_HINT)),
    )
    return replace(beat, **changes)


def posterior_beat(story: Story, **changes: Any) -> Beat:
    beat = Beat(
        POSTERIOR.name,
        lazy(lambda: story.forecast_question),
        N_("Give this forecast as a number or a word."),
        picture=TABLE,
        answer=POSTERIOR.name,
        keywords=True,
        uses=MIX_NAMES,
        hints=(story.later(FORECAST_HINT), story.later(FORMULA_HINT)),
    )
    return replace(beat, **changes)


def with_ending(beats: Sequence[Beat], picture: str = MIX, **changes: Any) -> Sequence[Beat]:
    """Add the beat that shows the takeaway, or says what is still to do."""
    end = Beat(
        "end",
        N_("What you found"),
        "",
        picture=picture,
        uses=MIX_NAMES,
        goal=is_complete,
        needs=beats,
    )
    return (*beats, replace(end, **changes))
