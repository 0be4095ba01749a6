"""The labs, in teaching order. Each is pure, builds on the core, and knows no other lab."""

from typing import Any

from app.labs.case_control.tasks import CaseControl
from app.labs.common.lab import Lab
from app.labs.decisions.tasks import BudgetOrCosts
from app.labs.learners.tasks import Learners
from app.labs.response.tasks import RandomizedResponse
from app.labs.samples.tasks import SamplesLab
from app.labs.shift.tasks import NameTheShift
from app.labs.states.tasks import ManyStates

LABS: dict[str, Lab[Any]] = {
    lab.id: lab
    for lab in (
        NameTheShift(),
        RandomizedResponse(),
        CaseControl(),
        BudgetOrCosts(),
        Learners(),
        SamplesLab(),
        ManyStates(),
    )
}
