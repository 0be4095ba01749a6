"""The check that only a class's instructor reaches its pages, and what those pages share."""

from typing import Any

from flask import Blueprint, abort, flash, g, redirect, url_for
from flask.typing import ResponseReturnValue

from app.classes.classroom import Classroom, Revocation
from app.store import classes, revoked
from app.views.http.context import db, is_htmx
from app.views.http.errors import GONE
from app.views.http.identity import instructor_keys
from app.views.teach import keys
from app.views.teach.invitation import invitation

blueprint = Blueprint("class", __name__, url_prefix="/<class_id>")
_DELETED = "The class, its students and all their work have been deleted."


@blueprint.url_value_preprocessor
def _take_class_id(_endpoint: str | None, values: dict[str, Any] | None) -> None:
    g.class_id = (values or {}).pop("class_id")


@blueprint.before_request
def _require_key() -> ResponseReturnValue | None:
    if not _open_class():
        keys.hold_used_spare_keys()
        if not _open_class():
            return _refuse()
    return None


def _open_class() -> bool:
    key = instructor_keys().get(g.class_id)
    found = classes.with_keys(db(), [key]) if key else []
    if found and found[0].id == g.class_id:
        g.classroom = found[0]
    return "classroom" in g


def _refuse() -> ResponseReturnValue:
    key = instructor_keys().get(g.class_id)
    reason = revoked.reason_for(db(), key) if key else None
    if reason is Revocation.REPLACED:
        abort(403, "This class's instructor link has been replaced. Open the new one.")
    if reason is None:
        abort(403, "This browser does not hold this class's key. Open its instructor link.")
    if is_htmx():
        abort(GONE, _DELETED)
    return after_deletion()


def after_deletion() -> ResponseReturnValue:
    flash(_DELETED)
    return redirect(url_for("teach.show"), 303)


def current_key() -> str:
    return instructor_keys()[g.class_id]


def current_class() -> Classroom:
    classroom: Classroom = g.classroom
    return classroom


@blueprint.app_template_global()
def teach_url(endpoint: str, **values: Any) -> str:
    return url_for(f"teach.class.{endpoint}", class_id=g.class_id, **values)


@blueprint.context_processor
def _for_layouts() -> dict[str, Any]:
    # There is no class on the error page of someone who was refused.
    return {"classroom": g.get("classroom"), "invitation": invitation}
