"""Every student's score, the gradebook file, and one student's extension and override."""

from collections.abc import Mapping

from flask import Blueprint, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from app.classes.classroom import Enrollment, Member
from app.classes.homework.settings import override_entries, read_extension, read_override
from app.classes.homework.times import as_entry
from app.parsing.numerals import Unreadable
from app.store import (
    assignments,
    class_lists,
    launches,
    members,
    places,
    score_queue,
    scores,
)
from app.views.class_bar import load_score
from app.views.http.background import move_to_background
from app.views.http.context import db
from app.views.render.entries import FormEntries
from app.views.render.teach.homework import ScoresView
from app.views.teach.access import NUMBER, current_class, download_of, numbered_student, teach_url
from app.workshop.authored.reading import Invalid

blueprint = Blueprint("scores", __name__)


@blueprint.before_request
def _require_homework() -> ResponseReturnValue | None:
    if current_class().assignment.is_on:
        return None
    return redirect(teach_url("homework.settings.show"), 303)


def _load() -> ScoresView:
    move_to_background()
    classroom = current_class()
    students = members.students(db(), classroom.id)
    return ScoresView(
        classroom,
        students,
        scores.of_students(db(), classroom, students),
        class_lists.layout(db(), classroom.id),
        places.of_class(db(), classroom.id),
        score_queue.statuses(db(), classroom.id),
        launches.list_keys(db(), classroom.id),
        any(link.line_item for link in launches.links_of(db(), classroom.id)),
    )


@blueprint.get("/scores")
def show() -> ResponseReturnValue:
    return _page(_load(), {})


def _page(view: ScoresView, errors: Mapping[str, str]) -> str:
    return render_template(
        "teach/homework/scores.html",
        view=view,
        form=FormEntries(request.args, errors),
    )


@blueprint.get("/gradebook.csv")
def gradebook_file() -> ResponseReturnValue:
    view = _load()
    if not (file := view.gradebook):
        flash("Upload a class list first. The gradebook file is made from it.")
        return redirect(teach_url("homework.class_list.show"))
    column = request.args.get("column", file.usual_column)
    if column and column not in file.columns:
        return _page(view, {"column": "That assignment cannot be chosen now. Choose again."}), 400
    if not view.possible:
        return _page(view, {"out_of": "No page of the plan has any points."}), 400
    try:
        out_of = file.out_of(column, request.args.get("out_of", ""), view.possible)
    except Unreadable as cause:
        return _page(view, {"out_of": str(cause)}), 400
    data = file.write(view.places, view.shares(with_zeros="zeros" in request.args), column, out_of)
    return download_of(data, "gradebook.csv")


@blueprint.route(f"/scores/{NUMBER}", methods=["GET", "POST"])
def student(number: int) -> ResponseReturnValue:
    student = numbered_student(number)
    if request.method != "POST":
        return _student_page(student, {})
    try:
        flash(_extend(student) if "extension" in request.form else _override(student))
    except Invalid as invalid:
        return _student_page(student, invalid.errors), 400
    return redirect(teach_url("homework.scores.student", number=number), 303)


def _extend(student: Member) -> str:
    classroom = current_class()
    extension = read_extension(
        {} if "no_extension" in request.form else request.form, classroom.assignment
    )
    assignments.extend(db(), classroom.id, student.id, extension)
    return "The extension is saved." if extension else "This student has no extension."


def _override(student: Member) -> str:
    view = load_score(Enrollment(current_class(), student))
    override = read_override(request.form.to_dict(), view.score, view.record.override)
    assignments.override(db(), current_class().id, student.id, override)
    return "Your points are saved." if override.points else "The score follows the student's work."


def _student_page(student: Member, errors: Mapping[str, str]) -> str:
    view = load_score(Enrollment(current_class(), student))
    stored = override_entries(view.record.override)
    stored["extension"] = as_entry(student.extension, view.assignment.zone)
    return render_template(
        "teach/homework/student.html",
        view=view,
        form=FormEntries(stored | request.form.to_dict(), errors),
        place=places.of_student(db(), student.id),
    )
