"""What a student sees of their own class."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from app.classes.classroom import Classroom, Enrollment, Role
from app.views.render.navigation import PageLink


@dataclass(frozen=True)
class Membership:
    enrollment: Enrollment
    resume_code: str

    @property
    def is_preview(self) -> bool:
        return self.enrollment.member.role == Role.PREVIEW


@dataclass(frozen=True)
class ClassBar:
    """The class's pages and its pacing, above a student's page."""

    template: ClassVar[str] = "class/_bar.html"

    classroom: Classroom
    links: Sequence[PageLink]
