"""A course, its students and its staff."""

from enum import StrEnum
from typing import NamedTuple

from app.courses.stored_words import INSTRUCTOR
from app.engine.edit import Refused
from app.i18n import _, thousands
from app.parsing.words import TYPE_A_NAME, TYPE_A_TITLE, read_words

MAX_STUDENTS, MAX_STAFF, MAX_ASSIGNMENTS = 1000, 50, 40
MAX_NAME, MAX_TITLE = 60, 80
ID_LENGTH = 12
SIGN_IN_SECONDS = 12 * 3600  # for which a launch from a platform, or a preview, signs a browser in


class NotEnrolled(Exception):
    """The student has been removed or signed out, or what they were in has been deleted."""


class Revocation(StrEnum):
    """Why a resume code or a staff key no longer works. The values are stored."""

    COURSE_DELETED = "class deleted"
    REMOVED = "removed"
    REPLACED = "replaced"
    WITHDRAWN = "withdrawn"  # a staff member's key


class ListRule(StrEnum):
    """Who may join a course that has a list. The values are stored."""

    ONLY_LISTED = "only listed"
    ANYONE = "anyone"


class Course(NamedTuple):
    id: str
    title: str
    code: str
    zone: str = ""  # empty until one is chosen
    joining: bool = True  # whether new students may join
    list_rule: str = ""  # a ListRule, if the course has a list of its students
    language: str = ""  # a tag, such as es. If it is empty, each browser decides
    live_lecture: str | None = None  # the id of the lecture that is going on

    def require_can_join(self, students: int) -> None:
        """Raise Refused unless one more student may join those who are there."""
        if not self.joining:
            raise Refused(_("Joining is closed. Ask your instructor, or use your resume code."))
        require_room(students)


def require_room(students: int) -> None:
    if students >= MAX_STUDENTS:
        limit = thousands(MAX_STUDENTS)
        raise Refused(_("This course is full. The limit is %(limit)s students.", limit=limit))


class Role(StrEnum):
    STUDENT = "student"
    PREVIEW = "preview"  # the staff, seeing what students see
    DEMO = "demo"  # the staff's own board, to which pacing does not apply


class Enrollment(NamedTuple):
    """`number` is the order of joining. It tells apart students who have the same name."""

    id: str
    number: int
    name: str
    role: str = Role.STUDENT
    person: str | None = None  # their account on a platform
    signed_keys: str = ""  # the ids that the platform gives them, with spaces between them
    claim: str = ""  # the id that they have claimed, while the claim waits for the staff
    merged_ids: str = ""  # of those who were merged into this one, with spaces between them


def staff_enrollment(course_id: str, role: Role) -> Enrollment:
    """It owns the staff's own work in that role."""
    return Enrollment(f"{course_id}-{role}", 0, INSTRUCTOR, role)


class ResumeCode(NamedTuple):
    """One that a browser holds."""

    text: str
    expires: float | None = None
    let_in_by: str = ""  # the assistant who approved it, until an instructor confirms that

    def has_expired(self, now: float) -> bool:
        return self.expires is not None and now >= self.expires

    @property
    def hides_scores(self) -> bool:
        """An assistant could approve a device of their own, and assistants see no scores."""
        return bool(self.let_in_by)


class Seat(NamedTuple):
    """An enrollment that a browser holds."""

    course: Course
    enrollment: Enrollment
    code: ResumeCode

    @property
    def is_preview(self) -> bool:
        return self.enrollment.role == Role.PREVIEW


class StaffRole(StrEnum):
    """Each may do all that those before it may. The values are stored."""

    ASSISTANT = "assistant"
    CO_TEACHER = "co-teacher"
    OWNER = "owner"

    @property
    def label(self) -> str:
        return (_("Assistant"), _("Co-teacher"), _("Owner"))[list(StaffRole).index(self)]


class StaffMember(NamedTuple):
    id: str
    name: str
    role: str
    person: str | None = None  # see the table `staff`

    def may_act_as(self, role: StaffRole) -> bool:
        order = list(StaffRole)
        return order.index(StaffRole(self.role)) >= order.index(role)


class StaffAccess(NamedTuple):
    """What a key opens."""

    course: Course
    member: StaffMember
    key: str
    expires: float | None


def read_name(text: str) -> str:
    return read_words(text, MAX_NAME, TYPE_A_NAME)


def read_title(text: str) -> str:
    return read_words(text, MAX_TITLE, TYPE_A_TITLE)
