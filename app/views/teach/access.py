"""The check that only a class's instructor reaches its pages, and what those pages share."""

from typing import Any

from flask import Blueprint, abort, g, url_for

from app.classes.classroom import Classroom
from app.store import classes
from app.views.http.context import db
from app.views.http.identity import instructor_keys
from app.views.teach.invitation import invitation

blueprint = Blueprint("class", __name__, url_prefix="/<class_id>")


@blueprint.url_value_preprocessor
def _take_class_id(_endpoint: str | None, values: dict[str, Any] | None) -> None:
    g.class_id = (values or {}).pop("class_id")


@blueprint.before_request
def _require_key() -> None:
    key = instructor_keys().get(g.class_id)
    found = classes.with_keys(db(), [key]) if key else []
    if not found or found[0].id != g.class_id:
        abort(403, "This browser does not hold this class's key. Open its instructor link.")
    g.classroom = found[0]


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
