"""The controls of a board's givens, and its answers. A drawing can be cached by these objects."""

from dataclasses import dataclass

from app.core.mixture import PRESETS, Keyword, Problem
from app.display.controls import Button, Input
from app.views.render.board_picture import ObservedBar
from app.workshop.audit import WITNESS
from app.workshop.board import PRESET
from app.workshop.fields import CLASS, POSTERIOR, T
from app.workshop.steppers import STEPPERS

CHECK_LABELS = {WITNESS: "witness", CLASS.name: "class", T.name: "t", POSTERIOR.name: "P(S|+)"}
CLASS_OPTIONS = (
    (Keyword.UNIQUE, "unique: one"),
    (Keyword.NOT_IDENTIFIED, "not identified: many"),
    (Keyword.INCOMPATIBLE, "incompatible: none"),
)


@dataclass(frozen=True)
class GivenControls:
    problem: Problem
    a_input: Input
    b_input: Input
    r_input: Input

    steppers = STEPPERS

    @property
    def presets(self) -> list[Button]:
        return [
            Button(f"{PRESET.name}={name}", name, channel == self.problem.channel)
            for name, channel in PRESETS.items()
        ]

    @property
    def observed(self) -> ObservedBar:
        return ObservedBar(self.problem.r)
