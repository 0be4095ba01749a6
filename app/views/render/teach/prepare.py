"""The page on which an instructor prepares a class."""

from dataclasses import dataclass
from typing import NamedTuple

from app.classes.classroom import Classroom
from app.classes.notes import NOTES, Note
from app.labs import LABS


class PageNote(NamedTuple):
    name: str
    title: str
    note: Note


class LabChoice(NamedTuple):
    id: str
    title: str
    is_assigned: bool


@dataclass(frozen=True)
class PrepareView:
    classroom: Classroom
    plan_error: str

    @property
    def notes(self) -> list[PageNote]:
        pages, activity = self.classroom.pages, self.classroom.activity
        return [PageNote(pages[id], activity(id).title, note) for id, note in NOTES.items()]

    @property
    def minutes(self) -> int:
        return sum(note.minutes for note in NOTES.values())

    @property
    def labs(self) -> list[LabChoice]:
        return [LabChoice(id, lab.title, id in self.classroom.pages) for id, lab in LABS.items()]
