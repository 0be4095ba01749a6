"""A student's own seat in a course: their resume code, and their place on the list."""

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.courses.roster.queries import entries
from app.courses.roster.routes.claims import ClaimForm
from app.courses.routes.signed_in import require_seat, route
from app.courses.schedule.routes.home import landing_url
from app.i18n import _
from app.web.context import db


@route("/seat")
def seat() -> ResponseReturnValue:
    own = require_seat()
    return render_template(
        "courses/roster/seat.html",
        has_entry=bool(entries.of_student(db(), own.enrollment.id)),
        back_url=landing_url(own),
    )


@route("/place", "GET", "POST")
def claim() -> ResponseReturnValue:
    """For a student who has joined already. A claim that waits can be corrected here."""
    own, form = require_seat(), ClaimForm(request.form)
    course, student, _code = own
    if not course.list_rule or own.is_preview or entries.of_student(db(), student.id):
        return redirect(url_for(".seat"), 303)

    def make_claim(key: str) -> None:
        entries.claim_after_joining(db(), course.id, student, key)

    if request.method != "POST" or not form.attempt(course, make_claim):
        return form.page(course, joining=None)
    if entries.of_student(db(), student.id):
        flash(_("You have claimed your place on the class list."))
    return redirect(landing_url(own), 303)
