"""The live dashboard, and the written conclusions."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from app.store import members, results
from app.views.http import polling
from app.views.http.context import db
from app.views.render.teach.conclusions import ConclusionsView
from app.views.render.teach.dashboard import DashboardView
from app.views.teach.access import current_class
from app.views.teach.controls import apply_posted_control, load_overview
from app.workshop.guide import CONCLUSION

blueprint = Blueprint("dashboard", __name__)


@blueprint.route("", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    classroom = apply_posted_control()
    wanted = request.args.get("page", "")
    page = wanted if wanted in classroom.pages else classroom.showing
    overview = load_overview(classroom)
    return polling.serve(
        "teach/dashboard.html",
        (page, overview.version),
        lambda: DashboardView(overview, page, results.entries(db(), classroom, page)),
    )


@blueprint.get("/conclusions")
def conclusions() -> ResponseReturnValue:
    classroom = current_class()
    view = ConclusionsView(
        members.students(db(), classroom.id), results.texts(db(), classroom, CONCLUSION.id)
    )
    return polling.serve("teach/conclusions.html", (view.size, view.written), lambda: view)
