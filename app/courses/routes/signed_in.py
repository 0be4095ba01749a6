"""The class that this browser is in, and those that it teaches."""

from flask import flash, redirect, request, session, url_for
from flask.typing import ResponseReturnValue

from app.courses.assignment import NotEnrolled, Participation, Revocation
from app.courses.queries import revoked
from app.courses.roster.queries import members
from app.web.context import db, is_htmx
from app.web.errors import GONE, NO_COOKIE, SOMEONE_ELSE, error_response
from app.web.identity import is_posted_for


def current_participation() -> Participation | None:
    return members.with_resume_code(db(), session["resume"]) if "resume" in session else None


def instructor_keys() -> dict[str, str]:
    """The keys to the classes that this browser teaches, by class id."""
    return dict(session.get("keys", {}))


def require_participation() -> Participation:
    if participation := current_participation():
        return participation
    raise NotEnrolled


NOT_ENROLLED = {
    None: "This browser is not in a class. You may have signed out, or deleted its cookie.",
    Revocation.CLASS_DELETED: "Your instructor has deleted this class, and the work in it.",
    Revocation.REMOVED: "Your instructor has removed you from this class, and deleted your work.",
    Revocation.REPLACED: (
        "Your instructor has replaced your resume code. Your work is still in the class. "
        "Ask for the new code, and type it on the Join page."
    ),
}


def explain_not_enrolled(_error: NotEnrolled) -> ResponseReturnValue:
    if "teach" in request.blueprints:
        if "number" in (request.view_args or {}):
            return error_response("That student has just been merged or removed.", 404)
        return error_response("This class has just been deleted.", GONE)
    reason = revoked.reason_for(db(), session["resume"]) if "resume" in session else None
    if reason and not is_posted_for(revoked.holder_of(db(), session["resume"])):
        return error_response(SOMEONE_ELSE, NO_COOKIE)
    if is_htmx() or request.method == "POST":
        is_final = reason in (Revocation.CLASS_DELETED, Revocation.REMOVED)
        return error_response(NOT_ENROLLED[reason], GONE if is_final else NO_COOKIE)
    flash(NOT_ENROLLED[reason])
    return redirect(url_for("join.show"))
