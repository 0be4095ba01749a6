"""The kinds of page that a plan can hold. Each has its own points, paper and export cells."""

from collections.abc import Mapping

from app.courses.plans.kinds.question.rules import OwnQuestion
from app.courses.plans.kinds.scenario.rules import OwnScenario, ProblemEntries
from app.courses.plans.page import ContentReader

# By the key that a page has in a stored plan or a plan file.
OWN_KINDS: Mapping[str, ContentReader] = {
    OwnScenario.key: OwnScenario,
    OwnQuestion.key: OwnQuestion,
    "problem": ProblemEntries(),
}
