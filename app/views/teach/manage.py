"""The class's instructor link, its exports, and its deletion."""

from io import BytesIO

from flask import Blueprint, flash, redirect, render_template, request, send_file
from flask.typing import ResponseReturnValue

from app.classes import export
from app.store import classes, members, results
from app.views.http.context import db
from app.views.http.forms import ConfirmationForm
from app.views.teach import keys
from app.views.teach.access import after_deletion, current_class, current_key, teach_url
from app.views.teach.invitation import invitation
from app.views.teach.students import renew_preview_code
from app.workshop.guide import CONCLUSION

blueprint = Blueprint("manage", __name__)


@blueprint.get("/manage")
def show() -> ResponseReturnValue:
    return _page(ConfirmationForm())


def _page(confirmation: ConfirmationForm) -> str:
    classroom = current_class()
    work = (each for each in results.work(db(), classroom) if each.activity in classroom.pages)
    return render_template(
        "teach/manage.html",
        students_not_judged=len({each.learner for each in work if each.awaits_judging}),
        instructor_link=f"{invitation().root}/teach/open#{current_key()}",
        key_id=keys.offer_spare_key(),
        confirmation=confirmation,
    )


@blueprint.post("/link")
def replace_link() -> ResponseReturnValue:
    class_id, key = current_class().id, keys.posted_spare_key()
    if key and classes.replace_key(db(), class_id, current_key(), key):
        keys.hold_key(class_id, key)
        renew_preview_code()
        flash("The link has been replaced. The old one no longer works on any device.")
    else:
        flash("That page was out of date, so the link was not replaced. Try again here.")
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
    # The key stays in the cookie, so that a second click is also told that the class is deleted.
    classes.delete(db(), current_class().id)
    return after_deletion()
