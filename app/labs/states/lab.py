"""The settings and commands of the lab on many states."""

from collections.abc import Mapping, Sequence

from app.engine.command import Command
from app.engine.errors import Refused
from app.engine.field import Field
from app.engine.snapshot import Snapshot
from app.engine.state import State, Values
from app.labs.common.lab import Lab, LabRun
from app.labs.common.task import LabTask
from app.labs.states import grid, paste
from app.labs.states.model import INVERTIBLE, ManyStates
from app.labs.states.tasks import tasks


def _load_paste(before: Snapshot[LabRun[ManyStates]], _value: str) -> State:
    pasted = before.model.experiment.paste
    if not pasted.counts:
        raise Refused(next(iter(pasted.errors.values())))
    return before.state.with_text(grid.text_for_counts(pasted.counts, pasted.names))


class StatesLab(Lab[ManyStates]):
    id = "labs/states"
    title = "More than two states"
    blurb = "Black box shift estimation, exactly, on any confusion matrix. Paste your own."
    instruction = (
        "A classifier's confusions are known. From its reports alone, find the new mix of states."
    )
    terms = {
        "M": "the confusion matrix: how each true state is reported",
        "μ": "“mu”, the share of each report in deployment",
        "q, t": "the source's mix of states, and deployment's",
        "singular": "some mix of states is reported exactly like another",
    }
    takeaway = (
        "One, many or none is decided by the mixtures that fit, and not by the determinant. With "
        "counts the verdict describes those numbers only, so read it beside its sampling error."
    )
    settings = (
        grid.SIZE,
        grid.CELLS_HOLD,
        paste.ORIENTATION,
        *grid.CELL_FIELDS,
        grid.NAMES,
        paste.MATRIX,
        paste.REPORTS,
    )
    lab_commands = (Command("load", _load_paste),)

    def opening_text(self) -> Mapping[Field, str]:
        return grid.text_for_rates(INVERTIBLE)

    def experiment(self, values: Values) -> ManyStates:
        return ManyStates(grid.read_grid(values), paste.read_paste(values))

    def lab_tasks(self, experiment: ManyStates) -> Sequence[LabTask]:
        return tasks(experiment)
