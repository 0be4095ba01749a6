"""What each lab shows."""

from collections.abc import Mapping
from functools import singledispatch
from typing import Any

from app.learn.labs.case_control.views import CaseControlView
from app.learn.labs.common.beat import LabBeat, LabSnapshot
from app.learn.labs.common.glossary import LAB_TERMS
from app.learn.labs.common.lab import Lab
from app.learn.labs.common.views import LabView
from app.learn.labs.decisions.views import DecisionsView
from app.learn.labs.learners.views import LearnersView
from app.learn.labs.response.views import ResponseView
from app.learn.labs.samples.views import SamplesView
from app.learn.labs.scores.views import ScoresView
from app.learn.labs.shift.views import ShiftView
from app.learn.labs.states.views import StatesView
from app.web.glossary import Glossary
from app.web.jobs import Jobs

GLOSSARY = Glossary(LAB_TERMS)
LAB_VIEWS: Mapping[str, type[LabView[Any]]] = {
    "labs/shift": ShiftView,
    "labs/response": ResponseView,
    "labs/case-control": CaseControlView,
    "labs/decisions": DecisionsView,
    "labs/learners": LearnersView,
    "labs/samples": SamplesView,
    "labs/states": StatesView,
    "labs/scores": ScoresView,
}


@singledispatch
def view_class(lab: Lab) -> type[LabView[Any]]:
    """Another kind of lab registers its own."""
    return LAB_VIEWS[lab.id]


def lab_view(snapshot: LabSnapshot, jobs: Jobs, beat: LabBeat | None = None) -> LabView[Any]:
    """Of the beat that is on screen, unless another is named."""
    lab = snapshot.activity
    assert isinstance(lab, Lab)
    return view_class(lab)(lab, snapshot, beat or lab.shown_beat(snapshot), jobs)
