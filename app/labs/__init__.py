"""The labs, in teaching order. A lab's number is its place here, so a new one goes last."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from app.labs.case_control.lab import CaseControlLab
from app.labs.case_control.view import CaseControlView
from app.labs.common.lab import AnyLab
from app.labs.common.view import LabView
from app.labs.decisions.lab import DecisionsLab
from app.labs.decisions.view import DecisionsView
from app.labs.learners.lab import LearnersLab
from app.labs.learners.view import LearnersView
from app.labs.response.lab import ResponseLab
from app.labs.response.view import ResponseView
from app.labs.samples.lab import SamplesLab
from app.labs.samples.view import SamplesView
from app.labs.shift.lab import ShiftLab
from app.labs.shift.view import ShiftView
from app.labs.states.lab import StatesLab
from app.labs.states.view import StatesView

_IN_ORDER: Sequence[tuple[AnyLab, type[LabView[Any]]]] = (
    (ShiftLab(), ShiftView),
    (ResponseLab(), ResponseView),
    (CaseControlLab(), CaseControlView),
    (DecisionsLab(), DecisionsView),
    (LearnersLab(), LearnersView),
    (SamplesLab(), SamplesView),
    (StatesLab(), StatesView),
)
LABS = {lab.id: lab for lab, _ in _IN_ORDER}
LAB_VIEWS = {lab.id: view for lab, view in _IN_ORDER}


def next_lab(lab: AnyLab) -> AnyLab | None:
    return dict(pairwise(LABS.values())).get(lab)
