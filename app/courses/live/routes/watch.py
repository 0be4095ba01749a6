"""An assignment from a student's side, for the staff: one student's page, and the preview."""

from dataclasses import replace

from flask import Blueprint, abort, redirect
from flask.typing import ResponseReturnValue

from app.courses.assignment import Participation
from app.courses.codes import RESUME_LENGTH, new_code
from app.courses.live.routes.pages import ClassPages
from app.courses.live.views.student import StudentView
from app.courses.reports import queries as results
from app.courses.roster.queries import resume_codes
from app.courses.routes.access import (
    NUMBER,
    current_access,
    current_assignment,
    for_assistants_too,
    numbered_member,
    teach_url,
)
from app.courses.routes.signed_in import class_url, hold
from app.engine.beat import WHOLE
from app.learn.practice import queries as practice
from app.learn.practice.rules import PRACTICE
from app.web import polling
from app.web.activity.receipt import Receipt
from app.web.activity.routes import ActivityView
from app.web.context import db, jobs

blueprint = Blueprint("watch", __name__)


@blueprint.get(f"/students/{NUMBER}/<path:id>")
@for_assistants_too
def board(number: int, id: str) -> ResponseReturnValue:
    assignment, student = current_assignment(), numbered_member(number)
    if id not in assignment.pages:
        abort(404)
    root_url = f"{teach_url('dashboard.show')}/students/{number}"
    pages = ClassPages.of(Participation(assignment, student), root_url)
    pages = replace(pages, has_back_and_next=False)
    latest = practice.latest(db(), pages.learner.id) if id == PRACTICE else ""
    activity_view = ActivityView(
        pages.learner, pages.activity(latest or id), pages, offers_link=False, layout=WHOLE
    )
    workspace = activity_view.load()
    return polling.serve(
        "courses/live/student.html",
        (student, latest, workspace.revision, assignment.plan, jobs().finished),
        lambda: StudentView(
            student,
            activity_view.sheet(workspace, Receipt()),
            pages.page_links(id),
            results.entries(db(), assignment, id, [student.id]),
        ),
    )


@blueprint.post("/preview")
def preview() -> ResponseReturnValue:
    access, code = current_access(), new_code(RESUME_LENGTH)
    resume_codes.open_preview(db(), access.course.id, code, access.expires)
    hold(code)
    return redirect(class_url(current_assignment().id), 303)
