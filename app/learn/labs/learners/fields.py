"""The settings of the lab on learners and weights."""

from app.engine.field import ChoiceSetting, Values
from app.i18n import N_
from app.learn.labs.common.experiments import Apparatus
from app.learn.labs.learners.model import (
    EPOCHS,
    KERNEL_CS,
    LINE_PLACES,
    NETWORKS,
    SOFT_CS,
    Sorting,
    Trial,
)


def _labels(numbers: tuple[float, ...]) -> dict[str, str]:
    return {str(each): f"{each:,}" for each in numbers}


LEARNER = ChoiceSetting(
    "learner",
    {
        "logit": N_("logit"),
        "probit": N_("probit"),
        "lda": N_("LDA"),
        "hard": N_("hard-margin SVM"),
        "soft": N_("soft-margin SVM"),
        "kernel": N_("kernel SVM"),
        "network": N_("network"),
        "network-l2": N_("network with L2"),
    },
)
RATIO = ChoiceSetting(
    "ratio",
    {
        "1": N_("once"),
        "2": N_("2 times"),
        "3": N_("3 times"),
        "5": N_("5 times"),
        "9": N_("9 times"),
    },
)
SHAPE = ChoiceSetting("shape", {"straight": N_("the same shape"), "bent": N_("different shapes")})
SEED = ChoiceSetting("seed", _labels((1, 2, 3)))
SOFT_C = ChoiceSetting("c", _labels(SOFT_CS))
KERNEL_C = ChoiceSetting("kernel-c", _labels(KERNEL_CS), str(KERNEL_CS[-1]))
TRAINED_FOR = ChoiceSetting("epochs", _labels(EPOCHS), str(EPOCHS[-1]))
OWN_LINE = ChoiceSetting("own-line", _labels(LINE_PLACES), shared=False)

OF_THE_FIT = (LEARNER, RATIO, SHAPE, SOFT_C, KERNEL_C, TRAINED_FOR)
# The setting that a learner has beside the weight.
OWN_SETTING = {"soft": SOFT_C, "kernel": KERNEL_C} | dict.fromkeys(NETWORKS, TRAINED_FOR)


def _sorting(values: Values) -> Sorting:
    trial = Trial(
        values[LEARNER],
        int(values[RATIO]),
        int(values[SEED]),
        values[SHAPE] == "straight",
        float(values[KERNEL_C if values[LEARNER] == "kernel" else SOFT_C]),
        int(values[TRAINED_FOR]),
    )
    return Sorting(trial.simplified(), float(values[OWN_LINE]))


APPARATUS = Apparatus((*OF_THE_FIT, SEED, OWN_LINE), _sorting)
