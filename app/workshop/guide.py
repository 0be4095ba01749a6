"""The guide's pages in order: the opening, five steps, the wrap-up and the conclusion."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from app.core.mixture import PRESETS, solve
from app.engine.activity import AnyActivity, TextActivity
from app.engine.field import Field, Kind
from app.engine.mistake import WrongRule
from app.engine.question import ChoiceQuestion, Option, TypedQuestion
from app.engine.snapshot import Snapshot, Task
from app.workshop.audit import describe
from app.workshop.exercise import Exercise
from app.workshop.fields import WORKED_EXAMPLE
from app.workshop.generator import Case, generate, seed_for
from app.workshop.mistakes import (
    DELTA_R_FOR_DELTA_T,
    DELTA_R_MULTIPLIED,
    FIT_AS_PROOF,
    SENSITIVITY_AS_INTERVAL,
)
from app.workshop.steps import STEPS

DELTA_R = Fraction(1, 8)
MAX_PART = 5000  # characters in one part of the conclusion


def sensitivity_question(preset: str) -> TypedQuestion:
    a, b = channel = PRESETS[preset]
    move = channel.sensitivity(DELTA_R)
    assert move is not None
    return TypedQuestion(
        preset,
        f"On the {preset} channel (a = {a}, b = {b}), r rises by {DELTA_R}. How far does t rise?",
        move,
        "Δt",
        hint="From all N to all S, t moves by 1. How far does r move on that trip?",
        why=f"Δt = Δr/(a − b), and a − b = {a - b}.",
        rules=(
            WrongRule(DELTA_R_FOR_DELTA_T, DELTA_R),
            WrongRule(DELTA_R_MULTIPLIED, DELTA_R * (a - b)),
        ),
    )


INTERVAL = ChoiceQuestion(
    "interval",
    "Is that move in t a confidence interval?",
    "no",
    (
        Option("yes", "Yes: it shows how uncertain t is", mistake=SENSITIVITY_AS_INTERVAL),
        Option("no", "No: it shows what a change in r would do"),
    ),
    why="It is an exact “what if”. An interval needs a sample, and a model of how it was drawn.",
)
INVARIANCE = ChoiceQuestion(
    "invariance",
    "A mixture fits r exactly. Does that prove that the channel stayed the same?",
    "no",
    (
        Option("yes", "Yes: a changed channel would leave a gap", mistake=FIT_AS_PROOF),
        Option("no", "No: a changed channel could fit as well"),
    ),
    why="Only labelled cases from deployment can test a and b there.",
)


class Opening(TextActivity):
    id = "guide"
    title = "The inspection line"
    instruction = (
        "You know how a detector behaves, and how often it fires. How common is what it seeks?"
    )


class WrapUp(TextActivity):
    id = "guide/wrap-up"
    title = "How far can you trust it?"
    instruction = "Four questions on what an exact answer does and does not tell you."
    fixed_questions = (
        sensitivity_question("separated"),
        sensitivity_question("weak"),
        INTERVAL,
        INVARIANCE,
    )
    hints = (
        "Count tickets. How many + tickets does one marker add by moving from N to S?",
        "r = b + (a − b)·t, so Δt = Δr/(a − b).",
    )
    takeaway = (
        "The closer a is to b, the more a small change in r moves t. That is sensitivity, not "
        "sampling error. And however well a mixture fits, the fixed channel stays an assumption."
    )

    def tasks(self, snapshot: Snapshot[None]) -> Iterable[Task]:
        texts = {
            "separated": "Separated channel",
            "weak": "Weak channel",
            "interval": "Interval or not",
            "invariance": "Proof or not",
        }
        return [Task(name, text, snapshot.checks[name].passed) for name, text in texts.items()]


class ConclusionPart(NamedTuple):
    field: Field
    title: str
    prompt: str
    example: str  # for the answer key


CONCLUSION_PARTS = (
    ConclusionPart(
        Field("source", Kind.ANSWER, max_length=MAX_PART),
        "Source characterization",
        "What was known about the detector, and from where?",
        f"On labelled parts at the source, the camera flagged {WORKED_EXAMPLE.channel.a} of the "
        f"scratched ones and {WORKED_EXAMPLE.channel.b} of the normal ones.",
    ),
    ConclusionPart(
        Field("marginal", Kind.ANSWER, max_length=MAX_PART),
        "Deployment marginal",
        "What was actually observed in the new batch?",
        f"In the new batch {WORKED_EXAMPLE.r} of the reports were +. No part was opened.",
    ),
    ConclusionPart(
        Field("mixture", Kind.ANSWER, max_length=MAX_PART),
        "Inferred mixture",
        "What did you work out, and is it the only answer?",
        f"Only t = {solve(WORKED_EXAMPLE).t} gives that total, and then a flagged part is "
        f"scratched with probability {solve(WORKED_EXAMPLE).posterior}.",
    ),
    ConclusionPart(
        Field("assumption", Kind.ANSWER, max_length=MAX_PART),
        "Invariance assumption",
        "What did you assume, and how could it be tested?",
        "This holds only if both rates are unchanged. The fit cannot show that; "
        "opening a sample of the new parts could.",
    ),
)


class Conclusion(TextActivity):
    id = "guide/conclusion"
    title = "Say it in four parts"
    instruction = (
        f"Report step 1 ({describe(WORKED_EXAMPLE)}) to the factory's manager. "
        "Keep what was known, seen, inferred and assumed apart."
    )

    def own_fields(self) -> Iterable[Field]:
        return [part.field for part in CONCLUSION_PARTS]

    def tasks(self, snapshot: Snapshot[None]) -> Iterable[Task]:
        return [
            Task(part.field.name, part.title, bool(snapshot.state[part.field].strip()))
            for part in CONCLUSION_PARTS
        ]


class Summary(TextActivity):
    id = "guide/summary"
    title = "What you did"


OPENING, WRAP_UP, CONCLUSION, SUMMARY = Opening(), WrapUp(), Conclusion(), Summary()
UNSEEN = "guide/unseen"
# Each page's short name, in order.
PAGES = {
    OPENING.id: "Opening",
    **{step.id: f"Step {number}" for number, step in enumerate(STEPS, 1)},
    WRAP_UP.id: "Wrap-up",
    UNSEEN: "New problem",
    CONCLUSION.id: "Conclusion",
    SUMMARY.id: "Summary",
}
_SAME_FOR_ALL: dict[str, AnyActivity] = {
    page.id: page for page in (OPENING, *STEPS, WRAP_UP, CONCLUSION, SUMMARY)
}


def guide_page(id: str, learner: str) -> AnyActivity:
    """One of PAGES. The unseen problem is the learner's own."""
    if id != UNSEEN:
        return _SAME_FOR_ALL[id]
    problem, _, scenario = generate(unseen_seed(learner))
    return Exercise(UNSEEN, "On your own", problem, scenario)


def unseen_seed(learner: str) -> int:
    return seed_for(learner, (Case.UNIQUE, Case.REVERSED))
