"""The wrap-up: what an exact answer does and does not tell you."""

from collections.abc import Iterable
from fractions import Fraction

from app.core.mixture import PRESETS, eighths, tickets
from app.engine.beat import Beat
from app.engine.idea import Idea
from app.engine.mistake import WrongRule
from app.engine.question import ChoiceQuestion, Option, TypedQuestion
from app.engine.snapshot import Snapshot, Task
from app.i18n import N_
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
_COUNTS = {"count": tickets(WORKED.problem.r), "higher": tickets(WORKED.problem.r + DELTA_R)}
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
        N_(
            "A camera flags %(a)s of scratched parts and %(b)s of normal parts. If the count "
            "rises from %(count)s to %(higher)s of 32, how much does the base rate rise?",
            a=a,
            b=b,
            **_COUNTS,
        ),
        move,
        "Δt",
        hint=N_("Count how many flags one marker adds when it moves. How many markers must move?"),
        idea=Idea.WEAK_TEST,
        why=N_(
            "It takes %(markers)s of the 8 markers to add %(flags)s flags.",
            markers=eighths(move),
            flags=tickets(DELTA_R),
        ),
        rules=(
            WrongRule(DELTA_R_FOR_DELTA_T, DELTA_R),
            WrongRule(DELTA_R_MULTIPLIED, DELTA_R * (a - b)),
            WrongRule(MARKER_COUNT, eighths(move)),
        ),
    )


INTERVAL = ChoiceQuestion(
    "interval",
    N_("Is that rise a confidence interval?"),
    "no",
    (
        Option(
            "yes",
            N_("Yes, it shows how wrong the base rate may be"),
            mistake=SENSITIVITY_AS_INTERVAL,
        ),
        Option("no", N_("No, it shows what a higher count would do")),
    ),
    idea=Idea.WEAK_TEST,
    why=N_("It answers an exact “what if”. A confidence interval needs a random sample."),
    context=N_(
        "Suppose that a camera's count were %(higher)s of 32, and not %(count)s. You work out how "
        "much the base rate would rise.",
        **_COUNTS,
    ),
)
INVARIANCE = ChoiceQuestion(
    "invariance",
    N_("A mix matches the count exactly. Does that prove that the camera has not changed?"),
    "no",
    (
        Option("yes", N_("Yes, a changed camera would not match"), mistake=FIT_AS_PROOF),
        Option("no", N_("No, a changed camera could match too")),
    ),
    idea=Idea.FIT,
    why=N_("To test the camera, you must check some of the new parts by hand."),
    context=N_("A camera's two rates were measured in an old factory. It now works in a new one."),
)


def _rise_beat(preset: str, title: str, result: str) -> Beat:
    return Beat(
        preset,
        title,
        N_(
            "Find the mix that gives %(count)s flags, and then the mix that gives %(higher)s. How "
            "much does the base rate rise?",
            **_COUNTS,
        ),
        picture=preset,
        answer=preset,
        uses=MIX_NAMES,
        result=result,
        hints=(
            N_(
                "How many markers must move up to add %(flags)s flags? What share is that?",
                flags=tickets(DELTA_R),
            ),
            N_("The rise in t is the rise in r, divided by a − b."),
        ),
    )


class WrapUp(MarkersPage):
    id = "guide/wrap-up"
    title = N_("How far can you trust it?")
    instruction = N_("These four questions ask what an exact answer does and does not tell you.")
    fixed_questions = (
        sensitivity_question(SEPARATED),
        sensitivity_question(WEAK),
        INTERVAL,
        INVARIANCE,
    )
    takeaway = N_(
        "The closer the two rates are, the more a small change in the count moves your answer. "
        "Even if a mix matches, you are still assuming that the camera has not changed. That "
        "assumption is called invariance."
    )
    beats = with_ending(
        (
            _rise_beat(
                SEPARATED,
                N_("What if the count were higher?"),
                N_(
                    "With the first camera, the base rate rises by %(rise)s.",
                    rise=rise_in_t(SEPARATED),
                ),
            ),
            _rise_beat(
                WEAK,
                N_("Now try a weaker camera"),
                N_(
                    "With the weaker camera, the base rate rises by %(rise)s.", rise=rise_in_t(WEAK)
                ),
            ),
            Beat(
                INTERVAL.name,
                INTERVAL.prompt,
                N_(
                    "A confidence interval shows how wrong a result from a random sample may be. "
                    "Did we sample the count of %(higher)s, or only imagine it?",
                    **_COUNTS,
                ),
                picture=TWO_COUNTS,
                answer=INTERVAL.name,
                hints=(N_("Where did the 4 extra flags come from? Did anyone draw a sample?"),),
            ),
            Beat(
                INVARIANCE.name,
                N_("Does a match prove that the camera is the same?"),
                N_("You assumed that the camera still works as it did in the old factory."),
                picture=TWO_CAMERAS,
                answer=INVARIANCE.name,
                hints=(
                    N_(
                        "Could a dusty camera, with more scratched parts, give the very same count?"
                    ),
                ),
            ),
        ),
        TWO_CAMERAS,
        uses=(),
    )

    def tasks(self, snapshot: Snapshot[Places]) -> Iterable[Task]:
        texts = {
            SEPARATED: N_("The first camera"),
            WEAK: N_("The weaker camera"),
            INTERVAL.name: N_("Is it an interval?"),
            INVARIANCE.name: N_("Is it a proof?"),
        }
        return [Task(name, text, snapshot.checks[name].passed) for name, text in texts.items()]
