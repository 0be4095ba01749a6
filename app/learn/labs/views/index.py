"""The labs as a path: the second lesson's argument, with the labs that test each part of it."""

from collections.abc import Mapping
from typing import NamedTuple

from app.i18n import N_, cache_per_language
from app.learn.labs import LABS
from app.learn.labs.common.lab import Lab
from app.learn.labs.common.views import Picture
from app.learn.labs.views import lab_view
from app.web.jobs import Jobs


class LabCard(NamedTuple):
    number: int
    id: str
    title: str
    blurb: str
    picture: Picture
    started: bool
    done: bool


class Stage(NamedTuple):
    title: str
    claim: str
    cards: list[LabCard]


# Each stage starts at the lab with this id, and runs to the next stage. A new lab joins the last.
_STAGES = {
    "labs/shift": (
        N_("Something must stay the same"),
        N_("Data from one place helps in another only if the two share something."),
    ),
    "labs/decisions": (
        N_("Some decisions survive a shift"),
        N_("A rule with a budget needs only the right order. A rule with costs needs more."),
    ),
    "labs/samples": (
        N_("Real records are messier"),
        N_("They are samples, and they often have more than two states, or scores."),
    ),
}


@cache_per_language(64)
def _cover(lab: Lab, jobs: Jobs) -> Picture:
    """The picture of a lab's last beat needs no fit, and does not depend on anyone's work."""
    return lab_view(lab.opened_at(lab.beats[-1]), jobs).picture


def lab_path(work: Mapping[str, bool], jobs: Jobs) -> list[Stage]:
    """`work` says whether each activity that was worked on is finished."""
    stages = []
    for number, (id, lab) in enumerate(LABS.items(), 1):
        if id in _STAGES:
            stages.append(Stage(*_STAGES[id], []))
        cover = _cover(lab, jobs)
        card = LabCard(
            number, id, lab.title, lab.description, cover, id in work, work.get(id, False)
        )
        stages[-1].cards.append(card)
    return stages
