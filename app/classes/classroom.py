"""A class, a seat in it, and what its pacing allows."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from app.classes import plan as syllabus
from app.engine.activity import Activity, Refused
from app.engine.workspace import Edit

MAX_STUDENTS = 1000
SWITCHES = ("paused", "solutions", "joining", "results")


class Closed(Exception):
    """The pacing does not allow this just now. The same edit may be sent again later."""


class Unseated(Exception):
    """The student has been removed or signed out, or the class deleted."""


@dataclass(frozen=True)
class Classroom:
    id: str
    title: str
    code: str
    pace: str = ""  # the page that everyone is held to, if any
    paused: bool = False
    solutions: bool = True
    joining: bool = True
    showing: str = "guide/1"  # the page on the projector
    results: bool = False  # whether the projector shows the answers to it
    since: float = 0  # when the pace or the pause last changed
    extras: syllabus.Extras = ()

    @property
    def pages(self) -> dict[str, str]:
        return syllabus.pages(self.extras)

    def activity(self, id: str, learner: str = "") -> Activity:
        return syllabus.activity(self.extras, id, learner)

    def is_open(self, page: str) -> bool:
        return page in self.pages and self.pace in ("", page)

    def seconds_open(self, page: str, now: float) -> float:
        """For how long students have been free to work on the page."""
        return now - self.since if self.pace in ("", page) and not self.paused else 0

    def neighbour(self, turn: int) -> str | None:
        """The page before (−1) or after (1) the one on the projector."""
        ids = list(self.pages)
        place = ids.index(self.showing) + turn
        return ids[place] if 0 <= place < len(ids) else None

    def set(self, field: str, value: str) -> "Classroom":
        """One of the instructor's controls, set to an absolute value."""
        if field in SWITCHES and value in ("on", "off"):
            return replace(self, **{field: value == "on"})  # type: ignore[arg-type]
        if field == "pace" and not value:
            return replace(self, pace="")
        if field == "pace" and value in self.pages:
            return replace(self.set("showing", value), pace=value)
        if field == "showing" and value in self.pages:
            # Turning the page must not give away the answers to the next one.
            return replace(self, showing=value, results=self.results and value == self.showing)
        raise Refused("That is not one of the class's controls.")

    def with_extras(self, extras: syllabus.Extras) -> "Classroom":
        changed = replace(self, extras=extras)
        if self.pace and self.pace not in changed.pages:
            raise Refused("The class is held to that page. Move it on first.")
        if self.showing not in changed.pages:
            return changed.set("showing", Classroom.showing)
        return changed

    def require_open(self, page: str) -> None:
        if not self.is_open(page):
            raise Closed("Your instructor has moved the class to another page.")

    def permit(self, activity: Activity, edit: Edit) -> None:
        """Raise Closed if the edit must wait, or Refused if it is not allowed."""
        self.require_open(activity.id)
        if self.paused:
            raise Closed("The class is paused.")
        if not self.solutions and edit.field in activity.spoilers and edit.value:
            raise Refused("Your instructor is withholding solutions for now.")


class Role(StrEnum):
    STUDENT = "student"
    PREVIEW = "preview"  # the instructor, seeing what students see
    DEMO = "demo"  # the instructor's own board, which pacing does not bind


class Member(NamedTuple):
    """`number` is the order of joining, and tells namesakes apart."""

    id: str
    number: int
    name: str
    role: str


class Seat(NamedTuple):
    room: Classroom
    member: Member
