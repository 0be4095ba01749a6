"""The settings and commands of the lab on samples."""

from collections.abc import Sequence

from app.core.mixture import Channel
from app.engine.command import Command
from app.engine.field import ChoiceSetting, NumberSetting
from app.engine.snapshot import Snapshot
from app.engine.state import State, Values
from app.estimation.calculator import Survey
from app.estimation.intervals import METHODS, Count
from app.labs.common.lab import Lab, LabRun
from app.labs.common.task import LabTask
from app.labs.samples.model import SANTA_CLARA_COUNTS, SMALL_SAMPLE, Samples, Sampling
from app.labs.samples.tasks import tasks
from app.parsing.answers import read_probability
from app.parsing.counts import MAX_COUNT, read_count
from app.parsing.numerals import Unreadable


def _read_size(text: str, quantity: str) -> int:
    if not (size := read_count(text, quantity)):
        raise Unreadable("With no cases there is no share. Type 1 or more.")
    return size


class CountFields:
    """Two settings that make a count: so many positives, out of so many cases."""

    def __init__(self, name: str, default: Count, too_many: str) -> None:
        self.hits = NumberSetting(f"{name}-hits", str(default.hits), read_count)
        self.size = NumberSetting(f"{name}-size", str(default.size), _read_size, "n")
        self.too_many = too_many

    def count(self, values: Values) -> Count:
        return Count(values[self.hits], values[self.size])


A = NumberSetting("a", str(SMALL_SAMPLE.channel.a), read_probability, "a")
B = NumberSetting("b", str(SMALL_SAMPLE.channel.b), read_probability, "b")
T = NumberSetting("t", str(SMALL_SAMPLE.t), read_probability, "t")
SIZE = NumberSetting("n", str(SMALL_SAMPLE.size), _read_size, "n")
SEED = NumberSetting("seed", "1", read_count, "seed")
DRAWS = ChoiceSetting("draws", {"25": "25 times", "1": "once", "1000": "1,000 times"})
METHOD = ChoiceSetting("method", {name: name for name in METHODS})
LEVEL = ChoiceSetting("level", {level: f"{level}%" for level in ("95", "90", "99")})
DRIFT = ChoiceSetting("drift", {"no": "as stated", "yes": "drifts, unseen"})
LABELS = ChoiceSetting("labels", {"no": "none", "yes": "check some"})

# The calculator, which opens on the Santa Clara survey.
RATES = ChoiceSetting("rates", {"counted": "counted", "known": "known"})
KNOWN_A = NumberSetting("own-a", "0.9", read_probability, "a")
KNOWN_B = NumberSetting("own-b", "0.01", read_probability, "b")
REPORTS = CountFields("own", SANTA_CLARA_COUNTS[0], "That is more than the {size:,} reports.")
S_CASES = CountFields(
    "s", SANTA_CLARA_COUNTS[1], "That is more than the {size:,} labelled S cases."
)
N_CASES = CountFields(
    "n", SANTA_CLARA_COUNTS[2], "That is more than the {size:,} labelled N cases."
)
COUNT_FIELDS = tuple(
    field for each in (REPORTS, S_CASES, N_CASES) for field in (each.hits, each.size)
)


def _level(values: Values) -> float:
    return int(values[LEVEL]) / 100


def _survey_errors(values: Values) -> dict[str, str]:
    in_use = (REPORTS, S_CASES, N_CASES) if values[RATES] == "counted" else (REPORTS,)
    return {
        each.hits.name: each.too_many.format(size=values[each.size])
        for each in in_use
        if values[each.hits] > values[each.size]
    }


def _survey(values: Values) -> Survey:
    counted = (S_CASES.count(values), N_CASES.count(values))
    known = Channel(values[KNOWN_A], values[KNOWN_B])
    rates = counted if values[RATES] == "counted" else known
    return Survey(REPORTS.count(values), rates, values[METHOD], _level(values))


def _draw_again(before: Snapshot[LabRun[Samples]], _value: str) -> State:
    seed = before.model.experiment.sampling.seed
    return before.state.with_text({SEED: str(seed % MAX_COUNT + 1)})


class SamplesLab(Lab[Samples]):
    id = "labs/samples"
    title = "Samples are not populations"
    blurb = "Draw samples, test an interval, let the channel drift. Then bring your own counts."
    instruction = "Real records give a count, not an exact r. How far off can the estimate be?"
    terms = {
        "t": "the share of cases in the hidden state S; the rest are N",
        "a, b": "the chance of a + report in S, and in N: the channel",
        "n, r": "the number of reports, and the share that are +",
        "coverage": "how often the interval holds the true t",
        "sensitivity": "how far t moves for a given move in r",
    }
    takeaway = (
        "An interval covers the luck of the sample, and nothing else. It assumes the channel, so "
        "only labelled cases can show that it is aimed at the right place."
    )
    settings = (
        *(A, B, T, SIZE, SEED, KNOWN_A, KNOWN_B),
        *COUNT_FIELDS,
        *(DRAWS, METHOD, LEVEL, DRIFT, LABELS, RATES),
    )
    lab_commands = (Command("again", _draw_again),)

    def experiment(self, values: Values) -> Samples:
        sampling = Sampling(
            Channel(values[A], values[B]),
            values[T],
            values[SIZE],
            int(values[DRAWS]),
            values[SEED],
            values[METHOD],
            _level(values),
            drifted=values[DRIFT] == "yes",
        )
        errors = _survey_errors(values)
        survey = None if errors else _survey(values)
        return Samples(sampling, values[LABELS] == "yes", survey, errors)

    def lab_tasks(self, experiment: Samples) -> Sequence[LabTask]:
        return tasks(experiment)
