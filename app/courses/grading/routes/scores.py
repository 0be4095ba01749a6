"""Every student's score, the gradebook file, and one student's extension and override."""

from collections.abc import Callable, Mapping
from functools import partial

from flask import Blueprint, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from app.courses.assignment import Member, Participation
from app.courses.grading.queries import policies, scores
from app.courses.grading.scoring import StudentRecord, score
from app.courses.grading.settings import Adjustments, adjustment_entries, changed_adjustments
from app.courses.grading.views.homework import ScoresView
from app.courses.live.routes.bar import load_score
from app.courses.lti.queries import launches, score_queue
from app.courses.roster.queries import class_lists, entries, members
from app.courses.routes.access import (
    NUMBER,
    current_assignment,
    download_of,
    numbered_student,
    report,
    teach_url,
)
from app.engine.entries import Entries, Invalid
from app.parsing.numerals import Unreadable
from app.web.context import db
from app.web.entries import FormEntries
from app.web.forms import submission

blueprint = Blueprint("scores", __name__)


@blueprint.before_request
def _require_homework() -> ResponseReturnValue | None:
    """A form that was open when the homework was switched off is still saved."""
    if current_assignment().policy.is_on or request.method == "POST":
        return None
    return redirect(teach_url("homework.settings.show"), 303)


def _load() -> ScoresView:
    assignment = current_assignment()
    students = members.students(db(), assignment.id)
    return ScoresView(
        assignment,
        students,
        report(students, scores.summaries, db(), assignment, students),
        class_lists.layout(db(), assignment.id),
        entries.of_class(db(), assignment.id),
        score_queue.statuses(db(), assignment.id),
        launches.list_keys(db(), assignment.id),
        any(link.line_item for link in launches.links_of(db(), assignment.id)),
    )


@blueprint.get("/scores")
def show() -> ResponseReturnValue:
    return _page(_load(), {})


def _page(view: ScoresView, errors: Mapping[str, str]) -> str:
    return render_template(
        "courses/grading/scores.html",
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
    data = file.write(view.entries, view.shares(with_zeros="zeros" in request.args), column, out_of)
    return download_of(data, "gradebook.csv")


@blueprint.route(f"/scores/{NUMBER}", methods=["GET", "POST"])
def student(number: int) -> ResponseReturnValue:
    student = numbered_student(number)
    if request.method != "POST":
        return _student_page(student, FormEntries.opening)
    sent = submission()
    if "no_extension" in request.form:
        sent = sent._replace(typed={**sent.typed, "extension": ""})

    def change(participation: Participation, record: StudentRecord) -> Adjustments:
        assignment, member = participation
        now = score(assignment.plan, assignment.policy, record)
        before = Adjustments(record.override, member.extension)
        return changed_adjustments(sent, assignment.policy, now, before)

    try:
        policies.adjust(db(), current_assignment().id, student.id, change)
    except Invalid as fault:
        refused = partial(FormEntries.refused, sent, fault=fault)
        return _student_page(student, refused), 400
    if sent.opened_with is None or sent.changes({}):
        flash("Your changes are saved.", "done")
    else:
        flash("You changed nothing in the form. It now shows what is stored.")
    return redirect(teach_url("homework.scores.student", number=number), 303)


def _student_page(student: Member, form: Callable[[Entries], FormEntries]) -> str:
    view = load_score(Participation(current_assignment(), student))
    stored = Adjustments(view.record.override, student.extension)
    return render_template(
        "courses/grading/student.html",
        view=view,
        form=form(adjustment_entries(stored, view.policy.zone)),
        entry=entries.of_student(db(), student.id),
    )
