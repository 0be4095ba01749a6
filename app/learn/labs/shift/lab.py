"""The lab on kinds of shift, and its commands."""

from collections.abc import Callable, Sequence

from app.core.population import ONE, REFERENCE, Population
from app.engine.command import Command
from app.engine.edit import Refused
from app.engine.field import Values
from app.engine.snapshot import Snapshot
from app.engine.state import State
from app.learn.labs.common.beats import LabBeat
from app.learn.labs.common.lab import Lab
from app.learn.labs.common.run import LabRun, LabSnapshot, open_task
from app.learn.labs.common.task import LabTask
from app.learn.labs.shift import fields
from app.learn.labs.shift.model import Pair, Tables
from app.learn.labs.shift.mysteries import MYSTERY_TASK, letter_of
from app.learn.labs.shift.tasks import tasks


def _source_command(name: str, make: Callable[[Tables], Population]) -> Command[LabRun[Tables]]:
    """A command that writes a new source into its table."""

    def run(before: Snapshot[LabRun[Tables]], _value: str) -> State:
        if before.model.errors:
            raise Refused("Fix the highlighted numbers first.")
        return fields.with_source(before.state, make(before.model.experiment))

    return Command(name, run)


class ShiftLab(Lab[Tables]):
    id = "labs/shift"
    title = "Name the shift"
    blurb = "A survey can go wrong in three ways. Make each one, and see what stays the same."
    instruction = "A survey (the source) differs from its town (the target). What do they share?"
    takeaway = (
        "Each kind of shift keeps something the same. All three keep the groups in "
        "the same order, and that weakest promise is called CSPD."
    )
    settings = (*fields.OWN_PAIR, fields.MYSTERY)
    lab_commands = (
        _source_command("copy", Tables.copied),
        _source_command("remix", Tables.remixed),
        _source_command("flip", Tables.flipped),
        _source_command("sample", Tables.sampled),
    )

    def experiment(self, values: Values) -> Tables:
        scaled = int(values[fields.LEVEL]) - 1
        cells = (fields.TARGET_CELLS, fields.SOURCE_CELLS)
        return Tables(
            Pair(*(fields.population(each, values) for each in cells)),
            fields.causes(values),
            tuple(values[fields.LEVEL_FACTOR] if x == scaled else ONE for x in REFERENCE.levels),
            (values[fields.TO_ZERO], values[fields.TO_ONE]),
            values[fields.ONES_FACTOR],
        )

    def lab_tasks(self, experiment: Tables) -> Sequence[LabTask]:
        return tasks(experiment)

    def is_listed(self, beat: LabBeat, state: State) -> bool:
        """The mystery pairs are asked about one at a time."""
        return letter_of(beat) in ("", state[fields.MYSTERY])

    def case_in_view(self, snapshot: LabSnapshot) -> str:
        is_mystery = open_task(snapshot).id == MYSTERY_TASK.id
        return f"pair {snapshot.state[fields.MYSTERY]}" if is_mystery else ""
