"""The class's instructor link, its exports, and its deletion."""

from io import BytesIO

from flask import Blueprint, flash, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from app.classes import export
from app.classes.classroom import Role
from app.store import classes, members, results
from app.views.http.identity import db, instructor_keys, remember
from app.views.teach.owner import room, teach_url
from app.workshop.guide import CONCLUSION

blueprint = Blueprint("manage", __name__)


@blueprint.get("/manage")
def show() -> ResponseReturnValue:
    return _page({})


def _page(errors: dict[str, str]) -> str:
    return render_template("teach/manage.html", key=instructor_keys()[room().id], errors=errors)


@blueprint.post("/link")
def replace_link() -> ResponseReturnValue:
    remember("keys", instructor_keys() | {room().id: classes.replace_key(db(), room())})
    members.reissue(db(), classes.staff_id(room(), Role.PREVIEW))
    flash("The link has been replaced. The old one, and every other device, is signed out.")
    return redirect(teach_url("manage.show"), 303)


@blueprint.get("/<any(students, attempts):table>.csv")
def download(table: str) -> ResponseReturnValue:
    students, entries = members.students(db(), room()), results.entries(db(), room())
    if table == "attempts":
        rows = export.attempt_rows(room(), students, entries)
    else:
        work, written = results.work(db(), room()), results.states(db(), room(), CONCLUSION.id)
        rows = export.student_rows(room(), students, work, entries, written)
    name = f"class-{room().code}-{table}.csv"
    return send_file(BytesIO(export.to_csv(rows)), "text/csv", True, name, conditional=False)


@blueprint.post("/delete")
def delete() -> ResponseReturnValue:
    if "sure" not in request.form:
        return _page({"sure": "Tick the box to confirm."}), 400
    classes.delete(db(), room())
    remember("keys", {id: key for id, key in instructor_keys().items() if id != room().id})
    flash("The class, its students and all their work have been deleted.")
    return redirect(url_for("teach.show"), 303)
