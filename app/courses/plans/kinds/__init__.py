"""The kinds of page that a plan can hold. Each has its own points, paper and export cells."""

from collections.abc import Mapping

from app.courses.plans.kinds.problem import PlainProblem
from app.courses.plans.kinds.question.rules import OwnQuestion
from app.courses.plans.kinds.scenario.rules import OwnScenario
from app.courses.plans.page import Content

OWN_KINDS: Mapping[str, type[Content]] = {
    it.key: it for it in (OwnScenario, OwnQuestion, PlainProblem)
}
