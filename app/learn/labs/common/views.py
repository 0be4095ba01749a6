"""The base of the labs' view objects, which draw the pictures and fill the tables."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Generic, NamedTuple

from app.display.controls import Choices, Input
from app.display.figure import Figure
from app.engine.field import ChoiceSetting
from app.engine.snapshot import Snapshot
from app.learn.labs.common.run import Experiment, LabRun, is_done, open_task
from app.web.jobs import Jobs, JobStatus

# A picture that needs a background fit gives that job's status until the fit is ready.
Picture = Figure | JobStatus[object]


class OwnData(NamedTuple):
    """The part of the estimate page that a task leads on to, and the entries to open it with."""

    page: str
    entries: Mapping[str, str]


class LabView(ABC, Generic[Experiment]):
    """It has a method for each picture that the lab's beats and tasks name."""

    def __init__(self, snapshot: Snapshot[LabRun[Experiment]], jobs: Jobs, beat_id: str) -> None:
        """There is no beat on the page that shows the numbers."""
        self.snapshot = snapshot
        self.state = snapshot.state
        self.experiment = snapshot.model.experiment
        self.task = open_task(snapshot)
        self.beat = snapshot.model.beats[beat_id] if beat_id else None
        self.jobs = jobs

    @staticmethod
    @abstractmethod
    def cover() -> Figure:
        """A picture of the lab's main result, which does not depend on anyone's work."""

    def picture(self) -> Picture:
        picture: Picture = getattr(self, (self.beat or self.task).picture)()
        return picture

    @property
    def form_template(self) -> str:
        """A form that the beat shows in place of its picture, if it has one."""
        return ""

    @property
    def own_data(self) -> OwnData | None:
        return None

    def awaits(self, prediction: str) -> bool:
        """Whether this prediction can still be made, so that its result should stay hidden."""
        return not is_done(self.snapshot.model.beats[prediction], self.snapshot)

    @property
    def shown_fit(self) -> str:
        """The name of the background fit that the picture shows, if it shows one."""
        return ""

    @property
    def errors(self) -> Mapping[str, str]:
        """What is shown beside each field that has an error."""
        return self.snapshot.model.errors

    def input(self, name: str) -> Input:
        return Input.of(name, self.state.text, self.errors)

    def choices(self, name: str) -> Choices:
        field = self.snapshot.activity.fields[name]
        assert isinstance(field, ChoiceSetting)
        return Choices(name, tuple(field.labels.items()), self.state[field])
