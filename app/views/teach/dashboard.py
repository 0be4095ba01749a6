"""The live dashboard, its pacing controls, and the written conclusions."""

from flask import Blueprint, abort, redirect, request
from flask.typing import ResponseReturnValue

from app.classes.classroom import Classroom
from app.classes.notes import NOTES
from app.classes.progress import Status
from app.engine.activity import Refused
from app.store import classes, members, results
from app.views.http import polling as live
from app.views.http.errors import is_htmx
from app.views.http.identity import db
from app.views.teach.overview import Overview
from app.views.teach.owner import room
from app.workshop.guide import CONCLUSION

blueprint = Blueprint("dashboard", __name__)


def controlled() -> Classroom:
    """The class, after the control that was pressed, if any. A control posts `set=field=value`."""
    if request.method != "POST":
        return room()
    field, _, value = request.form.get("set", "").partition("=")
    try:
        changed = classes.change(db(), room(), lambda it: it.set(field, value))
    except Refused as refusal:
        abort(400, str(refusal))
    if not is_htmx():
        abort(redirect(request.url, 303))
    return changed


@blueprint.route("", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    now = controlled()
    page = request.args.get("page", "")
    overview = Overview(now, page if page in now.pages else now.showing)
    context = {"room": now, "overview": overview, "Status": Status, "notes": NOTES}
    return live.serve(
        "teach/dashboard.html", "teach/_dashboard.html", overview.facts, lambda: context
    )


@blueprint.get("/conclusions")
def conclusions() -> ResponseReturnValue:
    states = results.states(db(), room(), CONCLUSION.id)
    students = members.students(db(), room())
    written = [(student, states[student.id]) for student in students if student.id in states]
    context = {"written": written, "parts": CONCLUSION.parts, "size": len(students)}
    return live.serve("teach/conclusions.html", "teach/_conclusions.html", context, lambda: context)
