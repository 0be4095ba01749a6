"""An assignment's results, as files."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from app.courses.assignment import Assignment, Member
from app.courses.grading.queries import marks, scores
from app.courses.live.queries import votes
from app.courses.queries import members
from app.courses.reports import export
from app.courses.reports import queries as results
from app.courses.roster.queries import class_lists
from app.courses.routes.access import current_assignment, download_of, report
from app.db.database import Database
from app.display.spreadsheet import to_csv
from app.web.context import db

blueprint = Blueprint("reports", __name__)


@blueprint.get("/exports")
def show() -> ResponseReturnValue:
    return render_template("courses/reports/exports.html")


@blueprint.get("/<any(students, attempts, votes, scores):table>.csv")
def download(table: str) -> ResponseReturnValue:
    assignment = current_assignment()
    students = members.students(db(), assignment.id)
    data = report(len(students), _export, db(), assignment, students, table)
    return download_of(data, f"{table}.csv")


def _export(db: Database, assignment: Assignment, students: list[Member], table: str) -> bytes:
    if table == "attempts":
        rows = export.attempt_rows(assignment, students, results.entries(db, assignment))
    elif table == "votes":
        rows = export.vote_rows(assignment, students, votes.of_students(db, assignment))
    elif table == "scores":
        found = scores.of_students(db, assignment, students)
        rows = export.score_rows(
            assignment, students, found, class_lists.roster(db, assignment.course.id).sure_entry_of
        )
    else:
        work, record = results.work(db, assignment), results.entries(db, assignment)
        pages = (it.id for it in assignment.plan.pages_ever if it.kind.text_cells(it, {}))
        texts = {id: results.texts(db, assignment, id) for id in pages}
        given = marks.of_assignment(db, assignment.id)
        found = scores.of_students(db, assignment, students if assignment.policy.is_on else [])
        rows = export.student_rows(assignment, students, work, record, texts, given, found)
    return to_csv(rows)
