"""The base of the labs' view objects, which draw one beat's picture and fill its tables."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import ClassVar, Generic, TypeVar

from app.display.controls import Choices, Input
from app.display.figure import Figure
from app.display.handle import Handle, Stop
from app.display.table import Table
from app.engine.command import SETUP
from app.engine.field import ChoiceSetting, Field
from app.learn.labs.common.beat import LabBeat, LabSnapshot
from app.learn.labs.common.experiments import first_settings
from app.learn.labs.common.lab import Lab
from app.web.jobs import Jobs, JobStatus
from app.web.navigation import Link

Experiment = TypeVar("Experiment")
Labels = Mapping[Field, str]

# A picture that needs a background fit gives that job's status until the fit is ready.
Picture = Figure | JobStatus[object]


class LabView(Generic[Experiment]):
    """It has a method for each picture that the lab's beats name."""

    # For the settings that have a field under “Show the numbers”, in order. Marked with `N_`.
    labels: ClassVar[Labels] = {}

    def __init__(self, lab: Lab, snapshot: LabSnapshot, beat: LabBeat, jobs: Jobs) -> None:
        self.lab, self.snapshot, self.beat, self.jobs = lab, snapshot, beat, jobs
        self.experiment: Experiment = snapshot.model[beat].experiment

    def tables_to_type_in(self) -> Iterable[Table]:
        return ()

    def tables(self) -> Iterable[Table]:
        """The numbers of the picture. It is called only while no setting has an error."""
        return ()

    def is_in_use(self, setting: Field) -> bool:
        """Whether the picture depends on it, given the other settings."""
        return True

    def link(self) -> Link | None:
        """Where the beat leads on to, outside the lab."""
        return None

    def prepare(self) -> object:
        """Start the background job that the picture needs, if it needs one."""
        return None

    def text(self, setting: Field) -> str:
        if stored := self.beat.fields.get(setting):
            return self.snapshot.state[stored]
        return first_settings(self.lab.apparatus, self.beat)[setting]

    @cached_property
    def errors(self) -> Mapping[str, str]:
        """By the settings' plain names."""
        if not self.snapshot.model[self.beat].has_errors:
            return {}
        return self.lab.apparatus.errors(self.lab.apparatus.values(self.beat, self.snapshot.state))

    def input(self, setting: Field) -> Input:
        error = self.errors.get(setting.name, "")
        return Input(self.beat.name_for(setting.name), self.text(setting), error)

    @property
    def typed_fields(self) -> list[tuple[str, Input | Choices]]:
        shown = (it for it in self.labels if it in self.beat.fields and self.is_in_use(it))
        return [(self.labels[setting], self._control(setting)) for setting in shown]

    def _control(self, setting: Field) -> Input | Choices:
        if not isinstance(setting, ChoiceSetting):
            return self.input(setting)
        options = tuple(setting.labels.items())
        return Choices(self.beat.name_for(setting.name), options, self.text(setting))

    @cached_property
    def picture(self) -> Picture:
        """Of the picture's handles and buttons, it keeps those that are the beat's controls."""
        figure: Picture = getattr(self, self.beat.picture)()
        if not isinstance(figure, Figure):
            return figure
        buttons = (it for it in figure.buttons if self._is_control(it.edit))
        return replace(
            figure,
            charts=[replace(it, handles=self._own(it.handles)) for it in figure.charts],
            sliders=self._own(figure.sliders),
            buttons=[it._replace(edit=self.beat.name_for(it.edit)) for it in buttons],
        )

    def _is_control(self, edit: str) -> bool:
        name = edit.removeprefix(f"{SETUP}=").partition("=")[0]
        return any(it.name == name for it in self.beat.controls) or any(
            it.name == name for it in self.beat.moves
        )

    def _own(self, handles: Sequence[Handle]) -> list[Handle]:
        prefix = self.beat.name_for("")
        return [
            replace(
                it, stops=tuple(Stop(prefix + edit, text, x, y) for edit, text, x, y in it.stops)
            )
            for it in handles
            if self._is_control(it.stop.edit)
        ]
