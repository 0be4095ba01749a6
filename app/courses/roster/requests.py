"""A student who has lost their resume code asks, from their own device, to be let back in."""

from collections.abc import Sequence
from typing import NamedTuple

from app.courses.course import Enrollment
from app.courses.roster.names import Name

MAX_WAITING = 200  # in a course
WAIT_SECONDS = 3 * 24 * 3600


def request_code(hash: str) -> str:
    """It is on the student's screen and on the staff's, so that the right device is let in.

    It has only digits, because letters can spell a rude word.
    """
    digits = f"{int(hash, 16) % 10**6:06}"
    return f"{digits[:3]}-{digits[3:]}"


class ResumeRequest(NamedTuple):
    hash: str
    name: str

    @property
    def code(self) -> str:
        return request_code(self.hash)

    def likely_student(self, students: Sequence[Enrollment]) -> Enrollment | None:
        name = Name(self.name)
        found = [each for each in students if name.is_same_as(Name(each.name))]
        return found[0] if len(found) == 1 else None


class Unconfirmed(NamedTuple):
    """A device that an assistant has let in. It shows no scores until an instructor confirms it."""

    hash: str
    assistant: str
    student: str

    @property
    def code(self) -> str:
        return request_code(self.hash)
