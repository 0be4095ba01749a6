"""What a browser would give up by signing out, and the way back to each part of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from app.courses.assignment import Assignment
from app.courses.views.membership import Membership
from app.digests import fingerprint


class HeldClass(NamedTuple):
    assignment: Assignment
    key: str
    is_instructor: bool
    opens_from_course: bool


@dataclass(frozen=True)
class SignOutPage:
    seat: Membership | None  # a student's. A preview needs no way back.
    classes: Sequence[HeldClass]
    owners: Sequence[str]  # the marks of the unsent edits that could no longer be sent

    @property
    def needs_saving(self) -> bool:
        """Whether a code or a link on this page may be the only way back."""
        needs_code = self.seat is not None and not self.seat.came_by_launch
        return needs_code or not all(each.opens_from_course for each in self.classes)

    @property
    def id(self) -> str:
        """It changes if another tab gains a seat or a class, which this page has not shown."""
        code = self.seat and (self.seat.resume_code, self.seat.came_by_launch)
        return fingerprint(repr((code, [(it.key, it.opens_from_course) for it in self.classes])))
