"""The live dashboard."""

import time

from flask import Blueprint, abort, current_app, redirect, request
from flask.typing import ResponseReturnValue

from app.courses.classroom import Classroom
from app.courses.live.overview import Overview
from app.courses.live.queries import controls, votes
from app.courses.live.queries.overview import LiveClass, LiveClasses
from app.courses.live.search import RosterFilter
from app.courses.live.views.dashboard import DashboardView
from app.courses.routes.access import current_class, for_assistants_too
from app.engine.edit import Refused
from app.web import polling
from app.web.context import db, is_htmx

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
    return polling.serve(
        "courses/live/dashboard.html", (page, overview.version, roster, is_waiting), view
    )


def apply_posted_control() -> Classroom:
    """Apply the control that was pressed, if any, and give the class as it then is.

    A control posts `set=<name>=<value>`. Without scripts, the reply is a redirect to the page.
    """
    if request.method != "POST":
        return current_class()
    try:
        changed = controls.apply(db(), current_class().id, request.form.get("set", ""))
    except Refused as refusal:
        abort(400, str(refusal))
    if not is_htmx():
        abort(redirect(request.url, 303))
    return changed


def load_overview(classroom: Classroom) -> tuple[Overview, LiveClass]:
    """The second gives the answers of the same students."""
    now = time.time()
    live = live_classes().of(classroom.id, now)
    return live.overview(classroom, now), live


def live_classes() -> LiveClasses:
    classes: LiveClasses = current_app.extensions["live"]
    return classes
