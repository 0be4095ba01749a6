"""A class, its members, and what its pacing allows."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from app.courses.grading.policy import DEFAULT_POLICY, GradingPolicy
from app.courses.plans.plan import Plan
from app.engine.edit import Refused
from app.engine.pacing import SELF_PACED, Pacing
from app.learn.practice.rules import page_of
from app.learn.teachable import AnyTeachable
from app.parsing.words import read_words

MAX_STUDENTS = 1000


class NotEnrolled(Exception):
    """The student has been removed or signed out, or the class has been deleted."""


class Revocation(StrEnum):
    """Why a resume code or an instructor key no longer works. The values are stored."""

    CLASS_DELETED = "class deleted"
    REMOVED = "removed"
    REPLACED = "replaced"
    WITHDRAWN = "withdrawn"  # an assistants' link


class ListRule(StrEnum):
    """Who may join a class that has a list. The values are stored."""

    ONLY_LISTED = "only listed"
    ANYONE = "anyone"


@dataclass(frozen=True)
class Assignment:
    id: str
    title: str
    code: str
    plan: Plan
    showing: str  # the page on the projector
    pace: str = ""  # the page that everyone is held to, if any
    paused: bool = False
    solutions: bool = True  # whether students may open solutions
    joining: bool = True  # whether new students may join
    results: bool = False  # whether the projector shows the class's answers
    question: str = ""  # the one of that page whose answers are shown, or that is put to the room
    stage: str = ""  # of the vote or the survey, while the room is being asked
    since: float = 0  # when students were last moved, paused or let go on
    policy: GradingPolicy = DEFAULT_POLICY
    list_rule: str = ""  # a ListRule, if the class has a list of its students

    @property
    def pages(self) -> Mapping[str, str]:
        """Each page's short name, in order."""
        return self.plan.names

    @property
    def pages_ever(self) -> Mapping[str, str]:
        """The pages, with those that have been dropped."""
        return self.plan.names_ever

    def activity(self, id: str, learner: str = "") -> AnyTeachable:
        return self.plan.activity(id, learner)

    def is_open(self, page: str) -> bool:
        """Whether students can see the page. During a vote, they see only the question."""
        return page in self.pages and self.pace in ("", page) and not self.stage

    def why_closed(self, page: str) -> str:
        """Why students are not meant to work on the page now. Empty if they are."""
        if page not in self.pages:
            return "Your instructor has withdrawn this page."
        if self.pace not in ("", page):
            return "Your instructor has moved the class to another page."
        return "The class is paused." if self.paused else ""

    def seconds_open(self, page: str, now: float) -> float:
        """For how long students have been free to work on the page."""
        return 0 if self.stage or self.why_closed(page) else now - self.since

    def with_plan(self, plan: Plan) -> "Assignment":
        if self.pace and self.pace not in plan.names:
            name = self.pages[self.pace]
            raise Refused(f"The class is held to {name}, so that page must stay. Move it on first.")
        if self.showing in plan.names:
            return replace(self, plan=plan)
        if self.stage:
            raise Refused(f"The room is answering {self.pages[self.showing]}. End that first.")
        return replace(self, plan=plan, showing=plan.pages[0].id, results=False, question="")

    def require_can_join(self, students: int) -> None:
        """Raise Refused unless one more student may join those who are there."""
        if not self.joining:
            raise Refused("Joining is closed. Ask your instructor, or use your resume code.")
        require_room(students)


def require_room(students: int) -> None:
    if students >= MAX_STUDENTS:
        raise Refused(f"This class is full. The limit is {MAX_STUDENTS:,} students.")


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
    extension: float | None = None  # the student's own due time
    score_version: int = 0  # it rises whenever something of their own may change their score
    # The ids of those who were merged into this member, with spaces between them.
    merged_ids: str = ""
    worked_in_pause: bool = False  # in the one that is still going on


def instructor(assignment: Assignment, role: Role) -> Member:
    """The member who owns the instructor's own work in that role."""
    return Member(f"{assignment.id}-{role}", 0, "Instructor", role)


class Participation(NamedTuple):
    assignment: Assignment
    member: Member

    @property
    def is_waiting_for_homework(self) -> bool:
        """Before homework opens, a student sees only a page to which the class is held."""
        assignment, member = self
        is_early = assignment.policy.is_waiting_to_open(time.time())
        return is_early and member.role == Role.STUDENT and not assignment.pace

    def can_see(self, page: str) -> bool:
        return self.assignment.is_open(page) and not self.is_waiting_for_homework

    def pacing(self, activity_id: str) -> Pacing:
        if self.member.role == Role.DEMO:
            return SELF_PACED
        assignment = self.assignment
        hidden = "The homework has not opened yet." if self.is_waiting_for_homework else ""
        if assignment.stage:
            hidden = "Your instructor is asking the room."
        closed = assignment.why_closed(page_of(activity_id))
        return Pacing(closed, assignment.solutions, hidden, self.member.worked_in_pause)

    @property
    def is_paused(self) -> bool:
        return self.assignment.paused and self.member.role != Role.DEMO

    def after_working(self) -> "Participation":
        """Whoever works during a pause is shown no verdict, tick or score until it ends."""
        return self._replace(member=self.member._replace(worked_in_pause=self.is_paused))


MAX_NAME, MAX_TITLE = 60, 80


def read_name(text: str) -> str:
    return read_words(text, "name", MAX_NAME)


def read_title(text: str) -> str:
    return read_words(text, "title", MAX_TITLE)
