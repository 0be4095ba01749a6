"""The gate to one class's instructor pages, and what they all share."""

from typing import Any

from flask import Blueprint, abort, g, url_for

from app.classes.classroom import Classroom
from app.store import classes
from app.views.http.identity import db, instructor_keys
from app.views.teach.invitation import invitation

blueprint = Blueprint("class", __name__, url_prefix="/<class_id>")


@blueprint.url_value_preprocessor
def _take_id(_endpoint: str | None, values: dict[str, Any] | None) -> None:
    g.class_id = (values or {}).pop("class_id")


@blueprint.before_request
def _admit() -> None:
    key = instructor_keys().get(g.class_id)
    found = classes.owned(db(), [key]) if key else []
    if not found or found[0].id != g.class_id:
        abort(403, "This browser does not hold this class's key. Open its instructor link.")
    g.room = found[0]


def room() -> Classroom:
    admitted: Classroom = g.room
    return admitted


def teach_url(endpoint: str, **values: Any) -> str:
    return url_for(f"teach.class.{endpoint}", class_id=g.class_id, **values)


@blueprint.context_processor
def _context() -> dict[str, Any]:
    return {"room": g.get("room"), "teach_url": teach_url, "invitation": invitation}
