"""The settings of the lab on case-control studies."""

from collections.abc import Sequence
from fractions import Fraction

from app.engine.field import ChoiceSetting, NumberSetting
from app.engine.state import Values
from app.labs.case_control.model import Study
from app.labs.case_control.tasks import tasks
from app.labs.common.lab import Lab
from app.labs.common.task import LabTask
from app.parsing.answers import read_probability
from app.parsing.counts import read_factor
from app.parsing.numerals import Unreadable


def _read_prevalence(text: str, quantity: str) -> Fraction:
    value = read_probability(text, quantity)
    if value in (0, 1):
        raise Unreadable("With no cases or no controls there are no odds. Stay inside (0, 1).")
    return value


RATIO = NumberSetting("ratio", "4", read_factor)
ASSUMED = NumberSetting("assumed", "1/1000", _read_prevalence, "π")
SHAPE = ChoiceSetting("shape", {"straight": "straight log odds", "bent": "bent log odds"})


class CaseControlLab(Lab[Study]):
    id = "labs/case-control"
    title = "Case-control studies"
    blurb = (
        "Collect extra cases on purpose. See what moves, what holds still, and how to repair it."
    )
    instruction = (
        "Cases (y = 1) are scarce, so a study collects extra. Which of its numbers still hold?"
    )
    terms = {
        "level x": "how much of some exposure a person has had",
        "risk": "the share of cases at one level",
        "odds": "cases for each control at one level",
        "logistic fit": "a straight line for the log of the odds",
    }
    takeaway = (
        "Sampling by outcome adds one constant to every log odds. Odds ratios survive it, and so "
        "does the slope of a model that is right. Risks need the true prevalence to be repaired."
    )
    settings = (RATIO, ASSUMED, SHAPE)

    def experiment(self, values: Values) -> Study:
        return Study(values[SHAPE], values[RATIO], values[ASSUMED])

    def lab_tasks(self, experiment: Study) -> Sequence[LabTask]:
        return tasks(experiment)
