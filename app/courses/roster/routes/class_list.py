"""Upload the class list, confirm how it was read, and look after its places."""

from collections.abc import Mapping

from flask import Blueprint, abort, current_app, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from app.courses.course import ListRule
from app.courses.roster.columns import HEADING_LINES, Columns, guess_columns, guess_heading_line
from app.courses.roster.queries import class_lists, enrollments, entries
from app.courses.roster.upload import Upload
from app.courses.roster.views.class_list import ListView, ReviewView
from app.courses.routes.access import course_url, current_course
from app.engine.edit import Refused
from app.i18n import _, sentences
from app.parsing.characters import printable
from app.parsing.numerals import Unreadable
from app.parsing.spreadsheets import MAX_BYTES, Rows
from app.web.context import db, is_htmx
from app.web.forms import ConfirmationForm

blueprint = Blueprint("class_list", __name__, url_prefix="/list")


@blueprint.get("")
def show() -> ResponseReturnValue:
    return _page()


def _page(error: str = "", confirmation: ConfirmationForm | None = None) -> str:
    id = current_course().id
    view = ListView(class_lists.roster(db(), id))
    return render_template(
        "courses/roster/list.html",
        view=view,
        error=error,
        upload_id=class_lists.upload_id(db(), id),
        confirmation=confirmation or ConfirmationForm(),
    )


def _back() -> ResponseReturnValue:
    return redirect(course_url("class_list.show"), 303)


@blueprint.post("/upload")
def upload() -> ResponseReturnValue:
    if not (file := request.files.get("file")):
        return _page(_("Choose a file first.")), 400
    try:
        new = Upload.read(file.read(MAX_BYTES + 1))
    except Unreadable as cause:
        return _page(sentences(_("The list was not changed."), cause)), 400
    class_lists.hold_upload(db(), current_course().id, new)
    current_app.extensions["uploads"].start()
    return redirect(course_url("class_list.review", upload=new.id), 303)


@blueprint.get("/review")
def review() -> ResponseReturnValue:
    if not (view := _load_review()):
        return _no_longer_waiting()
    return _review_page(view, view.answers_following(request.args.get("follow", "")))


@blueprint.post("/review")
def confirm() -> ResponseReturnValue:
    course_id = current_course().id
    if "discard" in request.form:
        class_lists.discard_upload(db(), course_id, _upload_id())
        return _back()
    if not (view := _load_review()):
        return _no_longer_waiting()
    if not view.found:
        return _review_page(view, {}), 400
    numbers = (student.number for student in view.roster.students)
    answers = {number: request.form.get(f"place-{number}", "") for number in numbers}
    rule = ListRule.ANYONE if "anyone" in request.form else ListRule.ONLY_LISTED
    confirmed = class_lists.Confirmation(
        view.upload.id, request.form.get("shown", ""), answers, rule
    )
    try:
        class_lists.save(db(), course_id, view.found, confirmed)
    except Refused as refusal:
        if not (view := _load_review()):
            return _no_longer_waiting()
        return _review_page(view, answers, str(refusal)), 409
    flash(_("The class list is saved."))
    return _back()


def _upload_id() -> str:
    return printable(request.values.get("upload", ""))


def _load_review() -> ReviewView | None:
    course_id = current_course().id
    if not (held := class_lists.upload(db(), course_id, _upload_id())):
        return None
    encoding, error = request.values.get("encoding"), ""
    try:
        rows = held.rows(encoding)
    except Unreadable as cause:
        rows, error = held.cells, sentences(_("The file cannot be read in that alphabet."), cause)
    roster = class_lists.roster(db(), course_id)
    return ReviewView(held, held.encoding(encoding), rows, _chosen_columns(rows), roster, error)


def _no_longer_waiting() -> ResponseReturnValue:
    if is_htmx():
        return "", 204, {"HX-Redirect": request.url}
    flash(_("That upload is no longer waiting. This page shows the list as it is now."))
    return _back()


def _review_page(view: ReviewView, answers: Mapping[int, str], refusal: str = "") -> str:
    template = "courses/roster/_reading.html" if is_htmx() else "courses/roster/review.html"
    is_open = current_course().list_rule == ListRule.ANYONE
    anyone = "anyone" in request.form if request.form else is_open
    return render_template(template, view=view, answers=answers, refusal=refusal, anyone=anyone)


def _chosen_columns(rows: Rows) -> Columns:
    """The columns are guessed again whenever another line is chosen for the headings."""
    line = request.values.get("heading_line", guess_heading_line(rows), type=int)
    if not 0 <= line <= min(HEADING_LINES, len(rows)):
        abort(400, _("The file has no such line of headings."))
    if request.values.get("ticked_for", type=int) != line:
        return guess_columns(rows, line)
    names, ids = (
        [n for n in dict.fromkeys(request.values.getlist(kind, type=int)) if 0 <= n < len(rows[0])]
        for kind in ("names", "ids")
    )
    return Columns(line, names, ids)


@blueprint.post("/places")
def change_entry() -> ResponseReturnValue:
    """It releases the place of the student with one number, or gives a student a free place."""
    course_id = current_course().id
    students = {str(each.number): each for each in enrollments.students(db(), course_id)}
    if not (
        student := students.get(request.form.get("release") or request.form.get("student", ""))
    ):
        return _page(_("Choose a student who is still in the course.")), 400
    if "release" in request.form:
        entries.take_back(db(), course_id, student.id)
        flash(_("%(name)s now has no place on the list. Their work is kept.", name=student.name))
        return _back()
    try:
        entries.give(db(), course_id, printable(request.form.get("place", "")), student.id, "")
    except Refused as refusal:
        return _page(str(refusal)), 400
    flash(_("%(name)s now has that place on the list.", name=student.name))
    return _back()


@blueprint.post("/remove")
def remove() -> ResponseReturnValue:
    confirmation = ConfirmationForm(request.form)
    if not confirmation.validate():
        return _page(confirmation=confirmation), confirmation.error_status
    class_lists.remove(db(), current_course().id)
    flash(_("The course has no list now. Its students and their work are kept."))
    return _back()
