"""One student: their current board and attempts, and what the instructor can do about them."""

from dataclasses import replace

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import StringField

from app.courses.assignment import Member, Participation, Role, instructor, read_name
from app.courses.codes import derived_code
from app.courses.live.routes.pages import ClassPages
from app.courses.live.views.student import StudentView
from app.courses.reports import queries as results
from app.courses.roster.queries import entries, members
from app.courses.routes.access import (
    NUMBER,
    current_assignment,
    current_key,
    for_assistants_too,
    is_instructor,
    numbered_student,
    teach_url,
)
from app.engine.beat import WHOLE
from app.learn.practice import queries as practice
from app.learn.practice.rules import PRACTICE
from app.parsing.words import folded
from app.web import polling
from app.web.activity.receipt import Receipt
from app.web.activity.routes import ActivityView
from app.web.context import db, jobs
from app.web.forms import ConfirmationForm, PageForm, shows_refusal
from app.web.identity import remember

blueprint = Blueprint("students", __name__)
STUDENT = f"/students/{NUMBER}"


class RenameForm(PageForm):
    name = StringField("Name")

    @shows_refusal
    def validate_name(self, field: StringField) -> None:
        field.data = read_name(field.data or "")


@blueprint.get(f"{STUDENT}/<path:id>")
@for_assistants_too
def board(number: int, id: str) -> ResponseReturnValue:
    assignment, student = current_assignment(), numbered_student(number)
    if id not in assignment.pages:
        abort(404)
    root_url = teach_url("students.manage", number=number)
    pages = ClassPages.of(Participation(assignment, student), root_url)
    pages = replace(pages, has_back_and_next=False)
    latest = practice.latest(db(), pages.learner.id) if id == PRACTICE else ""
    activity_view = ActivityView(
        pages.learner, pages.activity(latest or id), pages, offers_link=False, layout=WHOLE
    )
    workspace = activity_view.load()
    return polling.serve(
        "courses/live/student.html",
        (student, latest, workspace.revision, assignment.plan, jobs().finished),
        lambda: StudentView(
            student,
            activity_view.sheet(workspace, Receipt()),
            pages.page_links(id),
            results.entries(db(), assignment, id, [student.id]),
        ),
    )


@blueprint.route(STUDENT, methods=["GET", "POST"])
@for_assistants_too
def manage(number: int) -> ResponseReturnValue:
    student = numbered_student(number)
    if request.method != "POST":
        return _page(student)
    form = RenameForm(request.form)
    if not form.validate():
        return _page(student, rename=form), form.error_status
    members.rename(db(), student.id, form.name.data or "")
    flash("The student has been renamed.")
    return redirect(request.url, 303)


def _page(
    student: Member,
    *,
    rename: RenameForm | None = None,
    confirmation: ConfirmationForm | None = None,
) -> str:
    others = [
        each for each in members.students(db(), current_assignment().id) if each.id != student.id
    ]
    return render_template(
        "courses/roster/manage_student.html",
        student=student,
        rename=rename or RenameForm(name=student.name),
        confirmation=confirmation or ConfirmationForm(),
        resume_code=_reissued_code(student),
        code_id=members.resume_code_id(db(), student.id),
        entry=entries.of_student(db(), student.id),
        others=sorted(others, key=lambda each: folded(each.name)),
    )


def _code_to_replace(student: Member, code_id: str) -> str:
    """It follows from the old code, so a double click or a reload gives the same one."""
    return derived_code(current_key(), student.id, code_id)


def _reissued_code(student: Member) -> str:
    """The code that has just been issued, for as long as it is the student's."""
    if "replaced" not in request.args or not is_instructor():
        return ""
    code = _code_to_replace(student, request.args["replaced"])
    return code if members.with_resume_code(db(), code) else ""


@blueprint.post(f"{STUDENT}/reissue")
def reissue(number: int) -> ResponseReturnValue:
    """Assistants cannot do this, because a resume code opens the student's score."""
    student = numbered_student(number)
    code_id = request.form.get("code_id") or members.resume_code_id(db(), student.id)
    code = _code_to_replace(student, code_id)
    members.replace_resume_code(db(), current_assignment().id, student.id, code_id, code)
    if not members.with_resume_code(db(), code):
        flash("That page was out of date, so no new code was issued. Try again here.")
    return redirect(teach_url("students.manage", number=number, replaced=code_id), 303)


@blueprint.post(f"{STUDENT}/remove")
def remove(number: int) -> ResponseReturnValue:
    confirmation = ConfirmationForm(request.form)
    if not confirmation.validate():
        return _page(numbered_student(number), confirmation=confirmation), confirmation.error_status
    if student := members.student(db(), current_assignment().id, number):
        members.remove(db(), current_assignment().id, student.id)
    flash("The student and their work are no longer in the class.")
    return redirect(teach_url("dashboard.show"), 303)


def renew_preview_code() -> str:
    """The preview's resume code follows from the instructor's key, and changes only with it."""
    assignment = current_assignment()
    previewer = instructor(assignment, Role.PREVIEW)
    code = derived_code(current_key(), previewer.id)
    code_id = members.resume_code_id(db(), previewer.id)
    members.replace_resume_code(db(), assignment.id, previewer.id, code_id, code)
    return code


@blueprint.post("/preview")
def preview() -> ResponseReturnValue:
    remember("resume", renew_preview_code())
    return redirect(url_for("work.home"), 303)
