"""A class, its members, and what its pacing allows."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from app.classes import plan
from app.engine.activity import AnyActivity
from app.engine.errors import Refused
from app.engine.pacing import SELF_PACED, Pacing

MAX_STUDENTS = 1000
_FIRST_STEP = "guide/1"
_NO_SUCH_CONTROL = "That is not one of the class's controls."


class NotEnrolled(Exception):
    """The student has been removed or signed out, or the class has been deleted."""


class Revocation(StrEnum):
    """Why a resume code or an instructor key no longer works. The values are stored."""

    CLASS_DELETED = "class deleted"
    REMOVED = "removed"
    REPLACED = "replaced"


@dataclass(frozen=True)
class Classroom:
    id: str
    title: str
    code: str
    pace: str = ""  # the page that everyone is held to, if any
    paused: bool = False
    solutions: bool = True  # whether students may open solutions
    joining: bool = True  # whether new students may join
    showing: str = _FIRST_STEP  # the page on the projector
    results: bool = False  # whether the projector shows the class's answers
    since: float = 0  # when the pace or the pause last changed
    assigned: plan.AssignedPages = ()

    @property
    def pages(self) -> Mapping[str, str]:
        return plan.page_names(self.assigned)

    @property
    def pages_ever(self) -> Mapping[str, str]:
        """The pages, with those that have been withdrawn."""
        return plan.page_names(self.assigned, withdrawn_too=True)

    def activity(self, id: str, learner: str = "") -> AnyActivity:
        return plan.activity(self.assigned, id, learner)

    def is_open(self, page: str) -> bool:
        return page in self.pages and self.pace in ("", page)

    def why_closed(self, page: str) -> str:
        """Why work on the page is not judged now. Empty if it is."""
        if page not in self.pages:
            return "Your instructor has withdrawn this page."
        if not self.is_open(page):
            return "Your instructor has moved the class to another page."
        return "The class is paused." if self.paused else ""

    def seconds_open(self, page: str, now: float) -> float:
        """For how long students have been free to work on the page."""
        return 0 if self.why_closed(page) else now - self.since

    def with_control(self, name: str, value: str, now: float) -> "Classroom":
        """The class with one of the instructor's controls set to an absolute value."""
        if name not in _CONTROLS:
            raise Refused(_NO_SUCH_CONTROL)
        changed = _CONTROLS[name](self, value)
        if (changed.pace, changed.paused) != (self.pace, self.paused):
            return replace(changed, since=now)
        return changed

    def with_assigned(self, assigned: plan.AssignedPages) -> "Classroom":
        changed = replace(self, assigned=assigned)
        if self.pace and self.pace not in changed.pages:
            raise Refused("The class is held to that page. Move it on first.")
        return changed if self.showing in changed.pages else _show(changed, _FIRST_STEP)

    def require_can_join(self, students: int) -> None:
        """Raise Refused unless one more student may join those who are there."""
        if not self.joining:
            raise Refused("Joining is closed. Ask your instructor, or use your resume code.")
        if students >= MAX_STUDENTS:
            raise Refused(f"This class is full. The limit is {MAX_STUDENTS:,} students.")


def _is_on(value: str) -> bool:
    if value not in ("on", "off"):
        raise Refused(_NO_SUCH_CONTROL)
    return value == "on"


def _show(classroom: Classroom, page: str) -> Classroom:
    if page not in classroom.pages:
        raise Refused(_NO_SUCH_CONTROL)
    # Results are hidden again on a new page, so that its answers are not given away.
    return replace(classroom, showing=page, results=classroom.results and page == classroom.showing)


def _hold(classroom: Classroom, page: str) -> Classroom:
    return replace(_show(classroom, page) if page else classroom, pace=page)


_CONTROLS: Mapping[str, Callable[[Classroom, str], Classroom]] = {
    "pace": _hold,
    "showing": _show,
    "paused": lambda classroom, value: replace(classroom, paused=_is_on(value)),
    "solutions": lambda classroom, value: replace(classroom, solutions=_is_on(value)),
    "joining": lambda classroom, value: replace(classroom, joining=_is_on(value)),
    "results": lambda classroom, value: replace(classroom, results=_is_on(value)),
}


class Role(StrEnum):
    STUDENT = "student"
    PREVIEW = "preview"  # the instructor, seeing what students see
    DEMO = "demo"  # the instructor's own board, to which pacing does not apply


class Member(NamedTuple):
    """`number` is the order of joining. It tells apart students who have the same name."""

    id: str
    number: int
    name: str
    role: str


def instructor(classroom: Classroom, role: Role) -> Member:
    """The member who owns the instructor's own work in that role."""
    return Member(f"{classroom.id}-{role}", 0, "Instructor", role)


class Enrollment(NamedTuple):
    classroom: Classroom
    member: Member

    def pacing(self, page: str) -> Pacing:
        if self.member.role == Role.DEMO:
            return SELF_PACED
        return Pacing(self.classroom.why_closed(page), self.classroom.solutions)
