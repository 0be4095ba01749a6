"""Read and mark what students have written."""

import time

from flask import Blueprint, abort, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from app.classes.classroom import Member
from app.classes.codes import fingerprint
from app.classes.homework.rubric import ROWS, read_rubric, rubric_entries
from app.classes.writing import Mark, read_comment, written_parts
from app.engine.errors import Refused
from app.parsing.characters import printable
from app.parsing.numerals import Unreadable
from app.store import assignments, marks, members, writings
from app.views.http import polling
from app.views.http.context import db
from app.views.render.entries import FormEntries
from app.views.render.teach.writing import WritingView, Written
from app.views.teach.access import (
    NUMBER,
    current_class,
    for_assistants_too,
    numbered_student,
    teach_url,
)
from app.views.teach.controls import load_overview
from app.workshop.authored.reading import Invalid

blueprint = Blueprint("writing", __name__, url_prefix="/writing")


def _pages() -> list[str]:
    classroom = current_class()
    return [id for id in classroom.pages if written_parts(classroom.activity(id))]


def _asked_page() -> str:
    """A mark or a rubric must never land on another page than the one that it was for."""
    if (page := request.args.get("page", "")) not in _pages():
        abort(404, "The plan has no such page with writing. It may have been dropped.")
    return page


def _load(page: str) -> WritingView:
    classroom = current_class()
    students = members.students(db(), classroom.id)
    return WritingView(
        classroom,
        _pages(),
        page,
        students,
        writings.of_students(db(), classroom, page, students) if page else {},
        marks.of_class(db(), classroom.id),
    )


@blueprint.get("")
@for_assistants_too
def show() -> ResponseReturnValue:
    classroom, pages = current_class(), _pages()
    wanted = (request.args.get("page"), classroom.showing, *pages)
    page = next((id for id in wanted if id in pages), "") or ""
    version = (page, load_overview(classroom)[0].revision, classroom.plan, classroom.assignment)
    return polling.serve("teach/writing.html", version, lambda: _load(page))


@blueprint.route(f"/{NUMBER}", methods=["GET", "POST"])
@for_assistants_too
def mark(number: int) -> ResponseReturnValue:
    page, student, error = _asked_page(), numbered_student(number), ""
    if request.method == "POST":
        try:
            given = _save_mark(page, student)
        except (Refused, Unreadable) as cause:
            error = str(cause)
        else:
            return _move_on(page, student, given)
    view = _load(page)
    if not (written := view.of_student(number)):
        abort(404, "This student has no text on this page now.")
    html = render_template(
        "teach/marking.html",
        view=view,
        written=written,
        comment=request.form.get("comment", written.mark.comment),
        comment_id=fingerprint(written.mark.comment),
        error=error,
    )
    return html, 400 if error else 200


def _save_mark(page: str, student: Member) -> Mark:
    """Only what this marker has changed is saved, so that another marker's work is kept."""
    form, comment = request.form, read_comment(request.form.get("comment", ""))
    written_at = form.get("written_at", 0.0, type=float)
    if not 0 <= written_at <= time.time() + 3600:
        raise Refused("That form is damaged. Choose the mark again here.")

    def change(mark: Mark) -> Mark:
        if "level" in form:
            mark = Mark(
                form["level"], printable(form.get("text_id", ""))[:64], written_at, mark.comment
            )
        is_edited = "comment" in form and fingerprint(comment) != form.get("comment_id")
        return mark._replace(comment=comment) if is_edited else mark

    return marks.change(db(), current_class().id, page, student.id, change)


def _move_on(page: str, student: Member, given: Mark) -> ResponseReturnValue:
    view, go = _load(page), request.form.get("go", "")
    target: Written | None = view.of_student(student.number)
    if go in ("previous", "next"):
        target = view.neighbour(student.number, 1 if go == "next" else -1) or target
    elif request.form.get("level") and (
        level := current_class().assignment.level(page, given.value)
    ):
        flash(f"You marked {student.name}: {level.name}.", "done")
        target = view.next_to_mark(student.number)
    else:
        flash(
            "The mark has been taken away." if "level" in request.form else "The comment is saved.",
            "done",
        )
    if not target:
        return redirect(teach_url("writing.show", page=page), 303)
    return redirect(teach_url("writing.mark", number=target.student.number, page=page), 303)


@blueprint.route("/rubric", methods=["GET", "POST"])
def rubric() -> ResponseReturnValue:
    classroom, page = current_class(), _asked_page()
    form = FormEntries(request.form or rubric_entries(classroom.assignment.rubric(page)))
    if request.method == "POST":
        try:
            assignments.change(
                db(),
                classroom.id,
                lambda it: it.with_rubric(page, read_rubric(request.form, it.rubric(page))),
            )
        except Refused as cause:
            errors = cause.errors if isinstance(cause, Invalid) else {"levels": str(cause)}
            form = form._replace(errors=errors)
        else:
            flash("The rubric is saved. Marked answers keep their levels, at the new percents.")
            return redirect(teach_url("writing.show", page=page), 303)
    html = render_template(
        "teach/rubric.html", page=classroom.plan.page(page), form=form, rows=ROWS
    )
    return html, 400 if form.errors else 200
