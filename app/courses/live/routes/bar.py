"""The bar above a student's page in a class: its pages, its pacing and their homework."""

import time
from collections.abc import Sequence

from app.courses.assignment import Participation, Role
from app.courses.grading.queries import marks, scores, writings
from app.courses.grading.views.score import Feedback, ScoreView
from app.courses.lti.queries import launches
from app.courses.plans.page import EarnedBy
from app.courses.roster.queries import entries
from app.courses.views.membership import ClassBar
from app.learn.practice.rules import page_of
from app.web import polling
from app.web.context import db
from app.web.navigation import PageLink


def bar_stamp(participation: Participation) -> str:
    """It changes whenever the bar would, and needs no query."""
    assignment, member = participation
    pacing = (assignment.pace, assignment.paused, assignment.solutions, assignment.plan)
    days_late = assignment.policy.days_late(time.time(), member.extension)
    homework = (assignment.policy, assignment.list_rule, member.score_version, days_late)
    return polling.stamp_of((pacing, homework, member.worked_in_pause))


def load_score(participation: Participation) -> ScoreView:
    assignment, member = participation
    return ScoreView(participation, scores.record_to_show(db(), assignment, member), time.time())


def load_bar(participation: Participation, activity_id: str, links: Sequence[PageLink]) -> ClassBar:
    assignment, page = participation.assignment, page_of(activity_id)
    homework = load_score(participation) if assignment.policy.is_on else None
    scored = {each.page.id: each for each in homework.score.pages} if homework else {}
    # A page with points is done when its score wants nothing more, as practice wants mastery.
    links = [
        it._replace(credited=not scored[it.id].left) if it.id in scored else it for it in links
    ]
    if participation.member.worked_in_pause:
        links = [it._replace(credited=False) for it in links]
    is_written = page in scored and scored[page].earned_by is EarnedBy.MARK
    return ClassBar(
        assignment,
        links,
        homework,
        needs_entry(participation),
        _feedback(participation, page),
        homework.late_writing_warning if homework and is_written else "",
        _text_vote(participation, page),
    )


def needs_entry(participation: Participation) -> bool:
    """A student who came from a platform gets their score there, and is not asked."""
    assignment, member = participation
    if not assignment.list_rule or member.role != Role.STUDENT:
        return False
    return not entries.of_student(db(), member.id) and not launches.came_by_launch(db(), member.id)


def _text_vote(participation: Participation, page: str) -> str:
    assignment, member = participation
    if page not in assignment.plan.own_questions or not assignment.plan.page(page).written_parts:
        return ""
    writing = writings.of_students(db(), assignment, page, [member]).get(member.id)
    return writing.voted if writing else ""


def _feedback(participation: Participation, page: str) -> Feedback | None:
    assignment, member = participation
    if not assignment.plan.page(page).written_parts:
        return None
    mark = marks.of_student(db(), assignment.id, page, member.id)
    level = assignment.policy.level(page, mark.value)
    return Feedback(level, mark.comment) if level or mark.comment else None
