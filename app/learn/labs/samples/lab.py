"""The lab on samples."""

from collections.abc import Sequence

from app.core.mixture import Channel
from app.engine.command import Command
from app.engine.field import Values
from app.engine.snapshot import Snapshot
from app.engine.state import State
from app.estimation.calculator import Survey
from app.learn.labs.common.lab import Lab
from app.learn.labs.common.run import LabRun
from app.learn.labs.common.task import LabTask
from app.learn.labs.samples import fields
from app.learn.labs.samples.calculator_task import calculator_task
from app.learn.labs.samples.fields import N_CASES, RATES, REPORTS, S_CASES, SEED
from app.learn.labs.samples.model import DRIFTS, LABELLED, Samples, Sampling
from app.learn.labs.samples.tasks import draw_task, drift_task, interval_task
from app.parsing.counts import MAX_COUNT


def _level(values: Values) -> float:
    return int(values[fields.LEVEL]) / 100


def _survey_errors(values: Values) -> dict[str, str]:
    in_use = (REPORTS, S_CASES, N_CASES) if values[RATES] == "counted" else (REPORTS,)
    return {
        each.hits.name: each.too_many.format(size=values[each.size])
        for each in in_use
        if values[each.hits] > values[each.size]
    }


def _survey(values: Values) -> Survey:
    counted = (S_CASES.count(values), N_CASES.count(values))
    known = Channel(values[fields.KNOWN_A], values[fields.KNOWN_B])
    rates = counted if values[RATES] == "counted" else known
    return Survey(REPORTS.count(values), rates, values[fields.METHOD], _level(values))


def _draw_again(before: Snapshot[LabRun[Samples]], _value: str) -> State:
    seed = before.model.experiment.sampling.seed
    return before.state.with_text({SEED: str(seed % MAX_COUNT + 1)})


AGAIN = Command("again", _draw_again)


class SamplesLab(Lab[Samples]):
    id = "labs/samples"
    title = "Samples are not populations"
    blurb = "See how far luck moves an estimate, and what more data cannot fix. Then use your own."
    instruction = (
        "Real records give a count, and not an exact share. How far off can the estimate be?"
    )
    takeaway = (
        "An interval covers the luck of the sample, and nothing else. It trusts the camera's two "
        "rates, and only parts that are checked by hand can test those."
    )
    settings = (*fields.SAMPLING, fields.KNOWN_A, fields.KNOWN_B, *fields.COUNT_FIELDS, RATES)
    lab_commands = (AGAIN,)

    def experiment(self, values: Values) -> Samples:
        sampling = Sampling(
            Channel(values[fields.A], values[fields.B]),
            values[fields.T],
            values[fields.SIZE],
            int(values[fields.DRAWS]),
            values[SEED],
            values[fields.METHOD],
            _level(values),
            DRIFTS[values[fields.DRIFT]],
            LABELLED[values[fields.LABELS]],
        )
        errors = _survey_errors(values)
        survey = None if errors else _survey(values)
        return Samples(sampling, values[RATES] == "counted", survey, errors)

    def lab_tasks(self, experiment: Samples) -> Sequence[LabTask]:
        sampled = (task(experiment.sampling) for task in (draw_task, interval_task, drift_task))
        return [*sampled, calculator_task(experiment)]
