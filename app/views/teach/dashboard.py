"""The live dashboard."""

import time

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from app.classes.roster import RosterFilter
from app.store import votes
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
    (overview, live), roster = load_overview(classroom), RosterFilter.read(request.values)

    def view() -> DashboardView:
        answers, ballots = live.answers(classroom, page), votes.of_students(db(), classroom, page)
        return DashboardView(overview, page, answers, ballots, roster)

    is_waiting = classroom.assignment.is_waiting_to_open(time.time())
    return polling.serve("teach/dashboard.html", (page, overview.version, roster, is_waiting), view)
