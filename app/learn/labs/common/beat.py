"""A lab's beat. It has settings of its own, so nothing done on another beat can contradict it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, Protocol

from app.engine.beat import Beat, Text
from app.engine.field import Field
from app.engine.prediction import Prediction
from app.engine.question import Question
from app.engine.snapshot import Snapshot
from app.engine.state import State
from app.i18n import N_, lazy

Changes = Mapping[Field, str]


class Move(NamedTuple):
    """A button or a handle whose changes are worked out from the experiment and a value."""

    name: str
    changes: Callable[[Any, str], Changes]
    options: Sequence[str] = ()  # some values that mean something to it


class Setup(NamedTuple):
    """A beat's settings, once they are read. One with an error counts as its last valid value."""

    experiment: Any
    has_errors: bool


class Setups(Protocol):
    def __getitem__(self, beat: "LabBeat", /) -> Setup: ...


LabSnapshot = Snapshot[Setups]


@dataclass(frozen=True, eq=False, kw_only=True)
class LabBeat(Beat):
    """It has a goal, a question or a prediction, or else it is only read.

    Its texts are marked with `N_`. Its functions, texts included, are given its experiment.
    `picture` names a method of the lab's view. A prediction is about the beat that follows it.
    """

    goal: Callable[[Any], bool] | None = None
    start: Changes = field(default_factory=dict)  # a setting that is not listed below stays so
    controls: Sequence[Field] = ()  # what its handles set. Only these can meet its goal
    moves: Sequence[Move] = ()  # further controls
    given: Sequence[Field] = ()  # typed settings, which its task's later beats take over
    also: Sequence[Field] = ()  # typed settings that stay on this beat
    question: Callable[[Any], Question] | None = None
    prediction: Callable[[Any], Question] | None = None
    guesses: Sequence[int] = ()  # percents, offered as buttons beside a prediction that is typed
    obstacle: Callable[[Any], str] | None = None  # why its words do not fit, if they do not
    solution: Text = ""  # of a goal

    def __post_init__(self) -> None:
        is_asked = self.question or self.prediction
        optional = self.optional or not (self.goal or self.question)
        vars(self).update(answer=self.id if is_asked else "", optional=optional)

    @property
    def has_controls(self) -> bool:
        return bool(self.controls or self.moves)

    def name_for(self, name: str) -> str:
        """Under this name the beat stores a setting, or takes a command."""
        return f"{self.id}_{name}"

    @cached_property
    def fields(self) -> Mapping[Field, Field]:
        """Each setting that can be changed here, and the field that stores it."""
        settings = (*self.controls, *self.also, *self.given)
        return {each: each.renamed(self.name_for(each.name)) for each in settings}

    def texts(self, state: State) -> dict[Field, str]:
        return {setting: state.text[own.name] for setting, own in self.fields.items()}

    def shows_any(self, names: Collection[str]) -> bool:
        return any(name.partition("_")[0] == self.id for name in names)

    def say(self, text: Text, snapshot: LabSnapshot) -> str:
        if isinstance(text, str):
            return str(text)
        return text(snapshot.model[self].experiment)

    def works(self, snapshot: LabSnapshot) -> bool:
        """Whether its settings can be read, and its words fit them."""
        experiment, has_errors = snapshot.model[self]
        return not has_errors and not (self.obstacle and self.obstacle(experiment))

    def is_met(self, snapshot: LabSnapshot) -> bool:
        """Whether the picture shows what the goal asks for. That alone earns no tick."""
        experiment = snapshot.model[self].experiment
        return self.goal is not None and self.works(snapshot) and self.goal(experiment)

    def asked(self, snapshot: LabSnapshot) -> Question:
        make = self.question or self.prediction
        assert make
        return replace(
            make(snapshot.model[self].experiment),
            name=self.id,
            prompt=lazy(self.say, self.prompt, snapshot),  # an answer may use its words
            prediction=make is self.prediction,
        )

    def bet(self, snapshot: LabSnapshot) -> Prediction:
        return Prediction(self.asked(snapshot))

    def is_too_late(self, state: State) -> bool:
        """Whether it has a prediction that can no longer be made or changed."""
        return bool(self.prediction and state.text[Prediction.closed_name(self.id)])

    def is_done(self, snapshot: LabSnapshot) -> bool:
        if self.is_only_read or self.is_too_late(snapshot.state):
            return True
        check = snapshot.checks[self.id]
        return check.passed or check.is_vote


class LabTask(NamedTuple):
    """It is done when its beats are, apart from the optional ones. The id is stored."""

    id: str
    title: str
    beats: Sequence[LabBeat]

    def first_required_left(self, snapshot: LabSnapshot) -> LabBeat | None:
        return next((it for it in self.beats if not (it.optional or it.is_done(snapshot))), None)


def last_beat(picture: str, start: Changes) -> LabBeat:
    """It has the lab's takeaway. Its picture also stands for the lab in the list of labs."""
    return LabBeat("takeaway", N_("What you found"), "", picture=picture, start=start)
