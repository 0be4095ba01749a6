"""A lab's settings once they are parsed, and how far a student has come."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from app.engine.field import Field, Kind
from app.engine.grading import Verdict
from app.engine.snapshot import Snapshot
from app.engine.state import State
from app.learn.labs.common.beats import Ask, Goal, LabBeat, Predict
from app.learn.labs.common.task import LabTask

Experiment = TypeVar("Experiment")

# The number of the task that is open.
OPEN_TASK = Field("task", Kind.VIEW, "1", options=("1", "2", "3", "4"), shared=True)
# The ids of the goals and questions that have ever been met, with spaces between them.
MET = Field("met", Kind.CREDIT)
# The names of the background fits that have been on the page, with spaces between them.
FITS_SHOWN = Field("fits-shown", Kind.SEEN)


@dataclass(frozen=True)
class LabRun(Generic[Experiment]):
    """A setting that has an error counts as its last valid value."""

    experiment: Experiment
    errors: Mapping[str, str]
    tasks: Sequence[LabTask]

    @cached_property
    def beats(self) -> Mapping[str, LabBeat]:
        return {beat.id: beat for task in self.tasks for beat in task.beats}

    def task_of(self, beat_id: str) -> LabTask:
        return next(task for task in self.tasks if any(each.id == beat_id for each in task.beats))

    def errors_in(self, task: LabTask) -> dict[str, str]:
        names = (field.name for field in task.settings)
        return {name: self.errors[name] for name in names if name in self.errors}


LabSnapshot = Snapshot[LabRun[Any]]


def open_task(snapshot: LabSnapshot) -> LabTask:
    return snapshot.model.tasks[int(snapshot.state[OPEN_TASK]) - 1]


def ever_met(state: State) -> set[str]:
    return set(state[MET].split())


def is_ticked(goal: Goal, state: State) -> bool:
    return goal.id in ever_met(state)


def is_met_now(goal: Goal, state: State) -> bool:
    return goal.met and (not goal.fit or goal.fit in state[FITS_SHOWN].split())


def is_closed(predict: Predict, goal: Goal, state: State) -> bool:
    """Whether the result has been seen."""
    return is_ticked(goal, state) or predict.prediction.is_closed(state)


def is_done(beat: LabBeat, snapshot: LabSnapshot) -> bool:
    """What has once been met stays done while the settings change."""
    state = snapshot.state
    match beat:
        case Goal():
            return is_ticked(beat, state)
        case Ask():
            check = snapshot.checks[beat.id]
            return check.passed or (check.verdict is Verdict.EMPTY and beat.id in ever_met(state))
        case Predict():
            trial = snapshot.model.task_of(beat.id).trial_of(beat)
            assert trial
            return bool(beat.prediction.made(state)) or is_closed(*trial, state)
        case _:
            return True
