"""The bar above a student's page: the assignment's pages, its pacing, and their score."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from app.courses.assignment import Assignment, Member
from app.courses.grading.scoring import ScoreSummary
from app.courses.grading.views.score import Deadline, Feedback
from app.web.navigation import PageLink


@dataclass(frozen=True)
class ClassBar:
    template: ClassVar[str] = "courses/live/_bar.html"

    assignment: Assignment
    student: Member
    page: str
    links: Sequence[PageLink]
    deadline: Deadline
    score: ScoreSummary | None  # None if there is none, or if it may not be shown
    needs_entry: bool  # on the class list
    feedback: Feedback | None  # on this page's writing
    late_writing: str  # what a change to this page's writing would lose
    voted: str  # the student's vote in class, if this page asks for a short text
