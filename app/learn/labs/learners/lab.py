"""The lab on learners and weights."""

from collections.abc import Sequence

from app.engine.field import Values
from app.learn.labs.common.lab import Lab
from app.learn.labs.common.task import LabTask
from app.learn.labs.learners import fields
from app.learn.labs.learners.model import Sorting, Trial
from app.learn.labs.learners.tasks import tasks


class LearnersLab(Lab[Sorting]):
    id = "labs/learners"
    title = "Which learners notice the weights?"
    blurb = "Tell a learning machine that good parts matter more. Some listen, and some do not."
    instruction = (
        "Half of the examples are faulty, but in the factory few are. Weights should repair that."
    )
    takeaway = (
        "If the model is right, weights only slide its line, and it ranks the parts as before. If "
        "it is wrong, they turn the line. A learner that fits every example hardly notices them."
    )
    settings = fields.SETTINGS

    def experiment(self, values: Values) -> Sorting:
        learner = values[fields.LEARNER]
        trial = Trial(
            learner,
            int(values[fields.RATIO]),
            int(values[fields.SEED]),
            values[fields.SHAPE] == "straight",
            float(values[fields.KERNEL_C if learner == "kernel" else fields.SOFT_C]),
            int(values[fields.TRAINED_FOR]),
        )
        return Sorting(trial.simplified(), float(values[fields.OWN_LINE]))

    def lab_tasks(self, experiment: Sorting) -> Sequence[LabTask]:
        return tasks(experiment)
