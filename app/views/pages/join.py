"""Join a class by its code, or come back to it by a resume code."""

from flask import Blueprint, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from wtforms import StringField

from app.classes.classroom import Classroom
from app.classes.codes import RESUME_LENGTH, grouped, new_code, read_code
from app.classes.names import MAX_NAME, read_name
from app.engine.errors import Refused
from app.store import classes, members
from app.views.http import rate_limits
from app.views.http.context import db
from app.views.http.forms import PageForm, shows_refusal
from app.views.http.identity import current_enrollment, remember, visitor

blueprint = Blueprint("join", __name__)
_UNUSED_RESUME_CODE = "spare"  # its key in the cookie


class JoinForm(PageForm):
    """The page posts either a join code and a name, or a resume code in either of its boxes."""

    code = StringField("Join code, from your instructor", default="")
    name = StringField(f"Your name, up to {MAX_NAME} characters", default="")
    resume = StringField("Your resume code", default="")

    # What validation finds.
    resume_code = ""
    classroom: Classroom | None = None
    student_name = ""

    @shows_refusal
    def validate_code(self, field: StringField) -> None:
        if self.resume.raw_data:
            return
        code = _read_guess(field)
        if len(code) == RESUME_LENGTH:
            self.resume_code = _require_resume_code(code)
        else:
            self.classroom = _require_class(code)

    @shows_refusal
    def validate_name(self, field: StringField) -> None:
        if self.classroom:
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
    rate_limits.require_within(rate_limits.for_codes())
    return code


def _require_resume_code(code: str) -> str:
    if members.with_resume_code(db(), code):
        return code
    rate_limits.count_wrong_guess(rate_limits.for_codes())
    raise Refused("No student has that resume code.")


def _require_class(code: str) -> Classroom:
    if classroom := classes.with_code(db(), code):
        return classroom
    rate_limits.count_wrong_guess(rate_limits.for_codes())
    raise Refused("No class has that code. Look at it again.")


@blueprint.get("/join")
def show() -> ResponseReturnValue:
    return _page(JoinForm(code=request.args.get("code", "")))


@blueprint.post("/join")
def enter() -> ResponseReturnValue:
    form = JoinForm(request.form)
    if not form.validate():
        return _page(form), form.error_status
    if not form.classroom:
        remember("resume", form.resume_code)
        return redirect(url_for("classroom.home", page=request.args.get("page")), 303)
    try:
        _enroll(form.classroom, form.student_name)
    except Refused as refusal:
        form.code.errors = [str(refusal)]
        return _page(form), form.error_status
    return redirect(url_for("classroom.home"), 303)


def _enroll(classroom: Classroom, name: str) -> None:
    current = current_enrollment()
    if current and (current.classroom.id, current.member.name) == (classroom.id, name):
        return  # scanning the QR code again must not make a second student
    resume_code = session.get(_UNUSED_RESUME_CODE) or new_code(RESUME_LENGTH)
    members.enroll(db(), classroom.id, name, resume_code)
    session.pop(_UNUSED_RESUME_CODE, None)
    remember("resume", resume_code)
    flash(f"You have joined. To go on from another device, note {grouped(resume_code)}.")


def _page(form: JoinForm) -> str:
    visitor()  # wrong guesses are counted for each visitor
    # The resume code is chosen when the form is shown, so that a double click joins only once.
    session.setdefault(_UNUSED_RESUME_CODE, new_code(RESUME_LENGTH))
    return render_template("class/join.html", form=form, enrollment=current_enrollment())
