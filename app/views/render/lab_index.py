"""The list of labs."""

from collections.abc import Collection
from typing import NamedTuple

from app.labs import LABS


class LabCard(NamedTuple):
    id: str
    title: str
    blurb: str
    tasks: list[str]
    done: bool


def lab_cards(credited: Collection[str]) -> list[LabCard]:
    return [
        LabCard(
            id, lab.title, lab.blurb, [task.text for task in lab.snapshot().tasks], id in credited
        )
        for id, lab in LABS.items()
    ]
