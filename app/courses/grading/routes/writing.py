"""Read and mark what students have written."""

from dataclasses import replace
from functools import partial
from itertools import chain

from flask import Blueprint, abort, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from app.courses.assignment import Member
from app.courses.grading.marking import changed_mark, mark_entries
from app.courses.grading.queries import marks, policies, scores, writings
from app.courses.grading.rubric import (
    ROW_ENTRIES,
    ROWS,
    changed_rubric,
    in_own_words,
    rubric_entries,
    with_stored_words,
)
from app.courses.grading.scoring import TOTAL
from app.courses.grading.views.writing import WritingView, Written
from app.courses.grading.writing import Mark
from app.courses.live.routes.dashboard import load_overview
from app.courses.queries import members
from app.courses.routes.access import (
    NUMBER,
    current_assignment,
    current_staff,
    for_assistants_too,
    numbered_member,
    teach_url,
)
from app.engine.edit import Refused
from app.engine.entries import Invalid
from app.i18n import _
from app.web import polling
from app.web.context import db
from app.web.entries import FormEntries
from app.web.forms import submission

blueprint = Blueprint("writing", __name__, url_prefix="/writing")


def _pages() -> list[str]:
    assignment = current_assignment()
    return [id for id in assignment.pages if assignment.plan.page(id).written_parts]


def _asked_page() -> str:
    """A mark or a rubric must never land on another page than the one that it was for."""
    if (page := request.args.get("page", "")) not in _pages():
        abort(404, _("The plan has no such page with writing. It may have been dropped."))
    return page


def _load(page: str) -> WritingView:
    assignment = current_assignment()
    students = members.students(db(), assignment.id)
    return WritingView(
        assignment,
        _pages(),
        page,
        students,
        writings.of_students(db(), assignment, page, students) if page else {},
        marks.of_assignment(db(), assignment.id),
    )


@blueprint.get("")
@for_assistants_too
def show() -> ResponseReturnValue:
    assignment, pages = current_assignment(), _pages()
    wanted = (request.args.get("page"), assignment.showing, *pages)
    page = next((id for id in wanted if id in pages), "") or ""
    version = (page, load_overview(assignment)[0].revision, assignment.plan, assignment.policy)
    return polling.serve("courses/grading/writing.html", version, lambda: _load(page))


@blueprint.route(f"/{NUMBER}", methods=["GET", "POST"])
@for_assistants_too
def mark(number: int) -> ResponseReturnValue:
    page, student, fault = _asked_page(), numbered_member(number), None
    if request.method == "POST":
        sent = submission()
        change = partial(changed_mark, sent)
        try:
            given = marks.change(
                db(), current_assignment().id, page, student.id, current_staff(), change
            )
            return _move_on(page, student, given)
        except Invalid as cause:
            fault = cause
    view = _load(page)
    if not (written := view.of_student(number)):
        abort(404, _("This student has no text on this page now."))
    stored = mark_entries(written.mark)
    html = render_template(
        "courses/grading/marking.html",
        view=view,
        written=written,
        form=FormEntries.refused(sent, stored, fault) if fault else FormEntries.opening(stored),
        is_overridden=_is_overridden(student, page),
    )
    return html, 400 if fault else 200


def _is_overridden(student: Member, page: str) -> bool:
    assignment = current_assignment()
    points = scores.record_to_show(db(), assignment, student).override.points
    return assignment.policy.is_on and (page in points or TOTAL in points)


def _move_on(page: str, student: Member, given: Mark) -> ResponseReturnValue:
    view, go, level = _load(page), request.form.get("go", ""), None
    target: Written | None = view.of_student(student.number)
    if go in ("previous", "next"):
        target = view.neighbour(student.number, 1 if go == "next" else -1) or target
    elif request.form.get("level") and (
        level := current_assignment().policy.level(page, given.value)
    ):
        flash(_("You marked %(name)s: %(level)s.", name=student.name, level=level.label), "done")
        target = view.next_to_mark(student.number)
    else:
        flash(
            _("The mark has been taken away.")
            if "level" in request.form
            else _("The comment is saved."),
            "done",
        )
    if not target:
        return redirect(teach_url("writing.show", page=page), 303)
    return redirect(teach_url("writing.mark", number=target.student.number, page=page), 303)


@blueprint.route("/rubric", methods=["GET", "POST"])
def rubric() -> ResponseReturnValue:
    assignment, page = current_assignment(), _asked_page()
    form = FormEntries.opening(stored := rubric_entries(assignment.policy.rubric(page)))
    if request.method == "POST":
        sent = with_stored_words(submission(chain(*ROW_ENTRIES.values())), stored)
        try:
            policies.change(
                db(),
                assignment.id,
                lambda it: replace(
                    it,
                    policy=it.policy.with_rubric(
                        page, changed_rubric(sent, it.policy.rubric(page))
                    ),
                ),
            )
        except Refused as cause:
            fault = cause if isinstance(cause, Invalid) else Invalid({"levels": str(cause)})
            form = FormEntries.refused(sent, stored, fault)
        else:
            flash(_("The rubric is saved. Marked answers keep their levels, at the new percents."))
            return redirect(teach_url("writing.show", page=page), 303)
    form = form._replace(texts={name: in_own_words(text) for name, text in form.texts.items()})
    html = render_template(
        "courses/grading/rubric.html", page=assignment.plan.page(page), form=form, rows=ROWS
    )
    return html, 400 if form.errors else 200
