"""What a student sees of their own class."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from app.courses.assignment import Assignment, Participation, Role
from app.courses.grading.views.score import Feedback, ScoreView
from app.web.navigation import PageLink


@dataclass(frozen=True)
class Membership:
    participation: Participation
    resume_code: str
    has_entry: bool = False  # on the class's list
    came_by_launch: bool = False

    @property
    def is_preview(self) -> bool:
        return self.participation.member.role == Role.PREVIEW


@dataclass(frozen=True)
class ClassBar:
    """The class's pages and its pacing, above a student's page."""

    template: ClassVar[str] = "courses/live/_bar.html"

    assignment: Assignment
    links: Sequence[PageLink]
    homework: ScoreView | None
    needs_entry: bool  # on the class's list
    feedback: Feedback | None  # on this page's writing
    late_writing: str  # what a change to this page's writing would lose
    voted: str  # the student's vote in class, if this page asks for a short text
