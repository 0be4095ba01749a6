"""The settings of the lab on learners and weights."""

from app.engine.field import ChoiceSetting
from app.learn.labs.learners.model import EPOCHS, KERNEL_CS, LEARNERS, LINE_PLACES, RATIOS, SOFT_CS


def _labels(numbers: tuple[float, ...]) -> dict[str, str]:
    return {str(each): f"{each:,}" for each in numbers}


LEARNER = ChoiceSetting("learner", LEARNERS)
RATIO = ChoiceSetting("ratio", {str(n): f"{n} times" if n > 1 else "once" for n in RATIOS})
SHAPE = ChoiceSetting("shape", {"straight": "the same shape", "bent": "different shapes"})
SEED = ChoiceSetting("seed", {str(seed): f"sample {seed}" for seed in (1, 2, 3)})
SOFT_C = ChoiceSetting("c", _labels(SOFT_CS))
KERNEL_C = ChoiceSetting("kernel-c", _labels(KERNEL_CS), str(KERNEL_CS[-1]))
TRAINED_FOR = ChoiceSetting("epochs", _labels(EPOCHS), str(EPOCHS[-1]))
OWN_LINE = ChoiceSetting("own-line", _labels(LINE_PLACES), shared=False)
SETTINGS = (LEARNER, RATIO, SHAPE, SEED, SOFT_C, KERNEL_C, TRAINED_FOR, OWN_LINE)
