"""A lab's task, and the goals that it may set beside its questions."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from app.engine.question import Question


class Goal(NamedTuple):
    """Something to bring about with the settings. `feedback` says how things stand."""

    name: str
    text: str
    met: bool
    feedback: str = ""
    solution: str = ""


@dataclass(frozen=True)
class LabTask:
    """The id and the names of the items are stored, so they never change."""

    id: str
    title: str
    text: str
    items: Sequence[Goal | Question]
    hints: tuple[str, str]  # a nudge, and then the method
    blocked: str = ""  # why it cannot be done with the present settings

    @property
    def questions(self) -> list[Question]:
        return [item for item in self.items if not isinstance(item, Goal)]
