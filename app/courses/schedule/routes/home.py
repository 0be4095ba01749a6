"""A student's home in a course, and the way there."""

import time

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.courses.assignment import Kind, Participation
from app.courses.course import Course, Seat
from app.courses.grading.queries import marks, summaries
from app.courses.live.routes.bar import needs_entry
from app.courses.live.routes.pages import ClassPages
from app.courses.queries import members
from app.courses.routes.signed_in import class_url, open_seats, require_seat, route
from app.courses.schedule import queries as schedule
from app.courses.schedule.views.home import HomeView, Item
from app.i18n import _
from app.web import polling
from app.web.context import db, is_htmx

blueprint = Blueprint("mine", __name__)

LECTURE_SECONDS = 4 * 3600  # after its last control, a lecture may just have been left open


def landing_url(seat: Seat) -> str:
    """A student who arrives goes straight to a course's only assignment, or to a live lecture."""
    found = members.of_enrollment(db(), seat.enrollment.id)
    for assignment in (each.assignment for each in found if not each.is_waiting):
        if len(found) == 1 or (
            assignment.is_live and time.time() - assignment.since < LECTURE_SECONDS
        ):
            return class_url(assignment.id)
    return class_url(seat.course.id, "course")


def newly_started_lecture(course: Course, here: str = "") -> ResponseReturnValue | None:
    """A poll names the lecture that was live when its page opened, so a student is taken once."""
    if course.live_lecture in (None, here, request.args.get("lecture")) or "typing" in request.args:
        return None
    flash(
        _(
            "You are here because your instructor started a lecture. "
            "Your other work is under “My course”."
        )
    )
    return "", 204, {"HX-Redirect": class_url(course.live_lecture or "")}


@blueprint.get("/courses")
def show() -> ResponseReturnValue:
    seats = open_seats()
    if len(seats) > 1:
        return render_template("courses/schedule/courses.html", seats=seats)
    return redirect(landing_url(seats[0]) if seats else url_for("join.show"))


@route("/course")
def course() -> ResponseReturnValue:
    seat = require_seat()
    if is_htmx() and (lecture := newly_started_lecture(seat.course)):
        return lecture
    minute = time.time() // 60  # times pass, and dates are changed
    version = (seat, schedule.versions(db(), seat.enrollment.id), minute)
    return polling.serve("courses/schedule/home.html", version, lambda: _load(seat))


def _load(seat: Seat) -> HomeView:
    found, now = members.of_enrollment(db(), seat.enrollment.id), time.time()
    with_feedback = marks.with_feedback(db(), [each.member.id for each in found])

    def item(participation: Participation) -> Item:
        assignment, member = participation
        is_shown = not assignment.is_hidden(now)
        summary = (
            summaries.of_member(db(), participation)
            if is_shown and assignment.policy.is_on
            else None
        )
        credited = ClassPages.of(participation, "").credited() if is_shown and not summary else ()
        return Item(
            participation,
            now,
            summary,
            credited,
            member.id in with_feedback,
            seat.code.hides_scores,
        )

    items = [
        item(it) for it in found if not (seat.is_preview and it.assignment.kind == Kind.PRACTICE)
    ]
    return HomeView(seat, items, any(map(needs_entry, found[:1])))
