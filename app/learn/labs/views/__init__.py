"""What each lab shows."""

from collections.abc import Mapping
from typing import Any

from app.learn.labs import LABS
from app.learn.labs.case_control.views import CaseControlView
from app.learn.labs.common.beat import LabBeat, LabSnapshot
from app.learn.labs.common.glossary import LAB_TERMS
from app.learn.labs.common.views import LabView
from app.learn.labs.decisions.views import DecisionsView
from app.learn.labs.learners.views import LearnersView
from app.learn.labs.response.views import ResponseView
from app.learn.labs.samples.views import SamplesView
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
}


def lab_view(snapshot: LabSnapshot, jobs: Jobs, beat: LabBeat | None = None) -> LabView[Any]:
    """Of the beat that is on screen, unless another is named."""
    lab = LABS[snapshot.activity.id]
    return LAB_VIEWS[lab.id](lab, snapshot, beat or lab.shown_beat(snapshot), jobs)
