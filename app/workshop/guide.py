"""The guide's pages in order: the opening, five steps, the wrap-up and the conclusion."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from app.core.mixture import HALF, PRESETS, solve
from app.engine.activity import Activity, State, Task
from app.engine.question import Check, Choice, Mistake, Option, Question, Typed, WrongRule
from app.workshop.board import WORKED_EXAMPLE
from app.workshop.exercise import Exercise
from app.workshop.generator import Case, seed_for
from app.workshop.mistakes import FIT_AS_PROOF, SENSITIVITY_AS_INTERVAL
from app.workshop.steps import STEPS

NUDGE = Fraction(1, 8)
SAME_MOVE = Mistake(
    "Δr taken for Δt",
    "Δr itself",
    "Moving one marker shifts t by 1/8, but shifts r by less. How many must move?",
)
MULTIPLIED = Mistake(
    "Δr multiplied by a − b",
    "Δr times a − b",
    "That turns a move in t into a move in r. Here you need the way back.",
)


def sensitivity_question(preset: str) -> Typed:
    a, b = channel = PRESETS[preset]
    move = channel.sensitivity(NUDGE)
    assert move is not None
    return Typed(
        preset,
        f"On the {preset} channel (a = {a}, b = {b}), r rises by {NUDGE}. How far does t rise?",
        move,
        "Δt",
        hint="From all N to all S, t moves by 1. How far does r move on that trip?",
        why=f"Δt = Δr/(a − b), and a − b = {a - b}.",
        rules=(WrongRule(SAME_MOVE, NUDGE), WrongRule(MULTIPLIED, NUDGE * (a - b))),
    )


INTERVAL = Choice(
    "interval",
    "Is that move in t a confidence interval?",
    "no",
    (
        Option("yes", "Yes: it shows how uncertain t is", mistake=SENSITIVITY_AS_INTERVAL),
        Option("no", "No: it shows what a change in r would do"),
    ),
    why="It is an exact “what if”. An interval needs a sample, and a model of how it was drawn.",
)
INVARIANCE = Choice(
    "invariance",
    "A mixture fits r exactly. Does that prove that the channel stayed the same?",
    "no",
    (
        Option("yes", "Yes: a changed channel would leave a gap", mistake=FIT_AS_PROOF),
        Option("no", "No: a changed channel could fit as well"),
    ),
    why="Only labelled cases from deployment can test a and b there.",
)


class Opening(Activity):
    id = "guide"
    title = "The inspection line"
    task = "You know how a detector behaves, and how often it fires. How common is what it seeks?"
    sheet = "guide/opening"
    problem = WORKED_EXAMPLE
    source = problem.channel.table(HALF)


class WrapUp(Activity):
    id = "guide/wrap-up"
    title = "How far can you trust it?"
    task = "Four questions on what an exact answer does and does not tell you."
    sheet = "guide/wrap-up"
    _questions = (
        sensitivity_question("separated"),
        sensitivity_question("weak"),
        INTERVAL,
        INVARIANCE,
    )
    opening = dict.fromkeys((question.name for question in _questions), "")
    hints = (
        "Count tickets. How many + tickets does one marker add by moving from N to S?",
        "r = b + (a − b)·t, so Δt = Δr/(a − b).",
    )
    takeaway = (
        "The closer a is to b, the more a small change in r moves t. That is sensitivity, not "
        "sampling error. And however well a mixture fits, the fixed channel stays an assumption."
    )

    def questions(self, state: State) -> Sequence[Question]:
        return self._questions

    def tasks(self, state: State, checks: Mapping[str, Check]) -> Sequence[Task]:
        lines = ("Separated channel", "Weak channel", "Interval or not", "Proof or not")
        return [Task(line, c.passed) for line, c in zip(lines, checks.values(), strict=True)]


class Conclusion(Activity):
    id = "guide/conclusion"
    title = "Say it in four parts"
    sheet = "guide/conclusion"
    parts: Mapping[str, tuple[str, str]] = {
        "source": ("Source characterization", "What was known about the detector, and from where?"),
        "marginal": ("Deployment marginal", "What was actually observed in the new batch?"),
        "mixture": ("Inferred mixture", "What did you work out, and is it the only answer?"),
        "assumption": ("Invariance assumption", "What did you assume, and how could it be tested?"),
    }
    opening = dict.fromkeys(parts, "")
    problem = WORKED_EXAMPLE
    task = (
        f"Report step 1 ({problem}) to the factory's manager. "
        "Keep what was known, seen, inferred and assumed apart."
    )
    example: Mapping[str, str] = {
        "source": f"On labelled parts at the source, the camera flagged {problem.channel.a} of "
        f"the scratched ones and {problem.channel.b} of the normal ones.",
        "marginal": f"In the new batch {problem.r} of the reports were +. No part was opened.",
        "mixture": f"Only t = {solve(problem).t} gives that total, and then a flagged part is "
        f"scratched with probability {solve(problem).posterior}.",
        "assumption": "This holds only if both rates are unchanged. The fit cannot show that; "
        "opening a sample of the new parts could.",
    }

    def tasks(self, state: State, checks: Mapping[str, Check]) -> Sequence[Task]:
        return [Task(title, bool(state[name].strip())) for name, (title, _) in self.parts.items()]


class Summary(Activity):
    id = "guide/summary"
    title = "What you did"
    sheet = "guide/summary"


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
_SAME_FOR_ALL = {page.id: page for page in (OPENING, *STEPS, WRAP_UP, CONCLUSION, SUMMARY)}


def guide_page(id: str, learner: str) -> Activity:
    """One of PAGES. The unseen problem is the learner's own."""
    if id != UNSEEN:
        return _SAME_FOR_ALL[id]
    return Exercise.from_seed(UNSEEN, "On your own", unseen_seed(learner))


def unseen_seed(learner: str) -> int:
    return seed_for(learner, (Case.UNIQUE, Case.REVERSED))
