"""Join a class by its code, or come back to it by a resume code."""

import secrets
from functools import partial

from flask import Blueprint, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from wtforms import StringField

from app.courses.assignment import (
    MAX_NAME,
    Assignment,
    ListRule,
    Participation,
    Revocation,
    read_name,
)
from app.courses.codes import RESUME_LENGTH, derived_code, grouped, read_code
from app.courses.queries import classes, revoked
from app.courses.roster.queries import members
from app.courses.roster.routes.claims import ClaimForm
from app.courses.routes import guess_limits
from app.courses.routes.signed_in import current_participation
from app.engine.edit import Refused
from app.web.context import db
from app.web.forms import PageForm, shows_refusal
from app.web.identity import remember, visitor

blueprint = Blueprint("join", __name__)
_JOIN_SECRET = "spare"  # its key in the cookie
_REVOKED = {
    Revocation.CLASS_DELETED: "The instructor has deleted the class that this code was for.",
    Revocation.REMOVED: "The instructor has removed the student that this code was for.",
    Revocation.REPLACED: "The instructor has replaced this code. Ask for the new one.",
}


class JoinForm(PageForm):
    """The page posts either a join code and a name, or a resume code in either of its boxes."""

    code = StringField("Join code, from your instructor", default="")
    name = StringField(f"Your name, up to {MAX_NAME} characters", default="")
    resume = StringField("Your resume code", default="")

    # What validation finds.
    resume_code = ""
    assignment: Assignment | None = None
    student_name = ""

    @shows_refusal
    def validate_code(self, field: StringField) -> None:
        if self.resume.raw_data:
            return
        code = _read_guess(field)
        if len(code) == RESUME_LENGTH:
            self.resume_code = _require_resume_code(code)
        else:
            self.assignment = _require_class(code)

    @shows_refusal
    def validate_name(self, field: StringField) -> None:
        if self.assignment:
            self.student_name = read_name(field.data or "")

    @shows_refusal
    def validate_resume(self, field: StringField) -> None:
        if not field.raw_data:
            return
        code = _read_guess(field)
        if len(code) != RESUME_LENGTH:
            raise Refused("That is as short as a class's join code. A resume code is your own.")
        self.resume_code = _require_resume_code(code)


def _read_guess(field: StringField) -> str:
    code = read_code(field.data or "")
    guess_limits.require_within(guess_limits.for_codes())
    return code


def _require_resume_code(code: str) -> str:
    if members.with_resume_code(db(), code):
        return code
    guess_limits.count_wrong_guess(guess_limits.for_codes())
    if reason := revoked.reason_for(db(), code):
        raise Refused(_REVOKED[reason])
    raise Refused("No student has that resume code.")


def _require_class(code: str) -> Assignment:
    if assignment := classes.with_code(db(), code):
        return assignment
    guess_limits.count_wrong_guess(guess_limits.for_codes())
    raise Refused("No class has that code. Look at it again.")


@blueprint.get("/join")
def show() -> ResponseReturnValue:
    return _page(JoinForm(code=request.args.get("code", "")))


@blueprint.post("/join")
def enter() -> ResponseReturnValue:
    form = JoinForm(request.form)
    if not form.validate():
        return _page(form), form.error_status
    if not form.assignment:
        remember("resume", form.resume_code)
        return redirect(url_for("work.home", page=request.args.get("page")), 303)
    if namesake := _namesake(form.assignment, form.student_name):
        return render_template("courses/roster/namesake.html", participation=namesake)
    may_skip = form.assignment.list_rule == ListRule.ANYONE and "unlisted" in request.form
    if form.assignment.list_rule and form.assignment.joining and not may_skip:
        return _claim_and_enroll(form.assignment, form.student_name)
    try:
        _enroll(form.assignment, form.student_name)
    except Refused as refusal:
        form.code.errors = [str(refusal)]
        return _page(form), form.error_status
    return redirect(url_for("work.home"), 303)


def _claim_and_enroll(assignment: Assignment, name: str) -> ResponseReturnValue:
    """A class with a list has a second page, which posts the first one's entries again."""
    form = ClaimForm(request.form)
    if form.student_id.raw_data and form.attempt(
        assignment, name, partial(_enroll, assignment, name)
    ):
        return redirect(url_for("work.home"), 303)
    not_number = request.form.get("not_number", "")
    return form.page(assignment, {"code": assignment.code, "name": name, "not_number": not_number})


def _namesake(assignment: Assignment, name: str) -> Participation | None:
    """This browser's student, if they have this name. Only the person joining can tell."""
    current = current_participation()
    if not current or (current.assignment.id, current.member.name) != (assignment.id, name):
        return None
    return None if request.form.get("not_number", type=int) == current.member.number else current


def _enroll(assignment: Assignment, name: str, claim: str = "") -> None:
    secret = session.get(_JOIN_SECRET) or secrets.token_urlsafe(16)
    resume_code = derived_code(secret, assignment.id, name)
    members.enroll(db(), assignment.id, name, resume_code, claim)
    session[_JOIN_SECRET] = secrets.token_urlsafe(16)
    remember("resume", resume_code)
    flash(f"You have joined. Your resume code for another device is {grouped(resume_code)}.")


def _page(form: JoinForm) -> str:
    visitor()  # wrong guesses are counted for each visitor
    # The resume code follows from this, so a join that is sent twice makes only one student.
    session.setdefault(_JOIN_SECRET, secrets.token_urlsafe(16))
    return render_template(
        "courses/roster/join.html", form=form, participation=current_participation()
    )
