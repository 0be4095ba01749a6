"""What a browser would give up by signing out, and the way back to each part of it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from app.courses.course import Seat, StaffAccess
from app.digests import fingerprint


@dataclass(frozen=True)
class SignOutPage:
    seats: Sequence[Seat]  # students'. A preview needs no way back.
    staff: Sequence[StaffAccess]
    linked: Collection[str]  # the ids of the courses that a platform's link opens
    owners: Sequence[str]  # the marks of the unsent edits that could no longer be sent

    def can_launch(self, held: Seat | StaffAccess) -> bool:
        person = held.enrollment.person if isinstance(held, Seat) else held.member.person
        return bool(person) and held.course.id in self.linked

    @property
    def _ways_back(self) -> list[tuple[str, bool]]:
        codes = [(each.code.text, self.can_launch(each)) for each in self.seats]
        return codes + [(each.key, self.can_launch(each)) for each in self.staff]

    @property
    def needs_saving(self) -> bool:
        """Whether a code or a link on this page may be the only way back."""
        return not all(can_launch for _, can_launch in self._ways_back)

    @property
    def id(self) -> str:
        """It changes if another tab gains a seat or a course, which this page has not shown."""
        return fingerprint(repr(self._ways_back))
