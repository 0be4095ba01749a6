"""The + and − buttons of a, b and r. Each steps from whatever the value is when it arrives."""

from fractions import Fraction
from math import ceil, floor
from typing import Any, NamedTuple

from app.core.mixture import MARKERS, TICKETS
from app.engine.command import Command
from app.engine.edit import Refused
from app.engine.field import Values
from app.engine.snapshot import Snapshot
from app.engine.state import State
from app.i18n import _
from app.learn.board.fields import A, B, Given, R

QUARTERS = 4


class StepButton(NamedTuple):
    """It moves a given to the next multiple of 1/divisions, up or down, within [0, 1]."""

    given: Given
    divisions: int
    up: bool

    @property
    def id(self) -> str:
        return f"{self.given.name}-{self.divisions}-{'up' if self.up else 'down'}"

    @property
    def edit(self) -> str:
        return f"{STEP.name}={self.id}"

    def step_from(self, value: Fraction) -> Fraction:
        parts = value * self.divisions
        stop = Fraction(floor(parts) + 1 if self.up else ceil(parts) - 1, self.divisions)
        return stop if 0 <= stop <= 1 else value


class Stepper(NamedTuple):
    down: StepButton
    up: StepButton

    @classmethod
    def of(cls, given: Given, divisions: int) -> "Stepper":
        return cls(StepButton(given, divisions, up=False), StepButton(given, divisions, up=True))


STEPPERS = {
    "a": Stepper.of(A, QUARTERS),
    "b": Stepper.of(B, QUARTERS),
    "r": Stepper.of(R, MARKERS),
    "r_by_ticket": Stepper.of(R, TICKETS),
}
_BUTTONS = {button.id: button for stepper in STEPPERS.values() for button in stepper}


def _step(before: Snapshot[Any], id: str) -> State:
    if not (button := _BUTTONS.get(id)):
        raise Refused(_("There is no such step."))
    value = Values([button.given], before.state)[button.given]
    return before.state.with_text({button.given: str(button.step_from(value))})


STEP = Command("step", _step, options=tuple(_BUTTONS))
