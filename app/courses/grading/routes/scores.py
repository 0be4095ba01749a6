"""Every student's score in an assignment, and one student's extension and override."""

from collections.abc import Callable
from functools import partial

from flask import Blueprint, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from app.courses.assignment import Member, Participation
from app.courses.grading.queries import history, policies
from app.courses.grading.routes.grades import load_summaries
from app.courses.grading.routes.own_score import load_score
from app.courses.grading.scoring import StudentRecord, score
from app.courses.grading.settings import (
    Adjustments,
    adjustment_entries,
    changed_adjustments,
    with_local_points,
    with_plain_points,
)
from app.courses.grading.views.assignment import ScoresView
from app.courses.lti.queries import launches, score_queue
from app.courses.queries import members
from app.courses.roster.queries import class_lists, entries
from app.courses.routes.access import (
    NUMBER,
    current_assignment,
    current_staff,
    numbered_member,
    teach_url,
)
from app.engine.entries import Entries, Invalid
from app.i18n import _
from app.web.context import db
from app.web.entries import FormEntries
from app.web.forms import submission

blueprint = Blueprint("scores", __name__)


@blueprint.before_request
def _require_homework() -> ResponseReturnValue | None:
    """A form that was open when the points were switched off is still saved."""
    if current_assignment().policy.is_on or request.method == "POST":
        return None
    return redirect(teach_url("settings.show"), 303)


@blueprint.get("/scores")
def show() -> ResponseReturnValue:
    assignment = current_assignment()
    roster = class_lists.roster(db(), assignment.course.id)
    students = [
        it for it in members.students(db(), assignment.id) if it.enrollment_id in roster.by_id
    ]
    found = load_summaries([assignment], roster.students)[assignment.id]
    view = ScoresView(
        assignment, students, found, roster, score_queue.statuses(db(), assignment.id)
    )
    links = launches.links_of(db(), assignment.id)
    return render_template("courses/grading/scores.html", view=view, links=links)


@blueprint.route(f"/scores/{NUMBER}", methods=["GET", "POST"])
def student(number: int) -> ResponseReturnValue:
    student = numbered_member(number)
    if request.method != "POST":
        return _student_page(student, FormEntries.opening)
    sent = with_plain_points(submission())
    if "no_extension" in request.form:
        sent = sent._replace(typed={**sent.typed, "extension": ""})

    def change(participation: Participation, record: StudentRecord) -> Adjustments:
        assignment, member = participation
        now = score(assignment.plan, assignment.policy, record)
        before = Adjustments(record.override, member.extension)
        return changed_adjustments(sent, assignment.policy, now, before)

    try:
        policies.adjust(db(), current_assignment().id, student.id, current_staff(), change)
    except Invalid as fault:
        refused = partial(FormEntries.refused, sent, fault=fault)
        return _student_page(student, refused), 400
    if sent.opened_with is None or sent.changes({}):
        flash(_("Your changes are saved."), "done")
    else:
        flash(_("You changed nothing in the form. It now shows what is stored."))
    return redirect(teach_url("scores.student", number=number), 303)


def _student_page(student: Member, form: Callable[[Entries], FormEntries]) -> str:
    view = load_score(Participation(current_assignment(), student))
    changes = history.of_course(db(), view.assignment.course.id, student.enrollment_id)
    stored = Adjustments(view.record.override, student.extension)
    shown = form(adjustment_entries(stored, view.policy.zone))
    return render_template(
        "courses/grading/student.html",
        view=view,
        form=shown._replace(texts=with_local_points(shown.texts)),
        entry=entries.of_student(db(), student.enrollment_id),
        changes=[it for it in changes if it.assignment_id == view.assignment.id],
    )
