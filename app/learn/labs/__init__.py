"""The labs, in teaching order. A lab's number is its place here, so a new one goes last."""

from collections.abc import Sequence
from itertools import pairwise

from app.learn.labs.case_control.lab import CaseControlLab
from app.learn.labs.common.lab import AnyLab
from app.learn.labs.decisions.lab import DecisionsLab
from app.learn.labs.learners.lab import LearnersLab
from app.learn.labs.response.lab import ResponseLab
from app.learn.labs.samples.lab import SamplesLab
from app.learn.labs.shift.lab import ShiftLab
from app.learn.labs.states.lab import StatesLab

_IN_ORDER: Sequence[AnyLab] = (
    ShiftLab(),
    ResponseLab(),
    CaseControlLab(),
    DecisionsLab(),
    LearnersLab(),
    SamplesLab(),
    StatesLab(),
)
LABS = {lab.id: lab for lab in _IN_ORDER}


def next_lab(lab: AnyLab) -> AnyLab | None:
    return dict(pairwise(LABS.values())).get(lab)
