"""The settings of the lab on case-control studies."""

from fractions import Fraction

from app.engine.field import ChoiceSetting, NumberSetting, Values
from app.i18n import N_
from app.learn.labs.case_control.model import Study
from app.learn.labs.common.experiments import Apparatus
from app.parsing.answers import read_probability
from app.parsing.counts import read_factor
from app.parsing.numerals import Unreadable


def _read_prevalence(text: str, quantity: str) -> Fraction:
    value = read_probability(text, quantity)
    if value in (0, 1):
        raise Unreadable(
            N_("With no cases or no controls there are no odds. Stay between 0 and 1.")
        )
    return value


RATIO = NumberSetting("ratio", "4", read_factor)
ASSUMED = NumberSetting("assumed", "1/2", _read_prevalence, "π")
SHAPE = ChoiceSetting(
    "shape",
    {"straight": N_("Straight town"), "bent": N_("Slightly bent town"), "curved": N_("Bent town")},
)
ZONE = ChoiceSetting("zone", {str(n): str(n) for n in range(1, 5)}, shared=False)
# The student's two repairs. They are answers to tasks, so a link carries neither.
DIVISOR = NumberSetting("divisor", "1", read_factor, "k", shared=False)
CASE_SHARE = NumberSetting("case-share", "1/2", _read_prevalence, shared=False)


def _study(values: Values) -> Study:
    repairs = (values[DIVISOR], values[CASE_SHARE])
    return Study(values[SHAPE], values[RATIO], values[ASSUMED], int(values[ZONE]) - 1, *repairs)


APPARATUS = Apparatus((RATIO, ASSUMED, SHAPE, ZONE, DIVISOR, CASE_SHARE), _study)
