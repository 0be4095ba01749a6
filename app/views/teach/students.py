"""One student: their current board and attempts, and what the instructor can do about them."""

from flask import Blueprint, abort, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from app.classes.classroom import Member, Role
from app.classes.names import read_name
from app.engine.activity import Refused
from app.store import members, results, workspaces
from app.store.classes import staff_id
from app.views.http import polling as live
from app.views.http.identity import db, remember
from app.views.pages.classroom import class_desk
from app.views.pages.labs import fitter
from app.views.teach.owner import room, teach_url

blueprint = Blueprint("students", __name__)
STUDENT = "/students/<int(max=999999999):number>"


def _student(number: int) -> Member:
    return members.student(db(), room(), number) or abort(404, "The class has no such student.")


@blueprint.get(f"{STUDENT}/<path:id>")
def board(number: int, id: str) -> ResponseReturnValue:
    student = _student(number)
    desk = class_desk(room(), student, id, teach_url("students.manage", number=number))
    desk.overrides = {"share_link": "", "back": None, "onward": None}
    workspace = desk.load()
    return live.serve(
        "teach/student.html",
        "teach/_student.html",
        (student, workspace.revision, room().pages, fitter().finished),
        lambda: {
            **desk.context(workspace),
            "student": student,
            "credited": workspaces.credited(db(), desk.learner),
            "entries": results.entries(db(), room(), id, student.id),
        },
    )


@blueprint.route(STUDENT, methods=["GET", "POST"])
def manage(number: int) -> ResponseReturnValue:
    student = _student(number)
    if request.method != "POST":
        return _form(student, student.name)
    try:
        members.rename(db(), student.id, read_name(request.form.get("name", "")))
    except Refused as refusal:
        return _form(student, request.form.get("name", ""), {"name": str(refusal)}), 400
    flash("The student has been renamed.")
    return redirect(request.url, 303)


def _form(student: Member, name: str, errors: dict[str, str] | None = None, code: str = "") -> str:
    return render_template(
        "teach/manage_student.html", student=student, name=name, errors=errors or {}, code=code
    )


@blueprint.post(f"{STUDENT}/reissue")
def reissue(number: int) -> ResponseReturnValue:
    student = _student(number)
    return _form(student, student.name, code=members.reissue(db(), student.id))


@blueprint.post(f"{STUDENT}/remove")
def remove(number: int) -> ResponseReturnValue:
    student = _student(number)
    if "sure" not in request.form:
        return _form(student, student.name, {"sure": "Tick the box to confirm."}), 400
    members.remove(db(), student.id)
    flash("The student and their work have been removed.")
    return redirect(teach_url("dashboard.show"), 303)


@blueprint.post("/preview")
def preview() -> ResponseReturnValue:
    remember("resume", members.reissue(db(), staff_id(room(), Role.PREVIEW)))
    return redirect(f"{request.script_root}/class", 303)
