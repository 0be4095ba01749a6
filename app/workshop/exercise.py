"""A set problem on a board, whose answers are drafts until the student presses Check."""

from collections.abc import Iterable, Mapping, Sequence

from app.core.mixture import HALF, Problem
from app.engine.command import Command
from app.engine.field import Field, Kind
from app.engine.snapshot import Snapshot, Task
from app.engine.state import State
from app.workshop.board import Board, BoardActivity, shown_audit
from app.workshop.fields import ANSWERS, CLASS, GIVENS, POSTERIOR, T, board_text
from app.workshop.scenarios import PLAIN, Scenario

# Each answer as it was when Check was last pressed.
_CHECKED = {
    CLASS: Field("checked-class", Kind.CREDIT),
    T: Field("checked-t", Kind.CREDIT),
    POSTERIOR: Field("checked-posterior", Kind.CREDIT),
}


def _check(before: Snapshot[Board], _value: str) -> State:
    state = before.state
    return state.with_text({checked: state[answer] for answer, checked in _CHECKED.items()})


def drafts(state: State) -> list[Field]:
    """The answers that have changed since the last Check."""
    return [answer for answer, checked in _CHECKED.items() if state[answer] != state[checked]]


class Exercise(BoardActivity):
    read_only = GIVENS

    def __init__(self, id: str, title: str, problem: Problem, scenario: Scenario = PLAIN) -> None:
        self.id = id
        self.title = title
        self.problem = problem
        self.scenario = scenario

    def own_fields(self) -> Iterable[Field]:
        return (*super().own_fields(), *_CHECKED.values())

    def own_commands(self) -> Iterable[Command[Board]]:
        return (Command("check", _check, commits=[answer.name for answer in ANSWERS]),)

    def opening_text(self) -> Mapping[Field, str]:
        return board_text(self.problem, HALF)

    def answers_to_judge(self, state: State) -> Sequence[str]:
        unchecked = drafts(state)
        return ["" if answer in unchecked else state[answer] for answer in ANSWERS]

    def tasks(self, snapshot: Snapshot[Board]) -> Iterable[Task]:
        audit = shown_audit(snapshot)
        return [
            Task("class", "Say how many mixtures fit", audit.kind.passed),
            Task("witness", "Build a witness, if there is one", audit.witness.passed),
            Task("t", "Give t", audit.t.passed),
            Task("posterior", "Give P(S|+)", audit.posterior.passed),
        ]
