"""Load the bar above a student's page."""

import time
from collections.abc import Sequence

from app.courses.assignment import Participation
from app.courses.course import Role
from app.courses.grading.queries import marks, summaries, writings
from app.courses.grading.views.score import Deadline, Feedback
from app.courses.live.views.bar import ClassBar
from app.courses.routes.signed_in import current_seat
from app.learn.practice.rules import page_of
from app.web import polling
from app.web.context import db
from app.web.navigation import PageLink


def bar_stamp(participation: Participation) -> str:
    """It changes whenever the bar would, and needs no query."""
    (assignment, member), now = participation, time.time()
    pacing = (assignment.pace, assignment.paused, assignment.solutions, assignment.plan)
    times = (
        assignment.policy.days_late(now, member.extension),
        assignment.is_closed_check(now, member.extension),
        assignment.keeps_answers_secret(now),
    )
    standing = (
        member.score_version,
        member.worked_in_pause,
        needs_entry(participation),
        member.claim,
    )
    shown = (assignment.title, assignment.state, current_seat().code.hides_scores)
    return polling.stamp_of((pacing, assignment.policy, times, standing, shown))


def load_bar(participation: Participation, activity_id: str, links: Sequence[PageLink]) -> ClassBar:
    (assignment, member), page = participation, page_of(activity_id)
    plan, policy, deadline = (
        assignment.plan,
        assignment.policy,
        Deadline(participation, time.time()),
    )
    score = summaries.of_member(db(), participation) if policy.is_on else None
    scored, finished = (
        (policy.scored_points(plan), score.finished_pages.split()) if score else ({}, [])
    )
    # A page with points is done when its score wants nothing more, as practice wants mastery.
    links = [it._replace(credited=it.id in finished) if it.id in scored else it for it in links]
    if member.worked_in_pause:
        links = [it._replace(credited=False) for it in links]
    return ClassBar(
        assignment,
        member,
        page,
        links,
        deadline,
        None if member.worked_in_pause or current_seat().code.hides_scores else score,
        needs_entry(participation),
        _feedback(participation, page),
        deadline.late_writing_warning if page in scored and plan.page(page).written_parts else "",
        _text_vote(participation, page),
    )


def needs_entry(participation: Participation) -> bool:
    """A student who came from a platform gets their score there, and is not asked."""
    assignment, member = participation
    return (
        bool(assignment.course.list_rule)
        and member.role == Role.STUDENT
        and not member.is_identified
    )


def _text_vote(participation: Participation, page: str) -> str:
    assignment, member = participation
    if page not in assignment.plan.own_questions or not assignment.plan.page(page).written_parts:
        return ""
    writing = writings.of_students(db(), assignment, page, [member]).get(member.id)
    return writing.voted if writing else ""


def _feedback(participation: Participation, page: str) -> Feedback | None:
    assignment, member = participation
    if member.worked_in_pause or not assignment.plan.page(page).written_parts:
        return None
    mark = marks.of_student(db(), assignment.id, page, member.id)
    level = assignment.policy.level(page, mark.value)
    return Feedback(level, mark.comment) if level or mark.comment else None
