"""The lab on budgets and costs."""

from collections.abc import Sequence

from app.engine.field import Values
from app.learn.labs.common.lab import Lab
from app.learn.labs.common.task import LabTask
from app.learn.labs.decisions import fields
from app.learn.labs.decisions.budget_tasks import break_task, budget_task
from app.learn.labs.decisions.cost_tasks import copy_task, repair_task
from app.learn.labs.decisions.model import SOURCES, Decision, levels_of, mislabelled
from app.learn.labs.decisions.rules import Costs


class DecisionsLab(Lab[Decision]):
    id = "labs/decisions"
    title = "Budget or costs"
    blurb = "Decide which parcels to open from misleading records. One kind of rule does not mind."
    instruction = (
        "The Neyman–Pearson objective is to find the most damaged parcels within a budget."
    )
    takeaway = (
        "A budget rule needs only the order of the groups from the records, so no CSPD can hurt "
        "it. A cost rule needs the shares themselves, so wrong shares make it cost more."
    )
    settings = (
        *(fields.BUDGET, *fields.OWN_RULE, fields.FALSE_ALARM_COST, fields.MISS_COST),
        *(fields.OWN_THRESHOLD, fields.MISLABELLED, fields.SOURCE),
        *(fields.ORDER, fields.TRIAL_THRESHOLD),
    )
    lab_commands = (fields.OPEN, fields.REORDER)

    def experiment(self, values: Values) -> Decision:
        return Decision(
            mislabelled(SOURCES[values[fields.SOURCE]], values[fields.MISLABELLED]),
            values[fields.BUDGET],
            tuple(values[share] for share in fields.OWN_RULE),
            Costs(values[fields.FALSE_ALARM_COST], values[fields.MISS_COST]),
            values[fields.OWN_THRESHOLD],
            order=levels_of(values[fields.ORDER]),
            trial_threshold=values[fields.TRIAL_THRESHOLD],
            mislabelled=values[fields.MISLABELLED],
        )

    def lab_tasks(self, experiment: Decision) -> Sequence[LabTask]:
        return [task(experiment) for task in (budget_task, copy_task, repair_task, break_task)]
