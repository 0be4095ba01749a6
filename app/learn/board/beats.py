"""What the beats of every board share: matching the count, and the three questions."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from app.core.mixture import MARKERS, POSITIVES, Keyword
from app.engine.beat import Beat, is_complete
from app.engine.grading import Verdict
from app.engine.snapshot import Snapshot
from app.learn.board.audit import CLASS_HINT, FORECAST_HINT, PROMPTS, T_HINT, WITNESS
from app.learn.board.board import FORMULA_HINT, Board
from app.learn.board.fields import CLASS, MIX_NAMES, POSTERIOR, T
from app.learn.story import Story

# The pictures that a board's beats can show.
MIX, TABLE, FLAGS = "mix", "table", "flags"
_ABOVE = "The observed {flagged} is {count} above the highest possible count."
_BELOW = "The observed {flagged} is {count} below the lowest possible count."


def describe_gap(board: Board) -> str:
    """How the student's mix compares with the observed count."""
    built = f"{board.story.count_in(board.table, POSITIVES)} {board.story.scenario.positive}"
    if board.candidate_is_rounded:
        t = board.story.notation.write(board.candidate)
        return f"Your number is read as a rounding of {t}, which gives exactly {built}."
    if not board.gap:
        return f"You have {built}, exactly as observed."
    gap = board.story.count_off(board.table)
    return f"You have {built}: {gap} too {'many' if board.gap > 0 else 'few'}."


def describe_misfit(snapshot: Snapshot[Board]) -> str:
    """Empty until the student has said that nothing fits, and is right."""
    if snapshot.checks[WITNESS].verdict is not Verdict.NOT_NEEDED:
        return ""
    story, residual = snapshot.model.story, snapshot.model.solution.residual
    sentences = ["No mix matches."]
    if abs(residual) * story.size >= 1:
        sentences.append(story.say(_ABOVE if residual > 0 else _BELOW, count=story.count(residual)))
    share = "The gap is called the residual, and is {residual} of all the {cases}."
    return " ".join([*sentences, story.say(share, residual=story.notation.write(residual))])


def gap_feedback(snapshot: Snapshot[Board]) -> str:
    board = snapshot.model
    if board.errors:
        return "The picture shows the last numbers that could be read."
    a, b = board.problem.channel
    is_unique = board.solution.kind is Keyword.UNIQUE
    if board.story.has_tickets and is_unique and 0 < abs(board.gap) < abs(a - b) / MARKERS:
        return f"{describe_gap(board)} A whole marker is too big a step, so split one."
    return describe_gap(board)


def match_feedback(snapshot: Snapshot[Board]) -> str:
    return f"{gap_feedback(snapshot)} {describe_misfit(snapshot)}".strip()


def match_beat(title: str, prompt: str, **changes: Any) -> Beat:
    beat = Beat(
        "match",
        title,
        prompt,
        picture=MIX,
        uses=MIX_NAMES,
        feedback=match_feedback,
        reminder="Your mix does not give the observed count at the moment.",
    )
    return replace(beat, **changes)


def class_beat(story: Story, **changes: Any) -> Beat:
    beat = Beat(
        CLASS.name,
        story.say(PROMPTS[CLASS]),
        story.say("Try other shares of {s_cases}, and watch the count."),
        picture=MIX,
        answer=CLASS.name,
        keywords=True,
        uses=MIX_NAMES,
        feedback=describe_misfit,
        hints=(story.say(CLASS_HINT),),
    )
    return replace(beat, **changes)


def t_beat(story: Story, **changes: Any) -> Beat:
    beat = Beat(
        T.name,
        story.say(PROMPTS[T]),
        "Give this base rate as a number or a word.",
        picture=MIX,
        answer=T.name,
        keywords=True,
        uses=MIX_NAMES,
        hints=(story.say(T_HINT), story.say(FORMULA_HINT)),
    )
    return replace(beat, **changes)


def posterior_beat(story: Story, **changes: Any) -> Beat:
    beat = Beat(
        POSTERIOR.name,
        story.forecast_question,
        "Give this forecast as a number or a word.",
        picture=TABLE,
        answer=POSTERIOR.name,
        keywords=True,
        uses=MIX_NAMES,
        hints=(story.say(FORECAST_HINT), story.say(FORMULA_HINT)),
    )
    return replace(beat, **changes)


def with_ending(beats: Sequence[Beat], picture: str = MIX, **changes: Any) -> Sequence[Beat]:
    """Add the beat that shows the takeaway, or says what is still to do."""
    end = Beat(
        "end", "What you found", "", picture=picture, uses=MIX_NAMES, goal=is_complete, needs=beats
    )
    return (*beats, replace(end, **changes))
