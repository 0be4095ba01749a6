"""The board: a problem, a candidate made of markers, three answers and their audit."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache

from app.core.mixture import CLASSES, HALF, PRESETS, Channel, Problem, Solution, Table, solve
from app.engine.activity import Activity, Refused, State
from app.engine.grading import Verdict
from app.engine.question import Check
from app.parsing.answers import read_probability
from app.parsing.numerals import Unreadable
from app.workshop import markers
from app.workshop import panels as explore
from app.workshop.audit import Audit, audit
from app.workshop.scenarios import PLAIN

GIVENS = ("a", "b", "r")
ANSWERS = ("class", "t", "posterior")
ELSEWHERE = " (another problem)"
WORKED_EXAMPLE = Problem(PRESETS["separated"], Fraction(3, 8))
_BLANK = Audit(*(Check(name, Verdict.EMPTY) for name in ("witness", *ANSWERS)))


@dataclass(frozen=True)
class Board:
    """A state, read. While a field has an error, `problem` holds its last readable value."""

    problem: Problem
    places: tuple[str, ...]
    errors: Mapping[str, str]
    answers: tuple[str, str, str]
    source: Fraction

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
    def causes(self) -> tuple[tuple[str, str], ...]:
        return tuple(self.errors.items())

    @property
    def posed(self) -> bool:
        """Whether a, b and r can all be read, so that there is a problem to judge."""
        return not any(name in self.errors for name in GIVENS)

    @cached_property
    def audit(self) -> Audit:
        """The audit as shown. The witness waits, where its verdict would give the class away."""
        if not self.posed:
            return _BLANK
        full = audit(self.problem, self.candidate, *self.answers, self.source)
        if full.witness.verdict is Verdict.NOT_NEEDED and full.kind.passed:
            return full
        if "candidate" in self.errors:
            return full._replace(witness=Check("witness", Verdict.UNREADABLE))
        if full.kind.verdict is Verdict.EMPTY or full.witness.verdict is Verdict.NOT_NEEDED:
            return full._replace(witness=_BLANK.witness)
        return full

    @property
    def outcome(self) -> str:
        if self.audit.passed:
            return "pass"
        return "fail" if any(c.verdict is Verdict.WRONG for c in self.audit) else "incomplete"


@lru_cache(maxsize=1024)
def _board(
    typed: tuple[str, ...],
    readable: tuple[str, ...],
    places: tuple[str, ...],
    answers: tuple[str, str, str],
    source: Fraction,
) -> Board:
    errors = {}
    for name, text in zip((*GIVENS, "candidate"), typed, strict=True):
        try:
            read_probability(text, name)
        except Unreadable as cause:
            errors[name] = str(cause)
    a, b, r = map(Fraction, readable)
    return Board(Problem(Channel(a, b), r), places, errors, answers, source)


def board_state(problem: Problem, candidate: Fraction) -> dict[str, str]:
    givens = dict(zip(GIVENS, map(str, (*problem.channel, problem.r)), strict=True))
    return {
        **givens,
        **{f"readable-{name}": text for name, text in givens.items()},
        "candidate": str(candidate),
        **dict(zip(markers.FIELDS, markers.arrange(candidate), strict=True)),
        **dict.fromkeys(ANSWERS, ""),
    }


def _places(state: State) -> tuple[str, ...]:
    return tuple(state[field] for field in markers.FIELDS)


class BoardActivity(Activity):
    """The free board, and the base of everything that is worked on a board."""

    id = "board"
    title = "Find the base rate"
    story = PLAIN
    sheet = "board/free"
    opening: State = board_state(WORKED_EXAMPLE, HALF) | explore.OPENING
    choices: Mapping[str, Sequence[str]] = {
        "class": ("", *CLASSES),
        "beside": tuple(PRESETS),
        **dict.fromkeys(markers.FIELDS, ("S", "N")),
    }
    disclosures = Activity.disclosures.union(explore.PANELS)
    spoilers = Activity.spoilers.union(explore.PANELS)
    poses = tuple(f"readable-{name}" for name in GIVENS)
    derived = frozenset(poses)
    shared: Sequence[str] = (*GIVENS, "candidate")
    hints: Sequence[str] = (
        "Put every marker in N, then every marker in S. Every other mixture builds a + total "
        "between those two. Where does the observed total fall?",
        "Solve r = a·t + b·(1 − t) for t. When a ≠ b that gives t = (r − b)/(a − b), which must "
        "lie in [0, 1]. Then P(S|+) = a·t/r, as long as r is not 0.",
    )

    _last_read: tuple[State, Board] | None = None

    def board(self, state: State) -> Board:
        """One edit asks about the same state a dozen times."""
        if not (last := self._last_read) or last[0] is not state:
            last = self._last_read = state, self._read(state)
        return last[1]

    def _read(self, state: State) -> Board:
        return _board(
            tuple(state[name] for name in (*GIVENS, "candidate")),
            tuple(state[f"readable-{name}"] for name in GIVENS),
            _places(state),
            self._judged_answers(state),
            self._source(state),
        )

    def _source(self, state: State) -> Fraction:
        try:
            return explore.read_source(state["source"])
        except Unreadable:
            return HALF

    def _judged_answers(self, state: State) -> tuple[str, str, str]:
        return state["class"], state["t"], state["posterior"]

    def apply(self, state: State, field: str, value: str) -> State:
        if field == "preset":
            if value not in PRESETS:
                raise Refused("There is no such preset.")
            a, b = PRESETS[value]
            return self.apply(self.apply(state, "a", str(a)), "b", str(b))
        state = super().apply(state, field, value)
        if field in markers.FIELDS:
            return {**state, "candidate": str(markers.candidate_of(_places(state)))}
        if field not in (*GIVENS, "candidate"):
            return state
        try:
            number = read_probability(value, field)
        except Unreadable:
            return state  # the text is kept, and the board shows the cause beside it
        if field == "candidate":
            places = markers.arrange(number, _places(state))
            return {**state, **dict(zip(markers.FIELDS, places, strict=True))}
        return {**state, f"readable-{field}": str(number)}

    def checks(self, state: State) -> Sequence[Check]:
        return self.board(state).audit


def elsewhere(check: Check) -> Check:
    """A check on another problem than the one that was set, kept apart from the real answers."""
    return replace(check, name=check.name + ELSEWHERE)
