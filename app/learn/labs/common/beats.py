"""The four kinds of beat in a lab. Each experiment makes its own, so their text follows it.

A beat's id is stored, so it never changes. `picture` names a method of the lab's view.
"""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import NamedTuple

from app.engine.command import setup_edit
from app.engine.field import Field
from app.engine.prediction import Prediction
from app.engine.question import Question


class Obstacle(NamedTuple):
    """Why something cannot be done with the present settings, and a change that allows it."""

    reason: str
    remedy: str  # the text of the button that makes the change
    changes: Mapping[Field, str]
    replaces_typed_work: bool = False  # if so, the change waits for that button

    @property
    def edit(self) -> str:
        return setup_edit(self.changes)


@dataclass(frozen=True, eq=False)
class Goal:
    """Something to bring about by moving the picture."""

    id: str
    title: str
    prompt: str
    _: KW_ONLY
    picture: str
    met: bool
    feedback: str  # how things stand while it is not met
    explanation: str  # what it shows, once it is met
    start: Mapping[Field, str] = field(default_factory=dict)  # set when the student comes to it
    obstacle: Obstacle | None = None
    hints: Sequence[str] = ()
    solution: str = ""
    optional: bool = False  # whether the task is done without it
    fit: str = ""  # the name of a background fit that must have been shown


@dataclass(frozen=True, eq=False)
class Ask:
    question: Question
    title: str
    _: KW_ONLY
    picture: str
    hints: Sequence[str]
    start: Mapping[Field, str] = field(default_factory=dict)
    obstacle: Obstacle | None = None  # while there is one, the question is not asked

    @property
    def id(self) -> str:
        return self.question.name

    @property
    def prompt(self) -> str:
        return self.question.prompt


@dataclass(frozen=True, eq=False)
class Predict:
    """A bet on what the next beat's goal will show. It earns no credit, and is never wrong."""

    question: Question
    title: str
    _: KW_ONLY
    picture: str
    outcome: str = ""  # said beside a typed guess, once the result has been seen
    guesses: Sequence[str] = ()  # offered as buttons beside a typed guess
    is_seen: bool = False  # whether the settings show the result, though the goal is not met

    @property
    def id(self) -> str:
        return self.question.name

    @property
    def prompt(self) -> str:
        return self.question.prompt

    @property
    def prediction(self) -> Prediction:
        return Prediction(self.question)


@dataclass(frozen=True, eq=False)
class Explain:
    """It gives the word or the symbol for what has just been seen."""

    id: str
    title: str
    prompt: str
    _: KW_ONLY
    picture: str


LabBeat = Goal | Ask | Predict | Explain
