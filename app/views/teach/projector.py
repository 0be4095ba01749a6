"""What the room sees: no names, no secrets, and no results until they are revealed."""

from flask import Blueprint, abort
from flask.typing import ResponseReturnValue

from app.classes.classroom import Enrollment, Role, instructor
from app.store import results
from app.views.activity_view import ActivityView
from app.views.http import polling
from app.views.http.context import db
from app.views.page_sequence import PageSequence
from app.views.render.teach.projector import ProjectorView
from app.views.teach.access import current_class, teach_url
from app.views.teach.controls import apply_posted_control, load_overview

blueprint = Blueprint("projector", __name__, url_prefix="/projector")


@blueprint.route("", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    classroom = apply_posted_control()
    overview = load_overview(classroom, only_page=classroom.showing)

    def view() -> ProjectorView:
        entries = results.entries(db(), classroom, classroom.showing) if classroom.results else []
        return ProjectorView(overview, classroom.showing, entries)

    return polling.serve("teach/projector.html", overview.version, view)


@blueprint.route("/<path:id>", methods=["GET", "POST"])
def board(id: str) -> ResponseReturnValue:
    """The instructor's own board, for demonstration."""
    classroom = current_class()
    if id not in classroom.pages:
        abort(404)
    enrollment = Enrollment(classroom, instructor(classroom, Role.DEMO))
    pages = PageSequence.of_class(enrollment, teach_url("projector.show"))
    view = ActivityView(
        pages.learner,
        pages.activity(id),
        pages,
        template="teach/demonstration.html",
        offers_link=False,
    )
    return view.serve()
