"""The settings of the lab on learners and weights."""

from app.engine.field import ChoiceSetting, Values
from app.i18n import N_, Np_, lazy, local_number
from app.learn.labs.common.experiments import Apparatus
from app.learn.labs.learners.model import (
    EPOCHS,
    KERNEL_CS,
    LINE_PLACES,
    NETWORKS,
    RATIOS,
    SOFT_CS,
    Sorting,
    Trial,
)


def _labels(numbers: tuple[float, ...]) -> dict[str, str]:
    return {str(each): lazy(local_number, f"{each:,}") for each in numbers}


LEARNER = ChoiceSetting(
    "learner",
    {
        "logit": N_("logit"),
        "probit": N_("probit"),
        "lda": N_("LDA"),
        "hard": N_("hard-margin SVM"),
        "soft": N_("soft-margin SVM"),
        "kernel": N_("kernel SVM"),
        "network": Np_("neural network", "network"),
        "network-l2": N_("network with L2"),
    },
)
RATIO = ChoiceSetting(
    "ratio",
    {
        "1": Np_("one time", "once"),
        **{str(n): N_("%(factor)s times", factor=n) for n in RATIOS[1:]},
    },
)
SHAPE = ChoiceSetting(
    "shape",
    {
        "straight": Np_("a label, and the choices that follow it: clouds", "the same shape"),
        "bent": Np_("a label, and the choices that follow it: clouds", "different shapes"),
    },
)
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
