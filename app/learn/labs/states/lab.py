"""The settings and commands of the lab on many states."""

from collections.abc import Mapping, Sequence

from app.engine.command import Command
from app.engine.edit import Refused
from app.engine.field import Field, Values
from app.engine.snapshot import Snapshot
from app.engine.state import State
from app.learn.labs.common.lab import Lab
from app.learn.labs.common.run import LabRun
from app.learn.labs.common.task import LabTask
from app.learn.labs.states import grid, paste
from app.learn.labs.states.model import INVERTIBLE, ManyStates
from app.learn.labs.states.tasks import DIGITS_METHOD, tasks


def _load_paste(before: Snapshot[LabRun[ManyStates]], _value: str) -> State:
    pasted = before.model.experiment.paste
    if not pasted.counts:
        raise Refused(next(iter(pasted.errors.values())))
    return before.state.with_text(grid.text_for_counts(pasted.counts, pasted.names))


class StatesLab(Lab[ManyStates]):
    id = "labs/states"
    title = "More than two states"
    blurb = "A camera sorts three kinds of fruit, and mixes them up. Find what is in the crate."
    instruction = (
        "You know how a classifier confuses its states. From its reports alone, find their new mix."
    )
    takeaway = (
        "Inside the blue triangle, one mix fits. Outside it, none does. If it is flat, many can. "
        "With counts, remember that another sample could give another answer."
    )
    settings = (
        grid.SIZE,
        grid.CELLS_HOLD,
        paste.ORIENTATION,
        *grid.CELL_FIELDS,
        grid.NAMES,
        paste.MATRIX,
        paste.REPORTS,
        DIGITS_METHOD,
    )
    lab_commands = (Command("load", _load_paste),)

    def opening_text(self) -> Mapping[Field, str]:
        return grid.text_for_rates(INVERTIBLE)

    def experiment(self, values: Values) -> ManyStates:
        is_corrected = values[DIGITS_METHOD] == "corrected"
        return ManyStates(grid.read_grid(values), paste.read_paste(values), is_corrected)

    def lab_tasks(self, experiment: ManyStates) -> Sequence[LabTask]:
        return tasks(experiment)
