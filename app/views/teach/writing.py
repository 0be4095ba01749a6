"""Read and mark what students have written."""

from collections.abc import Sequence

from flask import Blueprint, abort, redirect, request
from flask.typing import ResponseReturnValue

from app.classes.classroom import Classroom, Member
from app.classes.writing import MARKS, Mark, written_parts
from app.parsing.characters import printable
from app.store import marks, members, results
from app.views.http import polling
from app.views.http.context import db, is_htmx
from app.views.render.teach.writing import WritingView
from app.views.teach.access import current_class, for_assistants_too

blueprint = Blueprint("writing", __name__)


@blueprint.route("/writing", methods=["GET", "POST"])
@for_assistants_too
def show() -> ResponseReturnValue:
    classroom = current_class()
    pages = [id for id in classroom.pages if written_parts(classroom.activity(id))]
    wanted = (request.args.get("page"), classroom.showing, *pages)
    page = next((id for id in wanted if id in pages), "") or ""
    students = members.students(db(), classroom.id)
    if request.method == "POST":
        _give_mark(classroom, pages, students)
        if not is_htmx():
            return redirect(request.url, 303)
    view = WritingView(
        classroom,
        pages,
        page,
        students,
        results.texts(db(), classroom, page),
        marks.of_class(db(), classroom.id),
    )
    version = (classroom.plan, page, view.size, view.written)
    return polling.serve("teach/writing.html", version, lambda: view)


def _give_mark(classroom: Classroom, pages: Sequence[str], students: Sequence[Member]) -> None:
    """A button posts `mark=<page> <student's number> <mark> <the text's id>`."""
    words = printable(request.form.get("mark", "")).split(" ")
    page, number, mark, text_id = [*words, "", "", ""][:4]
    by_number = {str(each.number): each for each in students}
    if page not in pages or number not in by_number or mark not in ("", *MARKS):
        abort(400, "That mark cannot be given. The student or the page may have been removed.")
    marks.give(db(), classroom.id, page, by_number[number].id, Mark(mark, text_id[:64]))
