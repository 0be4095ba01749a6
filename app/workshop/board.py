"""The board: a problem, a candidate made of markers, three answers and their audit."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from app.core.mixture import HALF, PRESETS, Channel, Problem, Solution, Table, solve
from app.engine.activity import Activity
from app.engine.command import Command
from app.engine.errors import Refused
from app.engine.field import Field
from app.engine.grading import Verdict
from app.engine.question import Check
from app.engine.snapshot import Snapshot
from app.engine.state import State, Values
from app.workshop import markers
from app.workshop.audit import WITNESS, Audit, audit, problem_id
from app.workshop.fields import (
    ANSWERS,
    BOARD_FIELDS,
    CANDIDATE,
    GIVENS,
    MARKER_FIELDS,
    SOURCE,
    A,
    B,
    R,
)
from app.workshop.scenarios import PLAIN
from app.workshop.steppers import STEP

FORMULA_HINT = (
    "Solve r = a·t + b·(1 − t) for t. When a ≠ b that gives t = (r − b)/(a − b), which must "
    "lie in [0, 1]. Then P(S|+) = a·t/r, as long as r is not 0."
)
_NO_WITNESS = Check(WITNESS, Verdict.EMPTY)
_BLANK_AUDIT = Audit(_NO_WITNESS, *(Check(field.name, Verdict.EMPTY) for field in ANSWERS))


@dataclass(frozen=True)
class Board:
    """A board's settings, parsed. A given that has an error counts as its last valid value."""

    problem: Problem
    places: tuple[str, ...]
    errors: Mapping[str, str]  # in the givens and the candidate
    values: Values  # for the panels

    @cached_property
    def candidate(self) -> Fraction:
        return markers.candidate_of(self.places)

    @cached_property
    def table(self) -> Table:
        return self.problem.channel.table(self.candidate)

    @cached_property
    def gap(self) -> Fraction:
        return self.problem.gap(self.candidate)

    @property
    def solution(self) -> Solution:
        return solve(self.problem)

    @property
    def source(self) -> Fraction | None:
        """The share of S in the source, unless it cannot be read."""
        return None if SOURCE.name in self.values.errors else self.values[SOURCE]

    @property
    def has_problem(self) -> bool:
        """Whether a, b and r can all be read, so that there is a problem to judge."""
        return not any(given.name in self.errors for given in GIVENS)

    @property
    def has_candidate(self) -> bool:
        return CANDIDATE.name not in self.errors

    def audit(self, kind: str, t: str, posterior: str) -> Audit:
        """The audit as it is shown. The witness is not judged while that would reveal the class."""
        if not self.has_problem:
            return _BLANK_AUDIT
        full = audit(self.problem, self.candidate, kind, t, posterior, self.source or HALF)
        if full.witness.verdict is Verdict.NOT_NEEDED and full.kind.passed:
            return full
        if not self.has_candidate:
            return full._replace(witness=Check(WITNESS, Verdict.UNREADABLE))
        if full.kind.verdict is Verdict.EMPTY or full.witness.verdict is Verdict.NOT_NEEDED:
            return full._replace(witness=_NO_WITNESS)
        return full


def shown_audit(snapshot: Snapshot[Board]) -> Audit:
    return Audit(snapshot.checks[WITNESS], *(snapshot.checks[field.name] for field in ANSWERS))


def _use_preset(before: Snapshot[Board], name: str) -> State:
    if name not in PRESETS:
        raise Refused("There is no such preset.")
    a, b = PRESETS[name]
    return before.state.with_text({A: str(a), B: str(b)})


PRESET = Command("preset", _use_preset, options=tuple(PRESETS))


class BoardActivity(Activity[Board]):
    """The base of everything that is worked on a board."""

    scenario = PLAIN
    hints: Sequence[str] = (
        "Put every marker in N, then every marker in S. Every other mixture builds a + total "
        "between those two. Where does the observed total fall?",
        FORMULA_HINT,
    )

    def own_fields(self) -> Iterable[Field]:
        return (*BOARD_FIELDS, *super().own_fields())

    def own_commands(self) -> Iterable[Command[Board]]:
        return (PRESET, STEP)

    def parse(self, values: Values) -> Board:
        return Board(
            Problem(Channel(values[A], values[B]), values[R]),
            tuple(values[marker] for marker in MARKER_FIELDS),
            values.errors_in((*GIVENS, CANDIDATE)),
            values,
        )

    def answers_to_judge(self, state: State) -> Sequence[str]:
        return [state[field] for field in ANSWERS]

    def audit(self, snapshot: Snapshot[Board]) -> Iterable[Check]:
        return snapshot.model.audit(*self.answers_to_judge(snapshot.state))

    def checks(self, snapshot: Snapshot[Board]) -> Iterable[Check]:
        return (*self.audit(snapshot), *super().checks(snapshot))

    def problem_id(self, snapshot: Snapshot[Board]) -> str:
        return problem_id(snapshot.model.problem)


class FreeBoard(BoardActivity):
    id = "board"
    title = "Find the base rate"
    instruction = (
        "Click markers between the hidden states S and N until you build as many + tickets as "
        "were observed."
    )
    shareable = True


FREE_BOARD = FreeBoard()
