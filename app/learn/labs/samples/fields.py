"""The settings of the lab on samples."""

from app.engine.field import ChoiceSetting, NumberSetting, Values
from app.estimation.calculator import SANTA_CLARA_COUNTS
from app.estimation.intervals import METHODS, Count
from app.learn.labs.samples.model import LABELLED, SMALL_SAMPLE
from app.parsing.answers import read_probability
from app.parsing.counts import read_count, read_size


class CountFields:
    """Two settings that make a count: so many positives, out of so many cases."""

    def __init__(self, name: str, default: Count, too_many: str) -> None:
        self.hits = NumberSetting(f"{name}-hits", str(default.hits), read_count)
        self.size = NumberSetting(f"{name}-size", str(default.size), read_size, "n")
        self.too_many = too_many

    def count(self, values: Values) -> Count:
        return Count(values[self.hits], values[self.size])


A = NumberSetting("a", str(SMALL_SAMPLE.channel.a), read_probability, "a")
B = NumberSetting("b", str(SMALL_SAMPLE.channel.b), read_probability, "b")
T = NumberSetting("t", str(SMALL_SAMPLE.t), read_probability, "t")
SIZE = NumberSetting("n", str(SMALL_SAMPLE.size), read_size, "n")
SEED = NumberSetting("seed", "1", read_count, "seed")
DRAWS = ChoiceSetting("draws", {str(n): f"{n:,}" for n in (1, 5, 25, 100, 300, 1000)})
METHOD = ChoiceSetting("method", {name: name for name in METHODS})
LEVEL = ChoiceSetting("level", {level: f"{level}%" for level in ("95", "90", "99")})
DRIFT = ChoiceSetting("drift", {"no": "none", "little": "a little", "yes": "some", "much": "a lot"})
LABELS = ChoiceSetting("labels", {option: f"{size:,}" for option, size in LABELLED.items()})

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

SAMPLING = (A, B, T, SIZE, SEED, DRAWS, METHOD, LEVEL, DRIFT, LABELS)
