"""The live dashboard."""

import time

from flask import Blueprint, abort, current_app, redirect, request
from flask.typing import ResponseReturnValue

from app.courses.assignment import Assignment
from app.courses.course import StaffRole
from app.courses.live.controls import is_pacing
from app.courses.live.overview import Overview
from app.courses.live.queries import controls, votes
from app.courses.live.queries.overview import LiveClass, LiveClasses
from app.courses.live.search import RosterFilter
from app.courses.live.views.dashboard import DashboardView
from app.courses.roster.queries import requests
from app.courses.routes.access import current_assignment, for_assistants_too, require_role
from app.engine.edit import Refused
from app.web import polling
from app.web.context import db, is_htmx

blueprint = Blueprint("dashboard", __name__)


@blueprint.route("", methods=["GET", "POST"])
@for_assistants_too
def show() -> ResponseReturnValue:
    assignment = apply_posted_control()
    wanted = request.args.get("page", "")
    page = wanted if wanted in assignment.pages else assignment.showing
    (overview, live), roster = load_overview(assignment), RosterFilter.read(request.values)

    asking = len(requests.of_course(db(), assignment.course.id))

    def view() -> DashboardView:
        answers, ballots = live.answers(assignment, page), votes.of_students(db(), assignment, page)
        return DashboardView(overview, page, answers, ballots, roster, asking)

    is_waiting = assignment.is_hidden(time.time())
    return polling.serve(
        "courses/live/dashboard.html", (page, overview.version, roster, is_waiting, asking), view
    )


def apply_control(control: str) -> Assignment:
    if not is_pacing(current_assignment(), control):
        require_role(StaffRole.CO_TEACHER)
    try:
        return controls.apply(db(), current_assignment().id, control)
    except Refused as refusal:
        abort(400, str(refusal))


def apply_posted_control() -> Assignment:
    """Apply the control that was pressed, if any, and give the assignment as it then is.

    A control posts `set=<name>=<value>`. Without scripts, the reply is a redirect to the page.
    """
    if request.method != "POST":
        return current_assignment()
    changed = apply_control(request.form.get("set", ""))
    if not is_htmx():
        abort(redirect(request.url, 303))
    return changed


def load_overview(assignment: Assignment) -> tuple[Overview, LiveClass]:
    """The second gives the answers of the same students."""
    now = time.time()
    live = live_classes().of(assignment.id, now)
    return live.overview(assignment, now), live


def live_classes() -> LiveClasses:
    classes: LiveClasses = current_app.extensions["live"]
    return classes
