"""The class's links for staff, its exports, and its deletion."""

import secrets

from flask import Blueprint, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from app.courses.codes import derived_key
from app.courses.queries import assistants, classes, deletion
from app.courses.roster.routes.students import renew_preview_code
from app.courses.routes import keys
from app.courses.routes.access import after_deletion, current_assignment, current_key, teach_url
from app.courses.routes.invitation import invitation
from app.courses.routes.staff_classes import hold_key
from app.digests import fingerprint
from app.web.context import db
from app.web.forms import ConfirmationForm

blueprint = Blueprint("manage", __name__)


@blueprint.get("/manage")
def show() -> ResponseReturnValue:
    return _page(ConfirmationForm())


def _page(confirmation: ConfirmationForm) -> str:
    assignment = current_assignment()
    salt = assistants.salt(db(), assignment.id)
    return render_template(
        "courses/manage.html",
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
    class_id, salt = (
        current_assignment().id,
        fingerprint(request.form.get("form_id") or keys.new_key()),
    )
    assistants.grant(db(), class_id, salt, derived_key(current_key(), salt))
    if not assistants.salt(db(), class_id):
        flash("That page was out of date, so no link was made. Try again here.")
    return redirect(teach_url("manage.show", _anchor="assistants"), 303)


@blueprint.post("/assistants/revoke")
def revoke_assistants() -> ResponseReturnValue:
    assistants.revoke(db(), current_assignment().id)
    flash("The link for assistants no longer works on any device.")
    return redirect(teach_url("manage.show"), 303)


@blueprint.post("/link")
def replace_link() -> ResponseReturnValue:
    class_id, key = current_assignment().id, keys.posted_spare_key()
    if key and classes.replace_key(db(), class_id, current_key(), key):
        hold_key(class_id, key)
        renew_preview_code()
        flash("The link has been replaced. No earlier link to this class works any more.")
    else:
        flash("That page was out of date, so the link was not replaced. Try again here.")
    return redirect(teach_url("manage.show"), 303)


@blueprint.post("/delete")
def delete() -> ResponseReturnValue:
    confirmation = ConfirmationForm(request.form)
    if not confirmation.validate():
        return _page(confirmation), confirmation.error_status
    # The key stays in the cookie, so that a second click is also told that the class is deleted.
    deletion.delete_class(db(), current_assignment().id)
    return after_deletion()
