"""A course's students, those who wait for a decision, and what the staff can do about one."""

import time

from flask import Blueprint, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue
from wtforms import StringField

from app.courses.codes import derived_code
from app.courses.course import Enrollment, read_name
from app.courses.grading.gradebook import is_in_total
from app.courses.grading.queries import history, summaries
from app.courses.grading.routes.grades import load_summaries
from app.courses.live.views.controls import joining_switch
from app.courses.lti.queries import launches
from app.courses.queries import members
from app.courses.roster.queries import class_lists, enrollments, entries, requests, resume_codes
from app.courses.roster.views.students import StudentsView, StudentView
from app.courses.routes.access import (
    NUMBER,
    all_assignments,
    course_url,
    current_access,
    current_course,
    current_staff,
    for_assistants_too,
    is_instructor,
    numbered_student,
)
from app.courses.schedule import queries as schedule
from app.engine.edit import Refused
from app.i18n import Np_, _
from app.parsing.characters import printable
from app.parsing.words import sorting_key
from app.web.context import db
from app.web.forms import ConfirmationForm, PageForm, shows_refusal

blueprint = Blueprint("students", __name__, url_prefix="/students")

STUDENT = f"/{NUMBER}"


@blueprint.get("")
@for_assistants_too
def show() -> ResponseReturnValue:
    return _list_page()


def _list_page(error: str = "") -> str:
    course = current_course()
    view = StudentsView(
        course,
        class_lists.roster(db(), course.id),
        members.last_worked(db(), course.id),
        requests.of_course(db(), course.id),
        requests.unconfirmed(db(), course.id),
    )
    return render_template(
        "courses/roster/students.html", view=view, error=error, joining=joining_switch(course)
    )


@blueprint.post("/joining")
@for_assistants_too
def set_joining() -> ResponseReturnValue:
    is_open = request.form.get("set") == "joining=on"
    if is_open or request.form.get("set") == "joining=off":
        schedule.change_course(db(), current_course().id, joining=is_open)
    return redirect(course_url("students.show"), 303)


def _back_to_list(message: str) -> ResponseReturnValue:
    flash(message)
    return redirect(course_url("students.show"), 303)


def _posted(name: str) -> str:
    return printable(request.form.get(name, ""))


def _posted_number(name: str) -> int:
    return int(text) if (text := _posted(name)).isdecimal() and len(text) < 10 else 0


@blueprint.post("/requests")
@for_assistants_too
def decide_request() -> ResponseReturnValue:
    course_id, hash = current_course().id, _posted("request")
    if "decline" in request.form:
        was_waiting = requests.decline(db(), course_id, hash)
        return _back_to_list(
            _("The request is declined.")
            if was_waiting
            else _("That request is no longer waiting.")
        )
    student = enrollments.student(db(), course_id, _posted_number("student"))
    try:
        if not student:
            raise Refused(_("Choose a student who is still in the course."))
        if _must_launch(student):
            raise Refused(_("This student must open the link in your course site to get back in."))
        requests.approve(db(), course_id, hash, student.id, current_staff())
    except Refused as cause:
        return _list_page(str(cause)), 400
    return _back_to_list(
        _(
            "That device now opens the work of %(name)s. Their old resume code still works too, "
            "until an instructor replaces it on their page.",
            name=student.name,
        )
    )


@blueprint.post("/devices")
def settle_device() -> ResponseReturnValue:
    is_right = "confirm" in request.form
    if not requests.settle(db(), current_course().id, _posted("request"), is_right=is_right):
        return _back_to_list(_("That device is no longer waiting for a decision."))
    return _back_to_list(
        _("That device now shows the student's scores too.")
        if is_right
        else _("That device is signed out.")
    )


@blueprint.post("/claims")
def decide_claim() -> ResponseReturnValue:
    course_id, student = current_course().id, numbered_student(_posted_number("student"))
    if "refuse" in request.form:
        if entries.refuse_claim(db(), course_id, student.id):
            return _back_to_list(
                _("%(name)s has no place on the list. Their work is kept.", name=student.name)
            )
        return _back_to_list(_("That claim is no longer waiting."))
    holder = enrollments.student(db(), course_id, _posted_number("holder"))
    try:
        entries.give(db(), course_id, _posted("place"), student.id, holder.id if holder else "")
    except Refused as cause:
        return _list_page(str(cause)), 400
    return _back_to_list(_("%(name)s now has that place on the list.", name=student.name))


class RenameForm(PageForm):
    name = StringField(Np_("of a person", "Name"))

    @shows_refusal
    def validate_name(self, field: StringField) -> None:
        field.data = read_name(field.data or "")


@blueprint.route(STUDENT, methods=["GET", "POST"])
@for_assistants_too
def manage(number: int) -> ResponseReturnValue:
    student = numbered_student(number)
    if request.method != "POST":
        return _page(student)
    form = RenameForm(request.form)
    if not form.validate():
        return _page(student, rename=form), form.error_status
    enrollments.rename(db(), current_course().id, student.id, form.name.data or "")
    flash(_("The student has been renamed."))
    return redirect(request.url, 303)


def _page(
    student: Enrollment,
    *,
    rename: RenameForm | None = None,
    confirmation: ConfirmationForm | None = None,
) -> str:
    course, theirs = current_course(), members.of_enrollment(db(), student.id)
    everyone, now = enrollments.students(db(), course.id), time.time()
    graded = [each for each in theirs if each.assignment.policy.is_on and is_instructor()]
    hidden = [each.assignment for each in graded if each.assignment.is_hidden(now)]
    scores = load_summaries(hidden, everyone)
    view = StudentView(
        student,
        entries.of_student(db(), student.id),
        theirs,
        {each.assignment.id: summaries.of_member(db(), each) for each in graded},
        history.of_course(db(), course.id, student.id) if is_instructor() else [],
        {each.id: each for each in all_assignments()},
        {each.id for each in hidden if not is_in_total(each, scores[each.id], now)},
    )
    others = [each for each in everyone if each.id != student.id]
    return render_template(
        "courses/roster/manage_student.html",
        view=view,
        student=student,
        rename=rename or RenameForm(name=student.name),
        confirmation=confirmation or ConfirmationForm(),
        must_launch=_must_launch(student),
        resume_code=_reissued_code(student),
        code_id=resume_codes.id_of_codes(db(), student.id),
        others=sorted(others, key=lambda each: sorting_key(each.name)),
    )


def _must_launch(student: Enrollment) -> bool:
    """A code of their own would let them in after their platform had suspended them."""
    return bool(student.person and launches.launchable(db(), [current_course().id]))


def _code_to_replace(student: Enrollment, code_id: str) -> str:
    """It follows from the old code, so a double click or a reload gives the same one."""
    return derived_code(current_access().key, student.id, code_id)


def _reissued_code(student: Enrollment) -> str:
    """The code that has just been issued, for as long as it is the student's."""
    if "replaced" not in request.args or not is_instructor():
        return ""
    code = _code_to_replace(student, request.args["replaced"])
    return code if resume_codes.seats(db(), [code]) else ""


@blueprint.post(f"{STUDENT}/reissue")
def reissue(number: int) -> ResponseReturnValue:
    """Assistants cannot do this, because a resume code opens the student's scores."""
    student = numbered_student(number)
    code_id = request.form.get("code_id") or resume_codes.id_of_codes(db(), student.id)
    code = "" if _must_launch(student) else _code_to_replace(student, code_id)
    is_replaced = resume_codes.replace(db(), current_course().id, student.id, code_id, code)
    if not code and is_replaced:
        flash(_("They are signed out on every device, until they open a link in your course site."))
    elif not code:
        flash(_("That page was out of date, so nothing was changed. Try again here."))
    elif not resume_codes.seats(db(), [code]):
        flash(_("That page was out of date, so no new code was issued. Try again here."))
    return redirect(course_url("students.manage", number=number, replaced=code_id), 303)


@blueprint.post(f"{STUDENT}/remove")
def remove(number: int) -> ResponseReturnValue:
    confirmation = ConfirmationForm(request.form)
    if not confirmation.validate():
        return _page(numbered_student(number), confirmation=confirmation), confirmation.error_status
    if student := enrollments.student(db(), current_course().id, number):
        enrollments.remove(db(), current_course().id, student.id)
    return _back_to_list(_("The student and their work are no longer in the course."))
