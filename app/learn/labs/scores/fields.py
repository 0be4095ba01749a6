"""The settings of the lab on scores."""

from fractions import Fraction

from app.engine.field import ChoiceSetting, NumberSetting, Values
from app.i18n import N_, Np_, lazy, with_percent_sign
from app.learn.labs.common.experiments import Apparatus
from app.learn.labs.scores import model
from app.learn.labs.scores.model import Scoring
from app.parsing.answers import read_probability

CUTOFF = ChoiceSetting(
    "cutoff", {**{str(n): str(n) for n in model.SCORES}, "7": N_("above 6")}, default="4"
)
T = NumberSetting("t", "50%", read_probability, "t")
STEPS = ChoiceSetting("steps", {str(n): str(n) for n in range(11)})
CONFIDENCE = ChoiceSetting(
    "confidence",
    {
        "0.5": Np_("a label, and the choices that follow it: forecasts", "far too unsure"),
        "0.75": Np_("a label, and the choices that follow it: forecasts", "too unsure"),
        "1": Np_("a label, and the choices that follow it: forecasts", "honest"),
        "1.5": Np_("a label, and the choices that follow it: forecasts", "too sure"),
        "2": Np_("a label, and the choices that follow it: forecasts", "far too sure"),
    },
    default="1",
)
NINES = ChoiceSetting(
    "nines", {str(n): lazy(with_percent_sign, str(n)) for n in model.NINES}, default="60"
)
METHOD = ChoiceSetting(
    "method",
    {
        model.COUNTING: N_("plain counts"),
        model.LABELS: N_("corrected counts"),
        model.WHOLE_SCORES: N_("calibrated EM"),
    },
)


def _scoring(values: Values) -> Scoring:
    return Scoring(
        int(values[CUTOFF]),
        values[T],
        int(values[STEPS]),
        Fraction(values[CONFIDENCE]),
        int(values[NINES]),
        values[METHOD],
    )


APPARATUS = Apparatus((CUTOFF, T, STEPS, CONFIDENCE, NINES, METHOD), _scoring)
