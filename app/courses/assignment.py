"""An assignment, its members, and what its dates and its pacing allow."""

import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from app.courses.course import ID_LENGTH, Course, Enrollment, Role, staff_enrollment
from app.courses.grading.policy import GradingPolicy
from app.courses.grading.times import MINUTE
from app.courses.plans.plan import Plan
from app.display.points import add_up
from app.engine.edit import Refused
from app.engine.pacing import SELF_PACED, Pacing
from app.i18n import Np_, _
from app.learn.practice.rules import page_of
from app.learn.teachable import AnyTeachable


class Kind(StrEnum):
    """The values are stored."""

    LECTURE = "lecture"
    HOMEWORK = "homework"
    CHECK = "check"
    PRACTICE = "practice"  # on one idea, for only the students to whom it was suggested

    @property
    def label(self) -> str:
        return str(_KIND_NAMES[self][0])

    @property
    def heading(self) -> str:
        return str(_KIND_NAMES[self][1])


_KIND_NAMES = {
    Kind.LECTURE: (Np_("kind of assignment", "lecture"), Np_("kind of assignment", "Lecture")),
    Kind.HOMEWORK: (Np_("kind of assignment", "homework"), Np_("kind of assignment", "Homework")),
    Kind.CHECK: (Np_("kind of assignment", "check"), Np_("kind of assignment", "Check")),
    Kind.PRACTICE: (Np_("kind of assignment", "practice"), Np_("kind of assignment", "Practice")),
}


class State(StrEnum):
    """The values are stored."""

    DRAFT = "draft"  # students cannot see it
    OPEN = "open"  # a lecture is going on, and any other kind follows its dates
    ENDED = "ended"  # a lecture can be reviewed, and a check shows its answers


def course_of(assignment_id: str) -> str:
    """An assignment's id begins with its course's, so no lock or cookie needs a query for that.

    The assignment that was made together with the course has only that beginning.
    """
    return assignment_id[:ID_LENGTH]


def ending_of(assignment_id: str) -> str:
    """What tells the assignment from the others of its course."""
    return assignment_id[ID_LENGTH:]


def member_id(enrollment_id: str, assignment_id: str) -> str:
    return enrollment_id + ending_of(assignment_id)


@dataclass(frozen=True)
class Assignment:
    id: str
    title: str
    kind: str
    state: str
    origin: str  # the id of its first version. A copy in the next term's course keeps it.
    plan: Plan
    policy: GradingPolicy
    showing: str  # the page on the projector
    course: Course
    pace: str = ""  # the page that everyone is held to, if any
    paused: bool = False
    solutions: bool = True  # whether students may open solutions
    results: bool = False  # whether the projector shows the class's answers
    question: str = ""  # the one of that page whose answers are shown, or that is put to the room
    stage: str = ""  # of the vote or the survey, while the room is being asked
    since: float = 0  # when students were last moved, paused or let go on
    last_extension: float | None = None  # of any student, in a check

    @property
    def has_fixed_plan(self) -> bool:
        return self.kind in (Kind.CHECK, Kind.PRACTICE)

    @property
    def possible(self) -> Fraction:
        """The points that it has while its policy is on."""
        return add_up(self.policy.scored_points(self.plan).values())

    @property
    def is_live(self) -> bool:
        return (self.kind, self.state) == (Kind.LECTURE, State.OPEN)

    def is_hidden(self, now: float) -> bool:
        """Before its opening time, students see only a page to which they are held.

        A lecture opens when it is started, so its date only informs.
        """
        is_early = self.kind != Kind.LECTURE and now < (self.policy.opens or 0) and not self.pace
        return is_early or self.state == State.DRAFT

    def is_closed_check(self, now: float, extension: float | None = None) -> bool:
        if self.kind != Kind.CHECK or now < (extension or 0) + MINUTE:
            return False
        return self.state == State.ENDED or bool(self.policy.days_late(now, None))

    def keeps_answers_secret(self, now: float) -> bool:
        """A classmate could pass them to a student who has an extension."""
        return self.kind == Kind.CHECK and not self.is_closed_check(now, self.last_extension)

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
            return _("Your instructor has withdrawn this page.")
        if self.pace not in ("", page):
            return _("Your instructor has moved everyone to another page.")
        return self.pause_notice if self.paused else ""

    @property
    def pause_notice(self) -> str:
        """Outside a lecture, a student may be working alone."""
        return _("The class is paused.") if self.is_live else _("Your instructor has paused this.")

    def charges_for_guesses(self, page: str) -> bool:
        """Such a page takes no choice during a pause, which would hide what the choice had cost."""
        policy = self.policy
        can_lose = policy.is_on and policy.solution_percent and policy.points.get(page)
        return bool(can_lose) and page in self.pages and self.plan.page(page).kind.guesses_cost

    def seconds_open(self, page: str, now: float) -> float:
        """For how long students have been free to work on the page."""
        return 0 if self.stage or self.why_closed(page) else now - self.since

    def with_plan(self, plan: Plan) -> "Assignment":
        if self.has_fixed_plan:
            raise Refused(_("The questions of a check or of suggested practice cannot be changed."))
        if self.pace and self.pace not in plan.names:
            name = self.pages[self.pace]
            raise Refused(
                _(
                    "The class is held to %(page)s, so that page must stay. Move it on first.",
                    page=name,
                )
            )
        if self.showing in plan.names:
            return replace(self, plan=plan)
        if self.stage:
            name = self.pages[self.showing]
            raise Refused(_("The room is answering %(page)s. End that first.", page=name))
        return replace(self, plan=plan, showing=plan.pages[0].id, results=False, question="")


def on_schedule(assignments: Iterable[Assignment]) -> list[Assignment]:
    """Practice that has been suggested is for only some students, and has no place or date."""
    return [each for each in assignments if each.kind != Kind.PRACTICE]


class Member(NamedTuple):
    """One enrollment in one assignment."""

    id: str
    enrollment_id: str
    number: int
    name: str
    role: str
    merged_ids: str = ""  # as in an Enrollment
    claim: str = ""  # the same
    is_identified: bool = False  # by a place on the list, or by an account on a platform
    has_worked: bool = False
    extension: float | None = None  # the student's own due time
    score_version: int = 0  # it rises whenever something of their own may change their score
    worked_in_pause: bool = False  # in the one that is still going on


def instructor(assignment: Assignment, role: Role) -> Member:
    """The member who owns the staff's own work in that role."""
    own = staff_enrollment(assignment.course.id, role)
    return Member(member_id(own.id, assignment.id), own.id, own.number, own.name, role)


def learner_ids(student: Enrollment, assignment_id: str) -> list[str]:
    """Theirs, and those under which pages that were open at a merge still send edits."""
    return [member_id(id, assignment_id) for id in (student.id, *student.merged_ids.split())]


class Participation(NamedTuple):
    assignment: Assignment
    member: Member

    @property
    def is_waiting(self) -> bool:
        """Whether the assignment has yet to open for this member. A preview never waits."""
        return self.member.role == Role.STUDENT and self.assignment.is_hidden(time.time())

    @property
    def is_asked(self) -> bool:
        """Whether the member is to answer a question that is put to the room."""
        return bool(self.assignment.stage) and not (
            self.assignment.state == State.DRAFT and self.is_waiting
        )

    def can_see(self, page: str) -> bool:
        return self.assignment.is_open(page) and not self.is_waiting

    def pacing(self, activity_id: str) -> Pacing:
        assignment, member = self
        if member.role == Role.DEMO:
            return SELF_PACED
        hidden = _("This has not opened yet.") if self.is_waiting else ""
        if assignment.stage:
            hidden = _("Your instructor is asking the room.")
        over = ""
        if assignment.is_closed_check(time.time(), member.extension):
            over = _("This check has closed, so it takes no more answers.")
        elif assignment.paused and assignment.charges_for_guesses(page_of(activity_id)):
            over = _("A wrong choice costs points here, so choose again when the pause is over.")
        return Pacing(
            assignment.why_closed(page_of(activity_id)),
            assignment.solutions,
            hidden,
            member.worked_in_pause,
            over,
            assignment.keeps_answers_secret(time.time()),
        )

    @property
    def is_paused(self) -> bool:
        return self.assignment.paused and self.member.role != Role.DEMO

    def after_working(self) -> "Participation":
        """Whoever works during a pause is shown no verdict, tick or score until it ends."""
        return self._replace(member=self.member._replace(worked_in_pause=self.is_paused))
