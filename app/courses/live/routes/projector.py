"""What the room sees: no names, no secrets, and no results until they are revealed."""

from flask import Blueprint, abort, redirect, request
from flask.typing import ResponseReturnValue

from app.courses.assignment import Assignment, Participation, instructor
from app.courses.course import Role
from app.courses.live.queries import surveys, votes
from app.courses.live.queries.overview import LiveClass
from app.courses.live.routes.dashboard import apply_posted_control, load_overview
from app.courses.live.routes.pages import ClassPages
from app.courses.live.views.projector import ProjectorView, RoomData
from app.courses.live.votes import current_survey, current_vote
from app.courses.reports import queries as results
from app.courses.routes.access import (
    current_assignment,
    for_assistants_too,
    speak_to_the_room,
    teach_url,
)
from app.learn.practice.routes import asked_for
from app.learn.practice.rules import PRACTICE, page_of
from app.web import polling
from app.web.activity.routes import ActivityView
from app.web.context import db, jobs

blueprint = Blueprint("projector", __name__, url_prefix="/projector")
blueprint.before_request(speak_to_the_room)


@blueprint.route("", methods=["GET", "POST"])
@for_assistants_too
def show() -> ResponseReturnValue:
    assignment = apply_posted_control()
    overview, live = load_overview(assignment)
    survey = current_survey(assignment)
    replies = surveys.replies(db(), assignment.id, survey) if survey else None
    return polling.serve(
        "courses/live/projector.html",
        (overview.version, replies, jobs().finished),
        lambda: ProjectorView(
            overview, RoomData(replies=replies) if replies else _results(assignment, live), jobs()
        ),
    )


def _results(assignment: Assignment, live: LiveClass) -> RoomData:
    page = assignment.showing
    if current_vote(assignment):
        return RoomData(ballots=votes.of_students(db(), assignment, page))
    if not assignment.results:
        return RoomData()
    texts = results.texts(db(), assignment, page) if page in assignment.plan.own_questions else {}
    return RoomData(live.answers(assignment, page), list(texts.values()))


@blueprint.post("/start-again")
def start_again() -> ResponseReturnValue:
    """A second press finds the vote at its first stage, and so deletes nothing."""
    votes.start_again(db(), current_assignment().id, request.form.get("vote", ""))
    return redirect(teach_url("projector.show"), 303)


@blueprint.route("/<path:id>", methods=["GET", "POST"])
@for_assistants_too
def board(id: str) -> ResponseReturnValue:
    """The staff's own board, for demonstration."""
    assignment = current_assignment()
    if page_of(id) not in assignment.pages:
        abort(404)
    participation = Participation(assignment, instructor(assignment, Role.DEMO))
    pages = ClassPages.of(participation, teach_url("projector.show"))
    if id == PRACTICE:
        problem = asked_for(pages.learner)
        return redirect(teach_url("projector.board", id=problem.id), 303)
    view = ActivityView(
        pages.learner,
        pages.activity(id),
        pages,
        template="courses/live/demonstration.html",
        offers_link=False,
    )
    return view.serve()
