"""The class's instructor link, its exports, and its deletion."""

from io import BytesIO

from flask import Blueprint, flash, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from app.classes import export
from app.classes.classroom import Role, instructor
from app.store import classes, members, results
from app.views.http.context import db
from app.views.http.forms import ConfirmationForm
from app.views.http.identity import instructor_keys, remember
from app.views.teach.access import current_class, teach_url
from app.views.teach.invitation import invitation
from app.workshop.guide import CONCLUSION

blueprint = Blueprint("manage", __name__)


@blueprint.get("/manage")
def show() -> ResponseReturnValue:
    return _page(ConfirmationForm())


def _page(confirmation: ConfirmationForm) -> str:
    link = f"{invitation().root}/teach/open#{instructor_keys()[current_class().id]}"
    return render_template("teach/manage.html", instructor_link=link, confirmation=confirmation)


@blueprint.post("/link")
def replace_link() -> ResponseReturnValue:
    classroom = current_class()
    remember("keys", instructor_keys() | {classroom.id: classes.replace_key(db(), classroom.id)})
    members.reissue_resume_code(db(), instructor(classroom, Role.PREVIEW).id)
    flash("The link has been replaced. The old one, and every other device, is signed out.")
    return redirect(teach_url("manage.show"), 303)


@blueprint.get("/<any(students, attempts):table>.csv")
def download(table: str) -> ResponseReturnValue:
    classroom = current_class()
    students, entries = members.students(db(), classroom.id), results.entries(db(), classroom)
    if table == "attempts":
        rows = export.attempt_rows(classroom, students, entries)
    else:
        work = results.work(db(), classroom)
        conclusions = results.texts(db(), classroom, CONCLUSION.id)
        rows = export.student_rows(classroom, students, work, entries, conclusions)
    return send_file(
        BytesIO(export.to_csv(rows)),
        mimetype="text/csv",
        as_attachment=True,
        download_name=f"class-{classroom.code}-{table}.csv",
        conditional=False,
    )


@blueprint.post("/delete")
def delete() -> ResponseReturnValue:
    confirmation = ConfirmationForm(request.form)
    if not confirmation.validate():
        return _page(confirmation), confirmation.error_status
    class_id = current_class().id
    classes.delete(db(), class_id)
    remember("keys", {id: key for id, key in instructor_keys().items() if id != class_id})
    flash("The class, its students and all their work have been deleted.")
    return redirect(url_for("teach.show"), 303)
