"""A student's own seat in a course: their resume code, their place on the list, and leaving."""

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.courses.roster.queries import entries
from app.courses.roster.routes.claims import ClaimForm
from app.courses.routes.handover import reload_open_pages
from app.courses.routes.signed_in import held_seats, keep_only, require_seat, route
from app.courses.schedule.routes.home import landing_url
from app.digests import fingerprint
from app.i18n import _
from app.web.context import db


@route("/seat")
def seat() -> ResponseReturnValue:
    own = require_seat()
    return render_template(
        "courses/roster/seat.html",
        has_entry=bool(entries.of_student(db(), own.enrollment.id)),
        form_id=fingerprint(own.code.text),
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


@route("/leave", "POST")
def leave() -> ResponseReturnValue:
    """The form names its seat, so that a second press cannot leave the browser's next course."""
    leaving = request.form.get("form_id") or fingerprint(require_seat().code.text)
    keep_only([each for each in held_seats() if fingerprint(each.code.text) != leaving])
    reload_open_pages()
    return redirect(url_for("join.show"), 303)
