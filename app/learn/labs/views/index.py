"""The labs as a path: the second lesson's argument, with the labs that test each part of it."""

from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from app.display.figure import Figure
from app.learn.labs import LABS
from app.learn.labs.views import LAB_VIEWS


class LabCard(NamedTuple):
    number: int
    id: str
    title: str
    blurb: str
    picture: Figure
    done: bool


class Stage(NamedTuple):
    title: str
    claim: str
    cards: list[LabCard]


# Each stage starts at the lab with this id, and runs to the next stage. A new lab joins the last.
_STAGES = {
    "labs/shift": (
        "Something must stay the same",
        "Data from one place helps in another only if the two share something.",
    ),
    "labs/decisions": (
        "Some decisions survive a shift",
        "A rule with a budget needs only the right order. A rule with costs needs more.",
    ),
    "labs/samples": (
        "Real records are messier",
        "They are samples, and they often have more than two states.",
    ),
}


@cache
def cover(id: str) -> Figure:
    return LAB_VIEWS[id].cover()


def lab_path(credited: Collection[str]) -> list[Stage]:
    stages = []
    for number, (id, lab) in enumerate(LABS.items(), 1):
        if id in _STAGES:
            stages.append(Stage(*_STAGES[id], []))
        stages[-1].cards.append(
            LabCard(number, id, lab.title, lab.blurb, cover(id), id in credited)
        )
    return stages
