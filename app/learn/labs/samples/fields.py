"""The settings of the lab on samples."""

from app.core.mixture import Channel
from app.engine.field import ChoiceSetting, NumberSetting, Values
from app.estimation.calculator import SANTA_CLARA_COUNTS, Survey
from app.estimation.intervals import METHODS, Count
from app.i18n import Np_, lazy, ngettext, thousands, with_percent_sign
from app.learn.labs.common.experiments import Apparatus
from app.learn.labs.samples.model import (
    DRAW_COUNTS,
    DRIFTS,
    LABELLED,
    SMALL_SAMPLE,
    Samples,
    Sampling,
)
from app.parsing.answers import read_probability
from app.parsing.counts import read_count, read_size


class CountFields:
    """Two settings that make a count: so many positives, out of so many cases."""

    def __init__(self, name: str, default: Count) -> None:
        self.hits = NumberSetting(f"{name}-hits", str(default.hits), read_count)
        self.size = NumberSetting(f"{name}-size", str(default.size), read_size, "n")

    def count(self, values: Values) -> Count:
        return Count(values[self.hits], values[self.size])


A = NumberSetting("a", str(SMALL_SAMPLE.channel.a), read_probability, "a")
B = NumberSetting("b", str(SMALL_SAMPLE.channel.b), read_probability, "b")
T = NumberSetting("t", str(SMALL_SAMPLE.t), read_probability, "t")
SIZE = NumberSetting("n", str(SMALL_SAMPLE.size), read_size, "n")
SEED = NumberSetting("seed", "1", read_count, "seed")
DRAWS = ChoiceSetting("draws", {str(n): lazy(thousands, n) for n in DRAW_COUNTS})
# Each message is its own key, because the English is the stored id.
METHOD_NAMES = {
    name: name
    for name in (
        Np_("an interval's authors", "Clopper–Pearson"),
        Np_("an interval's authors", "Wilson"),
        Np_("an interval's authors", "Blaker"),
        Np_("an interval's authors", "Lang–Reiczigel"),
    )
}
METHOD = ChoiceSetting("method", {name: METHOD_NAMES[name] for name in METHODS})
LEVEL = ChoiceSetting(
    "level", {level: lazy(with_percent_sign, level) for level in ("95", "90", "99")}
)
DRIFT = ChoiceSetting(
    "drift",
    {
        "no": Np_("how much dust", "none"),
        "little": Np_("how much dust", "a little"),
        "yes": Np_("how much dust", "some"),
        "much": Np_("how much dust", "a lot"),
    },
)
LABELS = ChoiceSetting(
    "labels", {option: lazy(thousands, size) for option, size in LABELLED.items()}
)

# The calculator, which opens on the Santa Clara survey.
RATES = ChoiceSetting(
    "rates",
    {
        "counted": Np_("a label, and the choices that follow it: rates", "counted"),
        "known": Np_("a label, and the choices that follow it: rates", "known"),
    },
)
KNOWN_A = NumberSetting("own-a", "0.9", read_probability, "a")
KNOWN_B = NumberSetting("own-b", "0.01", read_probability, "b")
REPORTS, S_CASES, N_CASES = map(CountFields, ("own", "s", "n"), SANTA_CLARA_COUNTS)

FACTORY = (A, B, T, SEED)
INTERVAL = (METHOD, LEVEL)
IF_COUNTED = (S_CASES.hits, S_CASES.size, N_CASES.hits, N_CASES.size)
IF_KNOWN = (KNOWN_A, KNOWN_B, METHOD)
CALCULATOR = (REPORTS.hits, REPORTS.size, RATES, *IF_COUNTED, *IF_KNOWN, LEVEL)


def _samples(values: Values) -> Samples:
    level = int(values[LEVEL]) / 100
    sampling = Sampling(
        Channel(values[A], values[B]),
        values[T],
        values[SIZE],
        int(values[DRAWS]),
        values[SEED],
        values[METHOD],
        level,
        DRIFTS[values[DRIFT]],
        LABELLED[values[LABELS]],
    )
    counted = (S_CASES.count(values), N_CASES.count(values))
    rates = counted if values[RATES] == "counted" else Channel(values[KNOWN_A], values[KNOWN_B])
    return Samples(sampling, Survey(REPORTS.count(values), rates, values[METHOD], level))


def _errors(values: Values) -> dict[str, str]:
    """A setting that the calculator does not use holds nothing up."""
    is_counted = values[RATES] == "counted"
    unused = {setting.name for setting in (IF_KNOWN if is_counted else IF_COUNTED)}
    errors = {
        it.hits.name: ngettext(
            "That is more than the %(num)s who was tested.",
            "That is more than the %(num)s who were tested.",
            size,
        )
        for it in (REPORTS, S_CASES, N_CASES)
        if values[it.hits] > (size := values[it.size])
    }
    return {name: text for name, text in (errors | values.errors).items() if name not in unused}


APPARATUS = Apparatus((*FACTORY, SIZE, DRAWS, DRIFT, LABELS, *CALCULATOR), _samples, _errors)
