"""The controls of a board's givens."""

from dataclasses import dataclass

from app.core.mixture import PRESETS
from app.display.controls import Button, Input
from app.learn.board.audit import WITNESS
from app.learn.board.board import EXAMPLE, PRESET
from app.learn.board.fields import CLASS, POSTERIOR, T
from app.learn.board.steppers import STEPPERS
from app.learn.story import STORIES, Story

CHECK_LABELS = {WITNESS: "mix", CLASS.name: "how many", T.name: "t", POSTERIOR.name: "P(S|+)"}


@dataclass(frozen=True)
class GivenControls:
    story: Story
    a_input: Input
    b_input: Input
    r_input: Input
    offers_examples: bool = False

    steppers = STEPPERS

    @property
    def examples(self) -> list[Button]:
        return [
            Button(f"{EXAMPLE.name}={id}", each.scenario.title, id == self.story.scenario.id)
            for id, each in STORIES.items()
        ]

    @property
    def presets(self) -> list[Button]:
        return [
            Button(f"{PRESET.name}={name}", name, channel == self.story.problem.channel)
            for name, channel in PRESETS.items()
        ]
