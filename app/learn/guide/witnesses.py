"""The witnesses that a student keeps in step 3."""

from collections.abc import Sequence
from fractions import Fraction

from app.engine.command import Command
from app.engine.edit import Refused
from app.engine.field import Field, Kind
from app.engine.snapshot import Snapshot
from app.engine.state import State
from app.i18n import _
from app.learn.board.board import Board
from app.learn.guide.problems import BLIND

MAX_KEPT = 6
KEEP = "keep"
OWN_WITNESS = "own-witness"
KEPT = Field("kept", Kind.CREDIT)  # with spaces between them


def kept_witnesses(state: State) -> list[Fraction]:
    return [Fraction(t) for t in state[KEPT].split()]


def mixed(witnesses: Sequence[Fraction]) -> list[Fraction]:
    """The witnesses that have both S and N."""
    return [t for t in witnesses if 0 < t < 1]


def _keep(before: Snapshot[Board], _value: str) -> State:
    if before.model.problem != BLIND.problem or not before.model.matches:
        raise Refused(_("Only a witness of this step's problem can be kept."))
    kept = list(dict.fromkeys([*kept_witnesses(before.state), before.model.candidate]))
    if len(kept) > MAX_KEPT:
        # The oldest is dropped, apart from those that earn credit: 0, 1 and the first mixed one.
        kept.remove(mixed(kept)[1])
    return before.state.with_text({KEPT: " ".join(map(str, kept))})


KEEP_WITNESS = Command(KEEP, _keep, commits=[OWN_WITNESS])
