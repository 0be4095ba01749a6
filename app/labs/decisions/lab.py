"""The settings of the lab on budgets and costs."""

from collections.abc import Sequence

from app.engine.field import ChoiceSetting, NumberSetting
from app.engine.state import Values
from app.labs.common.lab import Lab
from app.labs.common.task import LabTask
from app.labs.decisions.model import SOURCES, TARGET, Decision, mislabelled
from app.labs.decisions.rules import Costs
from app.labs.decisions.tasks import tasks
from app.parsing.answers import read_probability
from app.parsing.counts import read_factor

BUDGET = NumberSetting("budget", "1/5", read_probability, "α")
# The share that the student's own rule flags at each level. This rule and the student's own
# threshold are answers to tasks, so a link carries neither.
OWN_RULE = tuple(
    NumberSetting(f"g{x + 1}", "0", read_probability, "g", shared=False) for x in TARGET.levels
)
FALSE_ALARM_COST = NumberSetting("a0", "1", read_factor, "a0")
MISS_COST = NumberSetting("a1", "2", read_factor, "a1")
OWN_THRESHOLD = NumberSetting("own-threshold", "1/10", read_probability, shared=False)
MISLABELLED = NumberSetting("spoiled", "0", read_probability)
SOURCE = ChoiceSetting("source", {"sampled": "1:1 case-control", "noisy": "re-mixed and noisy"})


class DecisionsLab(Lab[Decision]):
    id = "labs/decisions"
    title = "Budget or costs"
    blurb = "A Neyman–Pearson rule shrugs off the shift. A cost threshold pays for it."
    instruction = (
        "You have the source's labels, and the target's cases without theirs. Whom do you flag?"
    )
    terms = {
        "η": "“eta”, the share with y = 1 at one level of x",
        "mass": "the share of all cases at one level",
        "g": "the share of a level that a rule flags, picked at random",
        "detection": "the share of the y = 1 cases that are flagged",
        "CSPD": "the source puts the levels in the same order of η as the target",
        "φ": "the link from the target's η to the source's",
    }
    takeaway = (
        "A budget rule needs only the order of η from the source, and the target's unlabelled "
        "mass, so it is immune to CSPD. A cost rule needs the values of η, and is not."
    )
    settings = (BUDGET, *OWN_RULE, FALSE_ALARM_COST, MISS_COST, OWN_THRESHOLD, MISLABELLED, SOURCE)

    def experiment(self, values: Values) -> Decision:
        return Decision(
            mislabelled(SOURCES[values[SOURCE]], values[MISLABELLED]),
            values[BUDGET],
            tuple(values[share] for share in OWN_RULE),
            Costs(values[FALSE_ALARM_COST], values[MISS_COST]),
            values[OWN_THRESHOLD],
        )

    def lab_tasks(self, experiment: Decision) -> Sequence[LabTask]:
        return tasks(experiment)
