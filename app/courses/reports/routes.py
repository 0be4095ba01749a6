"""A class's results, as files."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from app.courses.classroom import Classroom, Member
from app.courses.grading.queries import marks, scores
from app.courses.live.queries import votes
from app.courses.reports import export
from app.courses.reports import queries as results
from app.courses.roster.queries import members, places
from app.courses.routes.access import current_class, download_of, report
from app.db.database import Database
from app.display.spreadsheet import to_csv
from app.web.context import db

blueprint = Blueprint("reports", __name__)


@blueprint.get("/<any(students, attempts, votes, scores):table>.csv")
def download(table: str) -> ResponseReturnValue:
    classroom = current_class()
    students = members.students(db(), classroom.id)
    data = report(students, _export, db(), classroom, students, table)
    return download_of(data, f"{table}.csv")


def _export(db: Database, classroom: Classroom, students: list[Member], table: str) -> bytes:
    if table == "attempts":
        rows = export.attempt_rows(classroom, students, results.entries(db, classroom))
    elif table == "votes":
        rows = export.vote_rows(classroom, students, votes.of_students(db, classroom))
    elif table == "scores":
        found = scores.of_students(db, classroom, students)
        rows = export.score_rows(classroom, students, found, places.of_class(db, classroom.id))
    else:
        work, entries = results.work(db, classroom), results.entries(db, classroom)
        pages = (it.id for it in classroom.plan.pages_ever if it.kind.text_cells(it, {}))
        texts = {id: results.texts(db, classroom, id) for id in pages}
        given = marks.of_class(db, classroom.id)
        found = scores.of_students(db, classroom, students if classroom.assignment.is_on else [])
        rows = export.student_rows(classroom, students, work, entries, texts, given, found)
    return to_csv(rows)
