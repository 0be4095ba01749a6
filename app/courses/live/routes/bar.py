"""The bar above a student's page in a class: its pages, its pacing and their homework."""

import time
from collections.abc import Sequence

from app.courses.classroom import Enrollment, Role
from app.courses.grading.queries import marks, scores, writings
from app.courses.grading.views.score import Feedback, ScoreView
from app.courses.lti.queries import launches
from app.courses.plans.page import EarnedBy
from app.courses.roster.queries import places
from app.courses.views.membership import ClassBar
from app.learn.practice.rules import page_of
from app.web import polling
from app.web.context import db
from app.web.navigation import PageLink


def bar_stamp(enrollment: Enrollment) -> str:
    """It changes whenever the bar would, and needs no query."""
    classroom, member = enrollment
    pacing = (classroom.pace, classroom.paused, classroom.solutions, classroom.plan)
    days_late = classroom.assignment.days_late(time.time(), member.extension)
    homework = (classroom.assignment, classroom.list_rule, member.score_version, days_late)
    return polling.stamp_of((pacing, homework, member.worked_in_pause))


def load_score(enrollment: Enrollment) -> ScoreView:
    classroom, member = enrollment
    return ScoreView(enrollment, scores.record_to_show(db(), classroom, member), time.time())


def load_bar(enrollment: Enrollment, activity_id: str, links: Sequence[PageLink]) -> ClassBar:
    classroom, page = enrollment.classroom, page_of(activity_id)
    homework = load_score(enrollment) if classroom.assignment.is_on else None
    scored = {each.page.id: each for each in homework.score.pages} if homework else {}
    # A page with points is done when its score wants nothing more, as practice wants mastery.
    links = [
        it._replace(credited=not scored[it.id].left) if it.id in scored else it for it in links
    ]
    if enrollment.member.worked_in_pause:
        links = [it._replace(credited=False) for it in links]
    is_written = page in scored and scored[page].earned_by is EarnedBy.MARK
    return ClassBar(
        classroom,
        links,
        homework,
        needs_place(enrollment),
        _feedback(enrollment, page),
        homework.late_writing_warning if homework and is_written else "",
        _text_vote(enrollment, page),
    )


def needs_place(enrollment: Enrollment) -> bool:
    """A student who came from a platform gets their score there, and is not asked."""
    classroom, member = enrollment
    if not classroom.list_rule or member.role != Role.STUDENT:
        return False
    return not places.of_student(db(), member.id) and not launches.came_by_launch(db(), member.id)


def _text_vote(enrollment: Enrollment, page: str) -> str:
    classroom, member = enrollment
    if page not in classroom.plan.own_questions or not classroom.plan.page(page).written_parts:
        return ""
    writing = writings.of_students(db(), classroom, page, [member]).get(member.id)
    return writing.voted if writing else ""


def _feedback(enrollment: Enrollment, page: str) -> Feedback | None:
    classroom, member = enrollment
    if not classroom.plan.page(page).written_parts:
        return None
    mark = marks.of_student(db(), classroom.id, page, member.id)
    level = classroom.assignment.level(page, mark.value)
    return Feedback(level, mark.comment) if level or mark.comment else None
