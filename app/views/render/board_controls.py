"""The controls of a board's givens, and its answers. A drawing can be cached by these objects."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from app.core.mixture import MARKERS, PRESETS, TICKETS, Keyword, Problem
from app.display.controls import Button, Input
from app.views.render.board_picture import ObservedBar
from app.workshop.audit import WITNESS
from app.workshop.board import PRESET
from app.workshop.fields import CLASS, POSTERIOR, T

QUARTERS = 4
CHECK_LABELS = {WITNESS: "witness", CLASS.name: "class", T.name: "t", POSTERIOR.name: "P(S|+)"}
CLASS_OPTIONS = (
    (Keyword.UNIQUE, "unique: one"),
    (Keyword.NOT_IDENTIFIED, "not identified: many"),
    (Keyword.INCOMPATIBLE, "incompatible: none"),
)


def _stops(divisions: int) -> list[Fraction]:
    return [Fraction(step, divisions) for step in range(divisions + 1)]


class StepButton(NamedTuple):
    """It moves a value to the next multiple of 1/divisions, up or down, within [0, 1]."""

    name: str
    value: Fraction
    divisions: int
    up: bool

    @property
    def id(self) -> str:
        return f"{self.name}-{self.divisions}-{'up' if self.up else 'down'}"

    @property
    def edit(self) -> str:
        stops = _stops(self.divisions)
        index = bisect_right(stops, self.value) if self.up else bisect_left(stops, self.value) - 1
        return f"{self.name}={stops[index] if 0 <= index <= self.divisions else self.value}"


class Stepper(NamedTuple):
    input: Input
    value: Fraction
    divisions: int

    @property
    def down(self) -> StepButton:
        return StepButton(self.input.name, self.value, self.divisions, up=False)

    @property
    def up(self) -> StepButton:
        return StepButton(self.input.name, self.value, self.divisions, up=True)

    @property
    def stops(self) -> str:
        """For the script, which steps again before a reply arrives, and does no arithmetic."""
        return " ".join(map(str, _stops(self.divisions)))


@dataclass(frozen=True)
class GivenControls:
    problem: Problem
    a_input: Input
    b_input: Input
    r_input: Input

    @property
    def presets(self) -> list[Button]:
        return [
            Button(f"{PRESET.name}={name}", name, channel == self.problem.channel)
            for name, channel in PRESETS.items()
        ]

    @property
    def a(self) -> Stepper:
        return Stepper(self.a_input, self.problem.channel.a, QUARTERS)

    @property
    def b(self) -> Stepper:
        return Stepper(self.b_input, self.problem.channel.b, QUARTERS)

    @property
    def r(self) -> Stepper:
        return Stepper(self.r_input, self.problem.r, MARKERS)

    @property
    def r_by_ticket(self) -> Stepper:
        return Stepper(self.r_input, self.problem.r, TICKETS)

    @property
    def observed(self) -> ObservedBar:
        return ObservedBar(self.problem.r)
