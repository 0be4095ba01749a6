"""The live dashboard."""

import time

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from app.classes.roster import RosterFilter
from app.store import results, votes
from app.views.http import polling
from app.views.http.context import db
from app.views.render.teach.dashboard import DashboardView
from app.views.teach.access import for_assistants_too
from app.views.teach.controls import apply_posted_control, load_overview

blueprint = Blueprint("dashboard", __name__)


@blueprint.route("", methods=["GET", "POST"])
@for_assistants_too
def show() -> ResponseReturnValue:
    classroom = apply_posted_control()
    wanted = request.args.get("page", "")
    page = wanted if wanted in classroom.pages else classroom.showing
    overview, roster = load_overview(classroom), RosterFilter.read(request.values)
    ballots = votes.of_students(db(), classroom, page)
    return polling.serve(
        "teach/dashboard.html",
        (
            page,
            overview.version,
            roster,
            ballots,
            classroom.assignment.is_waiting_to_open(time.time()),
        ),
        lambda: DashboardView(
            overview, page, results.entries(db(), classroom, page), ballots, roster
        ),
    )
