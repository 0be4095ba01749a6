"""The settings of the lab on learners and weights."""

from collections.abc import Sequence

from app.engine.field import ChoiceSetting
from app.engine.state import Values
from app.labs.common.lab import Lab
from app.labs.common.task import LabTask
from app.labs.learners.model import LEARNERS, OVERLAPPING, Trial
from app.labs.learners.tasks import tasks

LEARNER = ChoiceSetting("learner", LEARNERS)
RATIO = ChoiceSetting("ratio", {"9": "9 to 1", "3": "3 to 1"})
SHAPE = ChoiceSetting("shape", {"straight": "straight", "bent": "bent"})
SEED = ChoiceSetting("seed", {str(seed): f"sample {seed}" for seed in (1, 2, 3)})


class LearnersLab(Lab[Trial]):
    id = "labs/learners"
    title = "Which learners notice the weights?"
    blurb = "Fit six kinds of model with and without importance weights, and see what moves."
    instruction = (
        "The source is balanced, and in the target y = 1 is rare. Fit with weights and without."
    )
    terms = {
        "weights": "each class counts as much as it does in the target",
        "logit, probit, LDA": "three ways to fit a straight boundary with probabilities",
        "SVM": "fits the widest empty strip; a soft one lets points in, at a price",
        "epoch, L2": "one pass of training, and a penalty on large coefficients",
        "Neyman–Pearson rule": "flag the top-ranked fifth of the target",
    }
    takeaway = (
        "Weights move a right model's intercept, a wrong model's ranking, and a soft margin. A "
        "learner that separates its data barely notices them. Where the ranking holds, so does "
        "the Neyman–Pearson rule."
    )
    settings = (LEARNER, RATIO, SHAPE, SEED)

    def experiment(self, values: Values) -> Trial:
        straight = values[SHAPE] == "straight" or values[LEARNER] not in OVERLAPPING
        return Trial(values[LEARNER], int(values[RATIO]), int(values[SEED]), straight)

    def lab_tasks(self, experiment: Trial) -> Sequence[LabTask]:
        return tasks(experiment)
