"""The wrap-up: what an exact answer does and does not tell you."""

from collections.abc import Iterable
from fractions import Fraction

from app.core.mixture import PRESETS, TICKETS, eighths, tickets
from app.engine.beat import Beat
from app.engine.idea import Idea
from app.engine.mistake import WrongRule
from app.engine.question import ChoiceQuestion, Option, TypedQuestion
from app.engine.snapshot import Snapshot, Task
from app.learn.board.beats import with_ending
from app.learn.board.fields import MIX_NAMES
from app.learn.board.mistakes import (
    DELTA_R_FOR_DELTA_T,
    DELTA_R_MULTIPLIED,
    FIT_AS_PROOF,
    MARKER_COUNT,
    SENSITIVITY_AS_INTERVAL,
)
from app.learn.guide.markers_page import MarkersPage, Places
from app.learn.guide.problems import WORKED

DELTA_R = Fraction(1, 8)
_COUNT, _HIGHER_COUNT = tickets(WORKED.problem.r), tickets(WORKED.problem.r + DELTA_R)
# Pictures. The first two are the markers under the preset of that name.
SEPARATED, WEAK, TWO_COUNTS, TWO_CAMERAS = "separated", "weak", "two-counts", "two-cameras"


def rise_in_t(preset: str) -> Fraction:
    move = PRESETS[preset].sensitivity(DELTA_R)
    assert move is not None
    return move


def sensitivity_question(preset: str) -> TypedQuestion:
    (a, b), move = PRESETS[preset], rise_in_t(preset)
    return TypedQuestion(
        preset,
        f"A camera flags {a} of scratched parts and {b} of normal parts. If the count rises from "
        f"{_COUNT} to {_HIGHER_COUNT} of {TICKETS}, how much does the base rate rise?",
        move,
        "Δt",
        hint="Count how many flags one marker adds when it moves. How many markers must move?",
        idea=Idea.WEAK_TEST,
        why=f"It takes {eighths(move)} of the 8 markers to add {tickets(DELTA_R)} flags.",
        rules=(
            WrongRule(DELTA_R_FOR_DELTA_T, DELTA_R),
            WrongRule(DELTA_R_MULTIPLIED, DELTA_R * (a - b)),
            WrongRule(MARKER_COUNT, eighths(move)),
        ),
    )


INTERVAL = ChoiceQuestion(
    "interval",
    "Is that rise a confidence interval?",
    "no",
    (
        Option(
            "yes", "Yes, it shows how wrong the base rate may be", mistake=SENSITIVITY_AS_INTERVAL
        ),
        Option("no", "No, it shows what a higher count would do"),
    ),
    idea=Idea.WEAK_TEST,
    why="It answers an exact “what if”. A confidence interval needs a random sample.",
    context=f"Suppose that a camera's count were {_HIGHER_COUNT} of {TICKETS}, and not {_COUNT}. "
    "You work out how much the base rate would rise.",
)
INVARIANCE = ChoiceQuestion(
    "invariance",
    "A mix matches the count exactly. Does that prove that the camera has not changed?",
    "no",
    (
        Option("yes", "Yes, a changed camera would not match", mistake=FIT_AS_PROOF),
        Option("no", "No, a changed camera could match too"),
    ),
    idea=Idea.FIT,
    why="To test the camera, you must check some of the new parts by hand.",
    context="A camera's two rates were measured in an old factory. It now works in a new one.",
)


def _rise_beat(preset: str, title: str, camera: str) -> Beat:
    return Beat(
        preset,
        title,
        f"Find the mix that gives {_COUNT} flags, and then the mix that gives {_HIGHER_COUNT}. "
        "How much does the base rate rise?",
        picture=preset,
        answer=preset,
        uses=MIX_NAMES,
        result=f"With {camera}, the base rate rises by {rise_in_t(preset)}.",
        hints=(
            f"How many markers must move up to add {tickets(DELTA_R)} flags? What share is that?",
            "The rise in t is the rise in r, divided by a − b.",
        ),
    )


class WrapUp(MarkersPage):
    id = "guide/wrap-up"
    title = "How far can you trust it?"
    instruction = "These four questions ask what an exact answer does and does not tell you."
    fixed_questions = (
        sensitivity_question(SEPARATED),
        sensitivity_question(WEAK),
        INTERVAL,
        INVARIANCE,
    )
    takeaway = (
        "The closer the two rates are, the more a small change in the count moves your answer. "
        "Even if a mix matches, you are still assuming that the camera has not changed. "
        "That assumption is called invariance."
    )
    beats = with_ending(
        (
            _rise_beat(SEPARATED, "What if the count were higher?", "the first camera"),
            _rise_beat(WEAK, "Now try a weaker camera", "the weaker camera"),
            Beat(
                INTERVAL.name,
                INTERVAL.prompt,
                "A confidence interval shows how wrong a result from a random sample may be. "
                f"Did we sample the count of {_HIGHER_COUNT}, or only imagine it?",
                picture=TWO_COUNTS,
                answer=INTERVAL.name,
                hints=("Where did the 4 extra flags come from? Did anyone draw a sample?",),
            ),
            Beat(
                INVARIANCE.name,
                "Does a match prove that the camera is the same?",
                "You assumed that the camera still works as it did in the old factory.",
                picture=TWO_CAMERAS,
                answer=INVARIANCE.name,
                hints=(
                    "Could a dusty camera, with more scratched parts, give the very same count?",
                ),
            ),
        ),
        TWO_CAMERAS,
        uses=(),
    )

    def tasks(self, snapshot: Snapshot[Places]) -> Iterable[Task]:
        texts = {
            SEPARATED: "The first camera",
            WEAK: "The weaker camera",
            INTERVAL.name: "Is it an interval?",
            INVARIANCE.name: "Is it a proof?",
        }
        return [Task(name, text, snapshot.checks[name].passed) for name, text in texts.items()]
