"""The labs, in teaching order. A lab's number is its place here, so a new one goes last."""

from itertools import pairwise

from app.learn.labs.case_control.lab import CASE_CONTROL
from app.learn.labs.common.lab import Lab
from app.learn.labs.decisions.lab import DECISIONS
from app.learn.labs.learners.lab import LEARNERS
from app.learn.labs.response.lab import RESPONSE
from app.learn.labs.samples.lab import SAMPLES
from app.learn.labs.scores.lab import SCORES
from app.learn.labs.shift.lab import SHIFT
from app.learn.labs.states.lab import STATES

_IN_ORDER = (SHIFT, RESPONSE, CASE_CONTROL, DECISIONS, LEARNERS, SAMPLES, STATES, SCORES)
LABS = {lab.id: lab for lab in _IN_ORDER}


def next_lab(lab: Lab) -> Lab | None:
    return dict(pairwise(LABS.values())).get(lab)
