"""The guided five steps. Each names its problem, and the core works out the answers."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from app.core.mixture import HALF, PRESETS, Problem, Table, solve
from app.engine.activity import Refused, State, Task
from app.engine.grading import Verdict
from app.engine.question import Check, Choice, Option, Question
from app.workshop import markers
from app.workshop.board import ANSWERS, WORKED_EXAMPLE, BoardActivity, board_state, elsewhere
from app.workshop.mistakes import SOURCE_POSTERIOR
from app.workshop.scenarios import INSPECTION

REVERSED = Problem(PRESETS["reversed"], WORKED_EXAMPLE.r)
BLIND = Problem(PRESETS["blind"], HALF)
MISSED = Problem(PRESETS["blind"], Fraction(3, 8))
SILENT = Problem(PRESETS["silent"], Fraction(0))
MAX_KEPT = 6
OWN_WITNESS = "own witness"


def _t(problem: Problem) -> Fraction:
    t = solve(problem).t
    assert isinstance(t, Fraction)
    return t


def _opening(problem: Problem, candidate: Fraction, *extra: str) -> State:
    blank = dict.fromkeys(("tried", *extra), "")
    return {**BoardActivity.opening, **board_state(problem, candidate), **blank}


class Step(BoardActivity):
    """A board with a problem to reach. Answers to any other problem earn no credit."""

    sheet = "guide/step"
    story = INSPECTION
    shared = ()
    derived = BoardActivity.derived | {"tried"}
    problem: Problem

    def on_task(self, state: State) -> bool:
        board = self.board(state)
        return board.posed and board.problem == self.problem

    def astray(self, state: State) -> bool:
        """Whether the board holds neither the problem it opened with nor the one to reach."""
        opened = self._read(self.opening).problem
        return self.board(state).problem not in (opened, self.problem)

    def apply(self, state: State, field: str, value: str) -> State:
        state = super().apply(state, field, value)
        if field in (*markers.FIELDS, "candidate") and self.on_task(state):
            return {**state, "tried": "yes"}
        return state

    def checks(self, state: State) -> Sequence[Check]:
        audit = self.board(state).audit
        own = [question.judge(state[question.name]) for question in self.questions(state)]
        return [*(audit if self.on_task(state) else map(elsewhere, audit)), *own]

    def _fits(self, state: State) -> bool:
        board = self.board(state)
        return self.on_task(state) and not board.gap and "candidate" not in board.errors

    def _answered(self, checks: Mapping[str, Check]) -> Task:
        done = all(name in checks and checks[name].passed for name in ANSWERS)
        return Task("Give the class, t and P(S|+)", done)


class WorkedExample(Step):
    id = "guide/1"
    title = "A first mixture"
    sheet = "guide/worked"
    problem = WORKED_EXAMPLE
    opening = _opening(problem, HALF, "forecast")
    task = "Move markers between S and N until you build as many + tickets as were observed."
    hints = (
        "Move one marker from S to N and watch the + total. How many such moves close the gap?",
        BoardActivity.hints[1],
    )
    source = problem.channel.table(HALF)
    takeaway = (
        f"Only t = {_t(problem)} gives the observed total. The channel is the same as in the "
        f"source, yet the forecast falls from {source.posterior} to {solve(problem).posterior}: "
        "S is rarer here, so more of the + reports come from N."
    )
    _forecast = Choice(
        "forecast",
        f"In the source, P(S|+) was {source.posterior}. Does that forecast hold in deployment?",
        "yes" if source.posterior == solve(problem).posterior else "no",
        (
            Option("yes", "Yes: the channel is the same", mistake=SOURCE_POSTERIOR),
            Option("no", "No: it has to be worked out again"),
        ),
        why="The rows keep their split, but the + column is mixed differently.",
    )

    def questions(self, state: State) -> Sequence[Question]:
        return [self._forecast]

    def tasks(self, state: State, checks: Mapping[str, Check]) -> Sequence[Task]:
        return [
            Task("Close the gap", self._fits(state)),
            self._answered(checks),
            Task("Judge the source's forecast, below", checks["forecast"].passed),
        ]


class Reversal(Step):
    id = "guide/2"
    title = "Reverse the channel"
    sheet = "guide/reversal"
    problem = REVERSED
    opening = _opening(WORKED_EXAMPLE, _t(WORKED_EXAMPLE), "prediction")
    task = "Keep the observed total, switch to the reversed channel, and close the gap again."
    hints = (
        "After the switch, which state gives more + tickets? Move markers away from it.",
        BoardActivity.hints[1],
    )
    takeaway = (
        f"Now + favours N, so the same few positives mean more S: t = {_t(problem)}. A reversed "
        f"channel informs just as well. That P(S|+) is {solve(problem).posterior} again is a "
        "coincidence of these numbers."
    )
    _prediction = Choice(
        "prediction",
        "When a and b swap, t will…",
        "rise" if _t(problem) > _t(WORKED_EXAMPLE) else "fall",
        (Option("rise", "rise"), Option("stay", "stay"), Option("fall", "fall")),
        hint="Close the gap and see. A prediction costs you nothing.",
        why="Few positives now point to S.",
    )

    def questions(self, state: State) -> Sequence[Question]:
        return [self._prediction]

    def checks(self, state: State) -> Sequence[Check]:
        *audit, prediction = super().checks(state)
        # A prediction is judged by the experiment, so not before it.
        return [*audit, prediction if self.on_task(state) else Check("prediction", Verdict.EMPTY)]

    def tasks(self, state: State, checks: Mapping[str, Check]) -> Sequence[Task]:
        return [
            Task("Predict first", bool(state["prediction"])),
            Task("Switch to reversed", self.on_task(state)),
            Task("Close the gap", self._fits(state)),
            self._answered(checks),
        ]


class Blindness(Step):
    id = "guide/3"
    title = "A blind channel"
    sheet = "guide/blind"
    problem = BLIND
    opening = _opening(problem, HALF, "kept")
    derived = Step.derived | {"kept"}
    task = "Keep a witness of your own choice. Then keep those with 0 and with 8 markers in S."
    hints = (
        "A witness is any mixture with no gap. Move a marker: what happens to the + total?",
        "With a = b, r = a·t + b·(1 − t) becomes r = a. What does that leave of t?",
    )
    takeaway = (
        "Every mixture gives the same reports, so the reports cannot choose among them. Your "
        "witnesses also disagree on P(S|+). More data would not help; a better channel would."
    )

    def kept(self, state: State) -> dict[Fraction, Table]:
        return {t: self.problem.channel.table(t) for t in map(Fraction, state["kept"].split())}

    def apply(self, state: State, field: str, value: str) -> State:
        if field != "keep":
            return super().apply(state, field, value)
        if not self._fits(state):
            raise Refused("Only a witness of this step's problem can be kept.")
        kept = list(dict.fromkeys([*self.kept(state), self.board(state).candidate]))
        if len(kept) > MAX_KEPT:
            kept.remove([t for t in kept if 0 < t < 1][1])  # the first choice and the ends stay
        return {**state, "kept": " ".join(map(str, kept))}

    def checks(self, state: State) -> Sequence[Check]:
        own = next((str(t) for t in self.kept(state) if 0 < t < 1), "")
        verdict = Verdict.CORRECT if own else Verdict.EMPTY
        return [*super().checks(state), Check(OWN_WITNESS, verdict, answer=own)]

    def tasks(self, state: State, checks: Mapping[str, Check]) -> Sequence[Task]:
        kept = self.kept(state)
        return [
            Task("Keep one with both S and N", checks[OWN_WITNESS].passed),
            Task("Keep 0 in S", 0 in kept),
            Task("Keep 8 in S", 1 in kept),
            self._answered(checks),
        ]


class NoSolution(Step):
    id = "guide/4"
    title = "One positive fewer"
    problem = MISSED
    opening = _opening(BLIND, HALF)
    task = "Lower the observed positives to 3 of every 8, and try to close the gap."
    hints = (
        "Try 0 markers in S, then 8. Does the gap shrink at all?",
        "With a = b, every mixture builds the total a. Compare that with r.",
    )
    takeaway = (
        f"Every mixture builds {problem.channel.a} and {problem.r} was observed: the residual is "
        f"{solve(problem).residual}. No base rate can explain that, so a, b or r is not what we "
        "were told. Say so, and do not offer the nearest t."
    )

    def tasks(self, state: State, checks: Mapping[str, Check]) -> Sequence[Task]:
        return [
            Task("Lower the positives to 3", self.on_task(state)),
            Task("Try for a witness", bool(state["tried"])),
            self._answered(checks),
        ]


class Silence(Step):
    id = "guide/5"
    title = "A silent channel"
    problem = SILENT
    opening = _opening(problem, HALF)
    task = "This detector never says +, and none was observed. Build any witness, then answer."
    hints = (
        "The three answers need not be the same word. For the last, count the + column.",
        "P(S|+) = a·t/r. What is r here, and does it depend on your witness?",
    )
    takeaway = (
        "Two things go missing, for two reasons. t has a value that the reports cannot find: it "
        "is not identified. P(S|+) has no value at all, as + never happens: it is undefined."
    )

    def tasks(self, state: State, checks: Mapping[str, Check]) -> Sequence[Task]:
        built = bool(state["tried"]) and self._fits(state)
        return [Task("Move markers to a witness of your own", built), self._answered(checks)]


STEPS = (WorkedExample(), Reversal(), Blindness(), NoSolution(), Silence())
