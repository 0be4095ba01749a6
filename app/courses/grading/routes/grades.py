"""The course's gradebook, its files, and the record of who changed a grade."""

import time
from collections.abc import Mapping, Sequence

from flask import Blueprint, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from app.courses.assignment import Assignment
from app.courses.course import Enrollment
from app.courses.grading.gradebook import Gradebook, Summaries, graded
from app.courses.grading.queries import history, scores, summaries
from app.courses.grading.scoring import NOTHING
from app.courses.grading.views.gradebook import GradebookView
from app.courses.lti.queries import launches
from app.courses.queries import members
from app.courses.reports.export import change_rows
from app.courses.roster.queries import class_lists, enrollments
from app.courses.routes.access import (
    all_assignments,
    course_url,
    current_course,
    download_of,
    report,
)
from app.display.spreadsheet import to_csv
from app.engine.entries import Invalid
from app.i18n import _
from app.web import polling
from app.web.context import db, is_htmx
from app.web.entries import FormEntries
from app.web.polling import LivePart

blueprint = Blueprint("grades", __name__)


def load_summaries(assignments: Sequence[Assignment], students: Sequence[Enrollment]) -> Summaries:
    """Those that are out of date are worked out again, and kept for the next time."""
    found = {}
    for assignment, (current, outdated) in zip(
        assignments, summaries.of_assignments(db(), assignments), strict=True
    ):
        if outdated := outdated.intersection(each.id for each in students):
            again = [
                it for it in members.students(db(), assignment.id) if it.enrollment_id in outdated
            ]
            fresh = report(len(again), scores.summaries, db(), assignment, again)
            summaries.store(db(), assignment, again, fresh)
            current |= {each.enrollment_id: fresh[each.id] for each in again}
        # A student may have been removed in the meantime.
        found[assignment.id] = {it.id: current.get(it.id, NOTHING) for it in students}
    return found


def _load() -> Gradebook:
    course, assignments = current_course(), graded(all_assignments())
    roster = class_lists.roster(db(), course.id)
    links = launches.links_of(db(), *(each.id for each in assignments))
    linked = {link.assignment_id for link in links if link.line_item}
    found = load_summaries(assignments, roster.students)
    return Gradebook(course, assignments, roster, found, linked, time.time())


def _stamp() -> str:
    course, assignments = current_course(), graded(all_assignments())
    shown = [(it.title, it.plan, it.policy, it.is_hidden(time.time())) for it in assignments]
    students = enrollments.students(db(), course.id)
    return polling.stamp_of((course, shown, students, summaries.version(db(), assignments)))


@blueprint.get("/grades")
def show() -> ResponseReturnValue:
    if is_htmx() and request.args.get("stamp") == _stamp():
        return "", 204
    return _page({})


def _page(errors: Mapping[str, str]) -> str:
    stamp, book = _stamp(), _load()
    return render_template(
        "web/_live.html" if is_htmx() else "courses/grading/grades.html",
        live=LivePart(GradebookView(book), stamp),
        book=book,
        form=FormEntries(request.args, errors),
    )


@blueprint.get("/grades.csv")
def table() -> ResponseReturnValue:
    return download_of(to_csv(_load().rows()), "grades.csv")


@blueprint.get("/gradebook.csv")
def import_file() -> ResponseReturnValue:
    book = _load()
    if not book.roster.layout:
        flash(_("Upload a class list first. The gradebook file is made from it."))
        return redirect(course_url("class_list.show"))
    try:
        return download_of(book.import_file(book.roster.layout, request.args), "gradebook.csv")
    except Invalid as fault:
        return _page(fault.errors), 400


@blueprint.get("/changes.csv")
def changes() -> ResponseReturnValue:
    rows = change_rows(all_assignments(), history.of_course(db(), current_course().id))
    return download_of(to_csv(rows), "changes.csv")
