"""Join a course by its code, or come back to it by a resume code."""

import secrets
import time
from functools import partial

from flask import Blueprint, flash, redirect, render_template, request, session
from flask.typing import ResponseReturnValue
from wtforms import StringField

from app.courses.assignment import course_of
from app.courses.codes import RESUME_LENGTH, derived_code, grouped, read_code
from app.courses.course import MAX_NAME, Course, ListRule, Revocation, Seat, read_name
from app.courses.queries import assignments, courses, revoked
from app.courses.roster.queries import enrollments, resume_codes
from app.courses.roster.routes.claims import ClaimForm
from app.courses.routes import guess_limits
from app.courses.routes.signed_in import (
    EXPIRED,
    class_url,
    hold,
    open_seats,
    require_room_for,
    seat_in,
)
from app.courses.schedule.routes.home import landing_url
from app.engine.edit import Refused
from app.i18n import N_, _
from app.parsing.words import folded
from app.web import language
from app.web.context import db
from app.web.forms import PageForm, shows_refusal
from app.web.identity import visitor

blueprint = Blueprint("join", __name__)
_JOIN_SECRET = "spare"  # its key in the cookie
_REVOKED = {
    Revocation.COURSE_DELETED: N_("The instructor has deleted the course that this code was for."),
    Revocation.REMOVED: N_("The instructor has removed the student that this code was for."),
    Revocation.REPLACED: N_("The instructor has replaced this code. Ask for the new one."),
}


class JoinForm(PageForm):
    """The page posts either a join code and a name, or a resume code in either of its boxes."""

    code = StringField(N_("Join code, from your instructor"), default="")
    name = StringField(N_("Your name, up to %(limit)s characters", limit=MAX_NAME), default="")
    resume = StringField(N_("Your resume code"), default="")

    # What validation finds.
    resume_code = ""
    course: Course | None = None
    student_name = ""

    @shows_refusal
    def validate_code(self, field: StringField) -> None:
        if self.resume.raw_data:
            return
        code = read_guess(field)
        if len(code) == RESUME_LENGTH:
            self.resume_code = _require_resume_code(code)
        else:
            self.course = require_course(code)

    @shows_refusal
    def validate_name(self, field: StringField) -> None:
        if self.course:
            self.student_name = read_name(field.data or "")

    @shows_refusal
    def validate_resume(self, field: StringField) -> None:
        if not field.raw_data:
            return
        code = read_guess(field)
        if len(code) != RESUME_LENGTH:
            raise Refused(_("That is as short as a course's join code. A resume code is your own."))
        self.resume_code = _require_resume_code(code)


def read_guess(field: StringField) -> str:
    code = read_code(field.data or "")
    guess_limits.require_within(guess_limits.for_codes())
    return code


def _require_resume_code(code: str) -> str:
    for seat in resume_codes.seats(db(), [code]):
        if seat.code.has_expired(time.time()):
            raise Refused(EXPIRED)
        require_room_for(seat.course.id)
        return code
    guess_limits.count_wrong_guess(guess_limits.for_codes())
    if ended := revoked.find(db(), code):
        raise Refused(_REVOKED[ended.reason])
    raise Refused(_("No student has that resume code."))


def require_course(code: str) -> Course:
    if course := courses.with_code(db(), code):
        language.prefer(course.language)
        require_room_for(course.id)
        return course
    guess_limits.count_wrong_guess(guess_limits.for_codes())
    raise Refused(_("No course has that code. Look at it again."))


@blueprint.get("/join")
def show() -> ResponseReturnValue:
    return _page(JoinForm(code=request.args.get("code", "")))


@blueprint.post("/join")
def enter() -> ResponseReturnValue:
    form = JoinForm(request.form)
    if not form.validate():
        return _page(form), form.error_status
    if not (course := form.course):
        return redirect(_address_after_resuming(hold(form.resume_code)), 303)
    if question := _ask_if_namesake(course, form.student_name):
        return question
    may_skip = course.list_rule == ListRule.ANYONE and "unlisted" in request.form
    if course.list_rule and course.joining and not may_skip:
        return _claim_and_enroll(course, form.student_name)
    try:
        _enroll(course, form.student_name)
    except Refused as refusal:
        form.code.errors = [str(refusal)]
        return _page(form), form.error_status
    return _go_in(course)


def _address_after_resuming(seat: Seat) -> str:
    """A page that has lost its cookie names itself."""
    id = request.args.get("assignment", "")
    if course_of(id) == seat.course.id and id.isalnum() and assignments.with_id(db(), id):
        return class_url(id, page=request.args.get("page"))
    return landing_url(seat)


def _go_in(course: Course) -> ResponseReturnValue:
    seat = seat_in(course.id)
    assert seat
    return redirect(landing_url(seat), 303)


def _claim_and_enroll(course: Course, name: str) -> ResponseReturnValue:
    """A course with a list has a second page, which posts the first one's entries again."""
    form = ClaimForm(request.form)
    if form.student_id.raw_data and form.attempt(course, partial(_enroll, course, name)):
        return _go_in(course)
    not_number = request.form.get("not_number", "")
    return form.page(course, {"code": course.code, "name": name, "not_number": not_number})


def _ask_if_namesake(course: Course, name: str) -> str:
    """Only the person who is joining can tell whether they have joined before.

    A second seat matters little in a single lecture, and a list has ids to go by.
    """
    own, denied = seat_in(course.id), request.form.get("not_number", type=int)
    if own and own.enrollment.name == name and denied != own.enrollment.number:
        return render_template(
            "courses/roster/namesake.html",
            course=course,
            name=name,
            own=own,
            back_url=landing_url(own),
        )
    if denied is not None or course.list_rule or not course.joining:
        return ""
    if len(assignments.of_course(db(), course.id)) < 2 or resume_codes.seats(
        db(), [new_code(course, name)]
    ):
        return ""
    if folded(name) in (folded(each.name) for each in enrollments.students(db(), course.id)):
        return render_template("courses/roster/namesake.html", course=course, name=name, own=None)
    return ""


def offer_secret() -> None:
    """A new resume code follows from this, so a form that is sent twice makes only one."""
    visitor()  # wrong guesses are counted for each visitor
    session.setdefault(_JOIN_SECRET, secrets.token_urlsafe(16))


def new_code(course: Course, *purpose: str) -> str:
    offer_secret()
    return derived_code(session[_JOIN_SECRET], course.id, *purpose)


def use_up_secret() -> None:
    session[_JOIN_SECRET] = secrets.token_urlsafe(16)


def _enroll(course: Course, name: str, claim: str = "") -> None:
    code = new_code(course, name)
    enrollments.enroll(db(), course.id, name, code, claim)
    use_up_secret()
    hold(code)
    flash(
        _("You have joined. Your resume code for another device is %(code)s.", code=grouped(code))
    )


def _page(form: JoinForm) -> str:
    offer_secret()
    return render_template("courses/roster/join.html", form=form, seats=open_seats())
