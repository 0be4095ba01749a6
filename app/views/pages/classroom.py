"""A student's pages in a class."""

from dataclasses import replace

from flask import Blueprint, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from app.classes.classroom import Classroom, Enrollment, NotEnrolled, PageClosed
from app.engine.activity import AnyActivity
from app.store import workspaces
from app.views.activity_view import ActivityView, link_query
from app.views.http import polling
from app.views.http.context import db, is_htmx
from app.views.http.identity import current_enrollment, visitor
from app.views.page_sequence import PageSequence
from app.views.render.live import LivePart
from app.views.render.membership import ClassBar, Membership
from app.views.render.sheets.sheet import ActivityPage

blueprint = Blueprint("classroom", __name__, url_prefix="/class")


def _require_enrollment() -> Enrollment:
    if enrollment := current_enrollment():
        return enrollment
    raise NotEnrolled


def _pages(enrollment: Enrollment) -> PageSequence:
    pages = PageSequence.of_class(enrollment, url_for("classroom.home"))
    return replace(pages, held_to=enrollment.classroom.pace)


def _pacing_stamp(classroom: Classroom) -> str:
    pacing = (classroom.pace, classroom.paused, classroom.solutions, classroom.assigned)
    return polling.stamp_of(pacing)


class _ClassActivityView(ActivityView):
    """It adds the bar that follows the instructor's pacing."""

    enrollment: Enrollment

    def pacing_stamp(self) -> str:
        return _pacing_stamp(self.enrollment.classroom)

    def render_page(self, page: ActivityPage) -> str:
        bar = ClassBar(self.enrollment.classroom, page.links)
        return render_template(
            "class/page.html",
            page=page,
            membership=Membership(self.enrollment, session["resume"]),
            live=LivePart(bar, self.pacing_stamp()),
        )


def redirect_to_class_copy(activity: AnyActivity) -> Response | None:
    """A member's work on their own copy of a class's page would not reach the instructor."""
    enrollment = current_enrollment()
    if not enrollment or activity.id not in enrollment.classroom.pages:
        return None
    if request.method == "POST":  # from a tab that was opened earlier
        raise PageClosed("Your class has its own copy of this page. Reload to go to it.")
    if workspaces.load(db(), visitor(), activity).revision:
        flash("This is your class's copy of the page. Your own is kept for when you leave.")
    address, query = url_for("classroom.show", id=activity.id), link_query(activity)
    return redirect(f"{address}?{query}" if query else address)


@blueprint.get("")
def home() -> ResponseReturnValue:
    pages = _pages(_require_enrollment())
    wanted = (pages.held_to, request.args.get("page"), workspaces.latest(db(), pages.learner))
    page = next((id for id in wanted if id in pages.names), next(iter(pages.names)))
    return redirect(url_for(".show", id=page))


@blueprint.route("/<path:id>", methods=["GET", "POST"])
def show(id: str) -> ResponseReturnValue:
    enrollment = _require_enrollment()
    classroom, pages = enrollment.classroom, _pages(enrollment)
    if request.method != "POST" and not classroom.is_open(id):
        if id in pages.names:
            closed, held_to = pages.names[id], pages.names[pages.held_to]
            flash(f"{closed} is closed for now: the class is on {held_to}.")
        return redirect(url_for(".home"))
    classroom.require_open(id)
    return _ClassActivityView(pages.learner, pages.activity(id), pages, enrollment).serve()


@blueprint.get("/pacing")
def pacing() -> ResponseReturnValue:
    """Every student's page polls this, so it does as little as it can."""
    enrollment, page = _require_enrollment(), request.args.get("page", "")
    classroom = enrollment.classroom
    if not is_htmx():
        return redirect(url_for(".home"))
    if not classroom.is_open(page):
        target = url_for(".show", id=classroom.pace) if classroom.pace else url_for(".home")
        return "", 204, {"HX-Redirect": target}
    stamp = _pacing_stamp(classroom)
    if request.args.get("stamp") == stamp:
        return "", 204
    bar = ClassBar(classroom, _pages(enrollment).page_links(page))
    return render_template("_live.html", live=LivePart(bar, stamp))


@blueprint.get("/seat")
def membership() -> ResponseReturnValue:
    view = Membership(_require_enrollment(), session["resume"])
    return render_template("class/membership.html", membership=view)


@blueprint.post("/leave")
def leave() -> ResponseReturnValue:
    session.pop("resume", None)
    return redirect(url_for("join.show"), 303)
