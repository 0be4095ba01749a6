"""A set problem on a board, whose answers are drafts until the student presses Check."""

from collections.abc import Mapping, Sequence

from app.core.mixture import HALF, Problem
from app.engine.activity import Refused, State, Task
from app.engine.question import Check
from app.workshop.board import ANSWERS, GIVENS, BoardActivity, board_state
from app.workshop.generator import generate
from app.workshop.scenarios import PLAIN, Story


class Exercise(BoardActivity):
    sheet = "board/exercise"
    shared = ()
    derived = BoardActivity.derived | {*GIVENS, *(f"checked-{name}" for name in ANSWERS)}

    def __init__(self, id: str, title: str, problem: Problem, story: Story = PLAIN) -> None:
        self.id, self.title, self.problem, self.story = id, title, problem, story
        self.opening = {
            **BoardActivity.opening,
            **board_state(problem, HALF),
            **{f"checked-{name}": "" for name in ANSWERS},
        }

    @classmethod
    def from_seed(cls, id: str, title: str, seed: int) -> "Exercise":
        generated = generate(seed)
        return cls(id, title, generated.problem, generated.story)

    def apply(self, state: State, field: str, value: str) -> State:
        if field == "check":
            return {**state, **{f"checked-{name}": state[name] for name in ANSWERS}}
        if field == "preset":
            raise Refused("This problem's channel is fixed.")
        return super().apply(state, field, value)

    def drafts(self, state: State) -> list[str]:
        """The answers that have changed since the last Check."""
        return [name for name in ANSWERS if state[name] != state[f"checked-{name}"]]

    def _judged_answers(self, state: State) -> tuple[str, str, str]:
        drafts = self.drafts(state)
        kind, t, posterior = ("" if name in drafts else state[name] for name in ANSWERS)
        return kind, t, posterior

    def tasks(self, state: State, checks: Mapping[str, Check]) -> Sequence[Task]:
        return [
            Task("Say how many mixtures fit", checks["class"].passed),
            Task("Build a witness, if there is one", checks["witness"].passed),
            Task("Give t", checks["t"].passed),
            Task("Give P(S|+)", checks["posterior"].passed),
        ]
