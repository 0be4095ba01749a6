"""The class's links for staff, its exports, and its deletion."""

import secrets

from flask import Blueprint, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from app.classes import export
from app.classes.classroom import Classroom, Member
from app.classes.codes import derived_key, fingerprint
from app.store import assistants, classes, deletion, marks, members, places, results, scores, votes
from app.store.database import Database
from app.views.http.context import db
from app.views.http.forms import ConfirmationForm
from app.views.staff_classes import hold_key
from app.views.teach import keys
from app.views.teach.access import (
    after_deletion,
    current_class,
    current_key,
    download_of,
    report,
    teach_url,
)
from app.views.teach.invitation import invitation
from app.views.teach.students import renew_preview_code
from app.workshop.guide import CONCLUSION

blueprint = Blueprint("manage", __name__)


@blueprint.get("/manage")
def show() -> ResponseReturnValue:
    return _page(ConfirmationForm())


def _page(confirmation: ConfirmationForm) -> str:
    classroom = current_class()
    salt = assistants.salt(db(), classroom.id)
    return render_template(
        "teach/manage.html",
        instructor_link=_link(current_key()),
        assistant_link=_link(derived_key(current_key(), salt)) if salt else "",
        new_salt=secrets.token_hex(8),
        key_id=keys.offer_spare_key(),
        confirmation=confirmation,
    )


def _link(key: str) -> str:
    return f"{invitation().root}/teach/open#{key}"


@blueprint.post("/assistants")
def invite_assistants() -> ResponseReturnValue:
    class_id, salt = current_class().id, fingerprint(request.form.get("form_id") or keys.new_key())
    assistants.grant(db(), class_id, salt, derived_key(current_key(), salt))
    if not assistants.salt(db(), class_id):
        flash("That page was out of date, so no link was made. Try again here.")
    return redirect(teach_url("manage.show", _anchor="assistants"), 303)


@blueprint.post("/assistants/revoke")
def revoke_assistants() -> ResponseReturnValue:
    assistants.revoke(db(), current_class().id)
    flash("The link for assistants no longer works on any device.")
    return redirect(teach_url("manage.show"), 303)


@blueprint.post("/link")
def replace_link() -> ResponseReturnValue:
    class_id, key = current_class().id, keys.posted_spare_key()
    if key and classes.replace_key(db(), class_id, current_key(), key):
        hold_key(class_id, key)
        renew_preview_code()
        flash("The link has been replaced. No earlier link to this class works any more.")
    else:
        flash("That page was out of date, so the link was not replaced. Try again here.")
    return redirect(teach_url("manage.show"), 303)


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
        pages = (CONCLUSION.id, *classroom.plan.own_questions)
        texts = {id: results.texts(db, classroom, id) for id in pages}
        given = marks.of_class(db, classroom.id)
        found = scores.of_students(db, classroom, students if classroom.assignment.is_on else [])
        rows = export.student_rows(classroom, students, work, entries, texts, given, found)
    return export.to_csv(rows)


@blueprint.post("/delete")
def delete() -> ResponseReturnValue:
    confirmation = ConfirmationForm(request.form)
    if not confirmation.validate():
        return _page(confirmation), confirmation.error_status
    # The key stays in the cookie, so that a second click is also told that the class is deleted.
    deletion.delete_class(db(), current_class().id)
    return after_deletion()
