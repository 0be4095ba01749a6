"""The lab on case-control studies."""

from collections.abc import Sequence

from app.engine.field import Values
from app.learn.labs.case_control.fields import ASSUMED, CASE_SHARE, DIVISOR, RATIO, SHAPE, ZONE
from app.learn.labs.case_control.model import Study
from app.learn.labs.case_control.tasks import tasks
from app.learn.labs.common.lab import Lab
from app.learn.labs.common.task import LabTask


class CaseControlLab(Lab[Study]):
    id = "labs/case-control"
    title = "Case-control studies"
    blurb = "A study collects extra ill people on purpose. See what that changes, and repair it."
    instruction = (
        "Ill people are scarce, so a study collects extra. Which of its numbers still hold?"
    )
    takeaway = (
        "Choosing people by their outcome multiplies all the odds by one number. The odds ratio "
        "survives, and so does the slope of a logit that is right. Risks need the true share ill."
    )
    settings = (RATIO, ASSUMED, SHAPE, ZONE, DIVISOR, CASE_SHARE)

    def experiment(self, values: Values) -> Study:
        return Study(
            values[SHAPE],
            values[RATIO],
            values[ASSUMED],
            int(values[ZONE]) - 1,
            values[DIVISOR],
            values[CASE_SHARE],
        )

    def lab_tasks(self, experiment: Study) -> Sequence[LabTask]:
        return tasks(experiment)
