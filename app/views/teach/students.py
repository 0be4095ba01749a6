"""One student: their current board and attempts, and what the instructor can do about them."""

from dataclasses import replace

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import StringField

from app.classes.classroom import Enrollment, Member, Role, instructor
from app.classes.names import read_name
from app.store import members, results
from app.store.workspaces import Outcome
from app.views.activity_view import ActivityView
from app.views.http import polling
from app.views.http.context import db, jobs
from app.views.http.forms import ConfirmationForm, PageForm, shows_refusal
from app.views.http.identity import remember
from app.views.page_sequence import PageSequence
from app.views.render.teach.student import StudentView
from app.views.teach.access import current_class, teach_url

blueprint = Blueprint("students", __name__)
STUDENT = "/students/<int(max=999999999):number>"


class RenameForm(PageForm):
    name = StringField("Name")

    @shows_refusal
    def validate_name(self, field: StringField) -> None:
        field.data = read_name(field.data or "")


def _student(number: int) -> Member:
    student = members.student(db(), current_class().id, number)
    return student or abort(404, "The class has no such student.")


@blueprint.get(f"{STUDENT}/<path:id>")
def board(number: int, id: str) -> ResponseReturnValue:
    classroom, student = current_class(), _student(number)
    if id not in classroom.pages:
        abort(404)
    root_url = teach_url("students.manage", number=number)
    pages = PageSequence.of_class(Enrollment(classroom, student), root_url)
    pages = replace(pages, has_back_and_next=False)
    activity_view = ActivityView(pages.learner, pages.activity(id), pages, offers_link=False)
    workspace = activity_view.load()
    return polling.serve(
        "teach/student.html",
        (student, workspace.revision, classroom.pages, jobs().finished),
        lambda: StudentView(
            student,
            activity_view.sheet(Outcome(workspace)),
            pages.page_links(id),
            results.entries(db(), classroom, id, student.id),
        ),
    )


@blueprint.route(STUDENT, methods=["GET", "POST"])
def manage(number: int) -> ResponseReturnValue:
    student = _student(number)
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
    resume_code: str = "",
) -> str:
    return render_template(
        "teach/manage_student.html",
        student=student,
        rename=rename or RenameForm(name=student.name),
        confirmation=confirmation or ConfirmationForm(),
        resume_code=resume_code,
    )


@blueprint.post(f"{STUDENT}/reissue")
def reissue(number: int) -> ResponseReturnValue:
    student = _student(number)
    return _page(student, resume_code=members.reissue_resume_code(db(), student.id))


@blueprint.post(f"{STUDENT}/remove")
def remove(number: int) -> ResponseReturnValue:
    student, confirmation = _student(number), ConfirmationForm(request.form)
    if not confirmation.validate():
        return _page(student, confirmation=confirmation), confirmation.error_status
    members.remove(db(), student.id)
    flash("The student and their work have been removed.")
    return redirect(teach_url("dashboard.show"), 303)


@blueprint.post("/preview")
def preview() -> ResponseReturnValue:
    previewer = instructor(current_class(), Role.PREVIEW)
    remember("resume", members.reissue_resume_code(db(), previewer.id))
    return redirect(url_for("classroom.home"), 303)
