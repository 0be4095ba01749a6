"""What the room sees: no names, no secrets, and no results until they are revealed."""

from flask import Blueprint, abort, redirect, request
from flask.typing import ResponseReturnValue

from app.classes.classroom import Enrollment, Role, instructor
from app.classes.plans.pages import PRACTICE, page_of
from app.classes.votes import current_survey, current_vote
from app.store import results, surveys, votes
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
    page, data = classroom.showing, RoomData()
    overview = load_overview(classroom, only_page=page)
    if current_vote(classroom):
        data = RoomData(ballots=votes.of_students(db(), classroom, page))
    elif survey := current_survey(classroom):
        data = RoomData(replies=surveys.replies(db(), classroom.id, survey))
    elif classroom.results:
        texts = results.texts(db(), classroom, page) if page in classroom.plan.own_questions else {}
        data = RoomData(results.entries(db(), classroom, page), list(texts.values()))
    return polling.serve(
        "teach/projector.html",
        (overview.version, data, jobs().finished),
        lambda: ProjectorView(overview, data, jobs()),
    )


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
