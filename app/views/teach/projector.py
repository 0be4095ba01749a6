"""What the room sees: no names, no secrets, and no results until they are revealed."""

from flask import Blueprint, abort, redirect, request
from flask.typing import ResponseReturnValue

from app.classes.classroom import Classroom, Enrollment, Role, instructor
from app.classes.plans.pages import PRACTICE, page_of
from app.classes.votes import current_survey, current_vote
from app.store import results, surveys, votes
from app.store.live import LiveClass
from app.views import practice_problems
from app.views.activity_view import ActivityView
from app.views.http import polling
from app.views.http.context import db, jobs
from app.views.page_sequence import PageSequence
from app.views.render.teach.projector import ProjectorView, RoomData
from app.views.teach.access import current_class, for_assistants_too, teach_url
from app.views.teach.controls import apply_posted_control, load_overview

blueprint = Blueprint("projector", __name__, url_prefix="/projector")


@blueprint.route("", methods=["GET", "POST"])
@for_assistants_too
def show() -> ResponseReturnValue:
    classroom = apply_posted_control()
    overview, live = load_overview(classroom)
    survey = current_survey(classroom)
    replies = surveys.replies(db(), classroom.id, survey) if survey else None
    return polling.serve(
        "teach/projector.html",
        (overview.version, replies, jobs().finished),
        lambda: ProjectorView(
            overview, RoomData(replies=replies) if replies else _results(classroom, live), jobs()
        ),
    )


def _results(classroom: Classroom, live: LiveClass) -> RoomData:
    page = classroom.showing
    if current_vote(classroom):
        return RoomData(ballots=votes.of_students(db(), classroom, page))
    if not classroom.results:
        return RoomData()
    texts = results.texts(db(), classroom, page) if page in classroom.plan.own_questions else {}
    return RoomData(live.answers(classroom, page), list(texts.values()))


@blueprint.post("/start-again")
def start_again() -> ResponseReturnValue:
    """A second press finds the vote at its first stage, and so deletes nothing."""
    votes.start_again(db(), current_class().id, request.form.get("vote", ""))
    return redirect(teach_url("projector.show"), 303)


@blueprint.route("/<path:id>", methods=["GET", "POST"])
@for_assistants_too
def board(id: str) -> ResponseReturnValue:
    """The staff's own board, for demonstration."""
    classroom = current_class()
    if page_of(id) not in classroom.pages:
        abort(404)
    enrollment = Enrollment(classroom, instructor(classroom, Role.DEMO))
    pages = PageSequence.of_class(enrollment, teach_url("projector.show"))
    if id == PRACTICE:
        problem = practice_problems.asked_for(pages.learner)
        return redirect(teach_url("projector.board", id=problem.id), 303)
    view = ActivityView(
        pages.learner,
        pages.activity(id),
        pages,
        template="teach/demonstration.html",
        offers_link=False,
    )
    return view.serve()
