"""The guided five steps. Each names its problem, and the core works out the answers."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from app.core.mixture import HALF, PRESETS, Problem, solve
from app.engine.command import Command
from app.engine.errors import Refused
from app.engine.field import Field, Kind
from app.engine.grading import Verdict
from app.engine.question import Check, ChoiceQuestion, Option
from app.engine.snapshot import Snapshot, Task
from app.engine.state import State
from app.workshop.board import FORMULA_HINT, Board, BoardActivity
from app.workshop.fields import ANSWERS, CANDIDATE, MARKER_FIELDS, WORKED_EXAMPLE, board_text
from app.workshop.mistakes import SOURCE_POSTERIOR
from app.workshop.scenarios import INSPECTION

REVERSED = Problem(PRESETS["reversed"], WORKED_EXAMPLE.r)
BLIND = Problem(PRESETS["blind"], HALF)
BLIND_NO_FIT = Problem(PRESETS["blind"], Fraction(3, 8))
SILENT = Problem(PRESETS["silent"], Fraction(0))
SOURCE_TABLE = WORKED_EXAMPLE.channel.table(HALF)

MAX_KEPT = 6
OWN_WITNESS = "own-witness"
# Whether the candidate has been changed while the board held the step's problem.
TRIED = Field("tried", Kind.CREDIT)
# The witnesses that have been kept, with spaces between them.
KEPT = Field("kept", Kind.CREDIT)
_CANDIDATE_NAMES = {field.name for field in (CANDIDATE, *MARKER_FIELDS)}


def _unique_t(problem: Problem) -> Fraction:
    t = solve(problem).t
    assert isinstance(t, Fraction)
    return t


def _holds(board: Board, problem: Problem) -> bool:
    return board.has_problem and board.problem == problem


def _is_witness(board: Board, problem: Problem) -> bool:
    return _holds(board, problem) and board.has_candidate and not board.gap


def answer_task(snapshot: Snapshot[Board]) -> Task:
    checks = [snapshot.checks[field.name] for field in ANSWERS]
    done = all(check.passed and not check.other_problem for check in checks)
    return Task("answer", "Give the class, t and P(S|+)", done)


class Step(BoardActivity):
    """A board with a problem to reach. Answers to any other problem earn no credit."""

    scenario = INSPECTION
    problem: Problem
    opening_problem: Problem
    opening_candidate = HALF

    def own_fields(self) -> Iterable[Field]:
        return (*super().own_fields(), TRIED)

    def opening_text(self) -> Mapping[Field, str]:
        return board_text(self.opening_problem, self.opening_candidate)

    def has_own_problem(self, board: Board) -> bool:
        return _holds(board, self.problem)

    def needs_restoring(self, board: Board) -> bool:
        """Whether the board holds neither the problem it opened with nor the one to reach."""
        return board.problem not in (self.opening_problem, self.problem)

    def after_edit(
        self, before: Snapshot[Board], after: Snapshot[Board], name: str
    ) -> Snapshot[Board]:
        if name in _CANDIDATE_NAMES and self.has_own_problem(after.model):
            return after.with_text({TRIED: "yes"})
        return after

    def audit(self, snapshot: Snapshot[Board]) -> Iterable[Check]:
        checks = super().audit(snapshot)
        if self.has_own_problem(snapshot.model):
            return checks
        return [replace(check, other_problem=True) for check in checks]

    def _close_gap_task(self, snapshot: Snapshot[Board]) -> Task:
        return Task("close-gap", "Close the gap", _is_witness(snapshot.model, self.problem))


FORECAST = ChoiceQuestion(
    "forecast",
    f"In the source, P(S|+) was {SOURCE_TABLE.posterior}. Does that forecast hold in deployment?",
    "yes" if SOURCE_TABLE.posterior == solve(WORKED_EXAMPLE).posterior else "no",
    (
        Option("yes", "Yes: the channel is the same", mistake=SOURCE_POSTERIOR),
        Option("no", "No: it has to be worked out again"),
    ),
    why="The rows keep their split, but the + column is mixed differently.",
)


class WorkedStep(Step):
    id = "guide/1"
    title = "A first mixture"
    problem = opening_problem = WORKED_EXAMPLE
    instruction = "Move markers between S and N until you build as many + tickets as were observed."
    fixed_questions = (FORECAST,)
    hints = (
        "Move one marker from S to N and watch the + total. How many such moves close the gap?",
        FORMULA_HINT,
    )
    takeaway = (
        f"Only t = {_unique_t(problem)} gives the observed total. The channel is the same as in "
        f"the source, yet the forecast falls from {SOURCE_TABLE.posterior} to "
        f"{solve(problem).posterior}: S is rarer here, so more of the + reports come from N."
    )

    def tasks(self, snapshot: Snapshot[Board]) -> Iterable[Task]:
        judged = snapshot.checks[FORECAST.name].passed
        return [
            self._close_gap_task(snapshot),
            answer_task(snapshot),
            Task("forecast", "Judge the source's forecast, below", judged),
        ]


PREDICTION = ChoiceQuestion(
    "prediction",
    "When a and b swap, t will…",
    "rise" if _unique_t(REVERSED) > _unique_t(WORKED_EXAMPLE) else "fall",
    (Option("rise", "rise"), Option("stay", "stay"), Option("fall", "fall")),
    hint="Close the gap and see. A prediction costs you nothing.",
    why="Few positives now point to S.",
    prediction=True,
)


class ReversedStep(Step):
    id = "guide/2"
    title = "Reverse the channel"
    problem = REVERSED
    opening_problem = WORKED_EXAMPLE
    opening_candidate = _unique_t(WORKED_EXAMPLE)
    instruction = (
        "Keep the observed total, switch to the reversed channel, and close the gap again."
    )
    fixed_questions = (PREDICTION,)
    hints = (
        "After the switch, which state gives more + tickets? Move markers away from it.",
        FORMULA_HINT,
    )
    takeaway = (
        f"Now + favours N, so the same few positives mean more S: t = {_unique_t(problem)}. A "
        f"reversed channel informs just as well. That P(S|+) is {solve(problem).posterior} again "
        "is a coincidence of these numbers."
    )

    def checks(self, snapshot: Snapshot[Board]) -> Iterable[Check]:
        if self.has_own_problem(snapshot.model):
            return super().checks(snapshot)
        # The vote is recorded at once. Its outcome waits until the channel has been reversed.
        choice = snapshot.state[PREDICTION.field]
        vote = Check(PREDICTION.name, Verdict.EMPTY, answer=choice, is_vote=bool(choice))
        return (*self.audit(snapshot), vote)

    def tasks(self, snapshot: Snapshot[Board]) -> Iterable[Task]:
        return [
            Task("predict", "Predict first", bool(snapshot.state[PREDICTION.field])),
            Task("reverse", "Switch to reversed", self.has_own_problem(snapshot.model)),
            self._close_gap_task(snapshot),
            answer_task(snapshot),
        ]


def kept_witnesses(state: State) -> list[Fraction]:
    return [Fraction(t) for t in state[KEPT].split()]


def _mixed(witnesses: Sequence[Fraction]) -> list[Fraction]:
    """The witnesses that have both S and N."""
    return [t for t in witnesses if 0 < t < 1]


def _keep_witness(before: Snapshot[Board], _value: str) -> State:
    if not _is_witness(before.model, BLIND):
        raise Refused("Only a witness of this step's problem can be kept.")
    kept = list(dict.fromkeys([*kept_witnesses(before.state), before.model.candidate]))
    if len(kept) > MAX_KEPT:
        # The oldest is dropped, apart from those that earn credit: 0, 1 and the first mixed one.
        kept.remove(_mixed(kept)[1])
    return before.state.with_text({KEPT: " ".join(map(str, kept))})


class BlindStep(Step):
    id = "guide/3"
    title = "A blind channel"
    problem = opening_problem = BLIND
    instruction = (
        "Keep a witness of your own choice. Then keep those with 0 and with 8 markers in S."
    )
    hints = (
        "A witness is any mixture with no gap. Move a marker: what happens to the + total?",
        "With a = b, r = a·t + b·(1 − t) becomes r = a. What does that leave of t?",
    )
    takeaway = (
        "Every mixture gives the same reports, so the reports cannot choose among them. Your "
        "witnesses also disagree on P(S|+). More data would not help; a better channel would."
    )

    def own_fields(self) -> Iterable[Field]:
        return (*super().own_fields(), KEPT)

    def own_commands(self) -> Iterable[Command[Board]]:
        return (*super().own_commands(), Command("keep", _keep_witness, commits=[OWN_WITNESS]))

    def checks(self, snapshot: Snapshot[Board]) -> Iterable[Check]:
        if mixed := _mixed(kept_witnesses(snapshot.state)):
            own = Check(OWN_WITNESS, Verdict.CORRECT, answer=str(mixed[0]))
        else:
            own = Check(OWN_WITNESS, Verdict.EMPTY)
        return (*super().checks(snapshot), own)

    def tasks(self, snapshot: Snapshot[Board]) -> Iterable[Task]:
        kept = kept_witnesses(snapshot.state)
        return [
            Task("keep-mixed", "Keep one with both S and N", snapshot.checks[OWN_WITNESS].passed),
            Task("keep-all-n", "Keep 0 in S", 0 in kept),
            Task("keep-all-s", "Keep 8 in S", 1 in kept),
            answer_task(snapshot),
        ]


class NoSolutionStep(Step):
    id = "guide/4"
    title = "One positive fewer"
    problem = BLIND_NO_FIT
    opening_problem = BLIND
    instruction = "Lower the observed positives to 3 of every 8, and try to close the gap."
    hints = (
        "Try 0 markers in S, then 8. Does the gap shrink at all?",
        "With a = b, every mixture builds the total a. Compare that with r.",
    )
    takeaway = (
        f"Every mixture builds {problem.channel.a} and {problem.r} was observed: the residual is "
        f"{solve(problem).residual}. No base rate can explain that, so a, b or r is not what we "
        "were told. Say so, and do not offer the nearest t."
    )

    def tasks(self, snapshot: Snapshot[Board]) -> Iterable[Task]:
        return [
            Task("lower", "Lower the positives to 3", self.has_own_problem(snapshot.model)),
            Task("try", "Try for a witness", bool(snapshot.state[TRIED])),
            answer_task(snapshot),
        ]


class SilentStep(Step):
    id = "guide/5"
    title = "A silent channel"
    problem = opening_problem = SILENT
    instruction = (
        "This detector never says +, and none was observed. Build any witness, then answer."
    )
    hints = (
        "The three answers need not be the same word. For the last, count the + column.",
        "P(S|+) = a·t/r. What is r here, and does it depend on your witness?",
    )
    takeaway = (
        "Two things go missing, for two reasons. t has a value that the reports cannot find: it "
        "is not identified. P(S|+) has no value at all, as + never happens: it is undefined."
    )

    def tasks(self, snapshot: Snapshot[Board]) -> Iterable[Task]:
        built = bool(snapshot.state[TRIED]) and _is_witness(snapshot.model, self.problem)
        return [
            Task("build", "Move markers to a witness of your own", built),
            answer_task(snapshot),
        ]


STEPS = (WorkedStep(), ReversedStep(), BlindStep(), NoSolutionStep(), SilentStep())
