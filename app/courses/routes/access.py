"""The check that only a class's staff reach its pages, and what those pages share."""

from collections.abc import Callable, Sized
from typing import Any, TypeVar

from flask import (
    Blueprint,
    Response,
    abort,
    current_app,
    flash,
    g,
    redirect,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue

from app.courses.assignment import Assignment, Member, Revocation
from app.courses.queries import assistants, classes, deletion, revoked
from app.courses.roster.queries import members
from app.courses.routes.invitation import invitation
from app.courses.routes.signed_in import instructor_keys
from app.courses.routes.staff_classes import hold_used_spare_keys
from app.web.context import background, db, is_htmx
from app.web.errors import GONE

blueprint = Blueprint("class", __name__, url_prefix="/<class_id>")
NUMBER = "<int(max=999999999):number>"  # a student's, in an address
_DELETED = "The class, its students and all their work have been deleted."
_BEING_DELETED = "The class is being deleted, with its students and all their work."
_SIGNED_OUT = (
    "This browser is not signed in to this class. "
    "Open its instructor link, or its link in your course if it has one."
)

LARGE_CLASS = 100  # students

Result = TypeVar("Result")
View = TypeVar("View", bound=Callable[..., Any])
_FOR_ASSISTANTS: set[Callable[..., Any]] = set()


def for_assistants_too(view: View) -> View:
    """A route is only the instructor's unless it has this mark."""
    _FOR_ASSISTANTS.add(view)
    return view


@blueprint.url_value_preprocessor
def _take_class_id(_endpoint: str | None, values: dict[str, Any] | None) -> None:
    g.class_id = (values or {}).pop("class_id")


@blueprint.before_request
def _require_key() -> ResponseReturnValue | None:
    if not _open_class():
        hold_used_spare_keys()
        if not _open_class():
            return _refuse()
    if (
        not is_instructor()
        and current_app.view_functions[request.endpoint or ""] not in _FOR_ASSISTANTS
    ):
        abort(403, "Only the class's instructor can do this. You have the link for assistants.")
    if not is_htmx():
        classes.note_opened(db(), g.class_id)
    return None


def _open_class() -> bool:
    if not (key := instructor_keys().get(g.class_id)):
        return False
    own = classes.with_key(db(), key)
    found = own or next(iter(assistants.with_keys(db(), [key])), None)
    if not found or found.id != g.class_id:
        return False
    g.assignment, g.is_instructor = found, found is own
    return True


def _refuse() -> ResponseReturnValue:
    key = instructor_keys().get(g.class_id)
    reason = revoked.reason_for(db(), key) if key else None
    if reason is Revocation.REPLACED:
        abort(403, "This class's instructor link has been replaced. Open the new one.")
    if reason is Revocation.WITHDRAWN:
        abort(403, "The instructor has revoked this link for assistants.")
    if reason is None:
        abort(403, _SIGNED_OUT)
    if is_htmx():
        abort(GONE, _BEING_DELETED if g.class_id in deletion.unfinished(db()) else _DELETED)
    deletion.finish(db(), g.class_id)  # a second click must not be told too soon that it is done
    return after_deletion()


def after_deletion() -> ResponseReturnValue:
    flash(_DELETED)
    return redirect(url_for("teach.show"), 303)


def current_key() -> str:
    return instructor_keys()[g.class_id]


@blueprint.app_template_global()
def is_instructor() -> bool:
    return bool(g.get("is_instructor"))


def current_assignment() -> Assignment:
    assignment: Assignment = g.assignment
    return assignment


def numbered_student(number: int) -> Member:
    student = members.student(db(), current_assignment().id, number)
    return student or abort(404, "The class has no such student.")


def report(students: Sized, make: Callable[..., Result], *arguments: object) -> Result:
    """A large class's report is made in the background. Starting that takes a second."""
    is_large = len(students) >= LARGE_CLASS
    return background().call(make, *arguments) if is_large else make(*arguments)


def download_of(data: bytes, name: str, mimetype: str = "text/csv") -> ResponseReturnValue:
    reply = Response(data, mimetype=mimetype)
    reply.headers.set(
        "Content-Disposition", "attachment", filename=f"class-{current_assignment().code}-{name}"
    )
    return reply


@blueprint.app_template_global()
def teach_url(endpoint: str, **values: Any) -> str:
    return url_for(f"teach.class.{endpoint}", class_id=g.class_id, **values)


blueprint.add_app_template_global(invitation)


@blueprint.context_processor
def _for_layouts() -> dict[str, Any]:
    # There is no class on the error page of someone who was refused.
    return {"assignment": g.get("assignment")}
