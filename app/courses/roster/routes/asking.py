"""A student who has lost their resume code asks to be let back in on this device."""

from flask import Blueprint, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from wtforms import StringField

from app.courses.codes import grouped
from app.courses.course import Course, read_name
from app.courses.roster.queries import requests, resume_codes
from app.courses.roster.requests import request_code
from app.courses.roster.routes import join
from app.courses.routes import guess_limits
from app.courses.routes.signed_in import hold
from app.courses.schedule.routes.home import landing_url
from app.digests import digest
from app.engine.edit import Refused
from app.i18n import _
from app.web.context import db, is_htmx
from app.web.forms import PageForm, shows_refusal
from app.web.identity import remember

blueprint = Blueprint("asking", __name__, url_prefix="/join")

_ASKED = "asked"  # in the cookie, the code that works once the request is approved


class RequestForm(PageForm):
    code = StringField(default="")
    name = StringField(default="")

    course: Course  # found by validation

    @shows_refusal
    def validate_code(self, field: StringField) -> None:
        self.course = join.require_course(join.read_guess(field))
        guess_limits.require_within(guess_limits.for_claims(self.course.id))

    @shows_refusal
    def validate_name(self, field: StringField) -> None:
        field.data = read_name(field.data or "")


@blueprint.route("/ask", methods=["GET", "POST"])
def ask() -> ResponseReturnValue:
    join.offer_secret()
    form = RequestForm(request.form, code=request.args.get("code", ""))
    if request.method == "POST" and form.validate():
        course, name = form.course, form.name.data or ""
        code = join.new_code(course, "request", name)
        guess_limits.count_wrong_guess(guess_limits.for_claims(course.id))  # nobody needs many
        try:
            requests.ask(db(), course.id, name, code)
        except Refused as cause:
            form.code.errors = [str(cause)]
        else:
            remember(_ASKED, code)
            return redirect(url_for(".wait"), 303)
    return render_template(
        "courses/roster/ask.html", form=form
    ), form.error_status if form.errors else 200


@blueprint.get("/waiting")
def wait() -> ResponseReturnValue:
    code = session.get(_ASKED, "")
    if requests.is_waiting(db(), code):
        shown = request_code(digest(code))
        return (
            ("", 204) if is_htmx() else render_template("courses/roster/waiting.html", code=shown)
        )
    if is_htmx():
        return "", 204, {"HX-Redirect": url_for(".wait")}
    if not code:
        return redirect(url_for("mine.show"))
    del session[_ASKED]
    join.use_up_secret()
    if not resume_codes.seats(db(), [code]):
        flash(_("Your request was not approved. Speak to your instructor."))
        return redirect(url_for("join.show"))
    seat = hold(code)
    message = _(
        "You are back in, and your other devices stay signed in. "
        "Your resume code for another device is %(code)s.",
        code=grouped(code),
    )
    flash(message)
    return redirect(landing_url(seat))
