"""The lab on budgets and costs."""

from app.i18n import N_
from app.learn.labs.common.beat import LabTask
from app.learn.labs.common.lab import About, Lab
from app.learn.labs.decisions.budget_tasks import BREAK, SPEND
from app.learn.labs.decisions.cost_tasks import COPY, REPAIR
from app.learn.labs.decisions.fields import APPARATUS

_ABOUT = About(
    N_("Budget or costs"),
    N_("Decide which parcels to open from misleading records. One kind of rule does not mind."),
    N_("The Neyman–Pearson objective is to find the most damaged parcels within a budget."),
    N_(
        "A budget rule needs only the order of the groups from the records. It is safe under CSPD, "
        "which keeps that order. A cost rule needs the shares themselves, so wrong shares make it "
        "cost more."
    ),
)

DECISIONS = Lab(
    "labs/decisions",
    _ABOUT,
    APPARATUS,
    LabTask("budget", N_("Spend a budget"), SPEND),
    LabTask("copy-threshold", N_("Copy a cost threshold"), COPY),
    LabTask("repair-threshold", N_("Repair the threshold"), REPAIR),
    LabTask("break-link", N_("Break the link"), BREAK),
)
