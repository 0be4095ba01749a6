"""Errors in plain words: a line of text for a script, a page for a person."""

from flask import (
    Flask,
    Response,
    current_app,
    flash,
    jsonify,
    make_response,
    redirect,
    render_template,
    request,
    session,
    url_for,
)
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException, NotFound, RequestEntityTooLarge

from app.classes.classroom import NotEnrolled, Revocation
from app.store import revoked
from app.store.database import Unavailable
from app.views.http.context import db, is_htmx
from app.views.http.identity import is_posted_for
from app.views.render.error import ErrorPage

COOKIE_LOST = "Your browser's cookie for this site is missing or blocked."
# On this status, the page's script restores the cookie or offers the resume code.
NO_COOKIE = 403
# On this one, it stops sending.
GONE = 410
SOMEONE_ELSE = (
    "This browser is now signed in as someone else. "
    "To go on with this work, type your resume code on the Join page."
)
NOT_ENROLLED = {
    None: "This browser is not in a class. You may have signed out, or deleted its cookie.",
    Revocation.CLASS_DELETED: "Your instructor has deleted this class, and the work in it.",
    Revocation.REMOVED: "Your instructor has removed you from this class, and deleted your work.",
    Revocation.REPLACED: (
        "Your instructor has replaced your resume code. Your work is still in the class. "
        "Ask for the new code, and type it on the Join page."
    ),
}
_NOT_SHOWN_BACK = {
    "csrf_token",
    "edit",
    "owner",
    "revision",
    "form_id",
    "key_id",
    "code_id",
    "asked",
    "stamp",
    "shown",
    "password",
    "key",
    "resume",
    "visitor",
    "id_token",
    "state",
    "text_id",
    "written_at",
    "opened_with",
}


def error_response(message: str, status: int) -> Response:
    if request.path.startswith("/api/"):
        return make_response(jsonify(error=message), status)
    if is_htmx():
        return Response(message, status, mimetype="text/plain")
    # Without scripts there is no outbox, so the page hands back what was typed.
    form = request.form.items() if status != RequestEntityTooLarge.code else ()
    typed = {name: text for name, text in form if text and name not in _NOT_SHOWN_BACK}
    error = ErrorPage(status, message, typed, "teach" in request.blueprints, request.method)
    return make_response(render_template("error.html", error=error), status)


def _http_error(error: HTTPException) -> Response:
    if isinstance(error, CSRFError):
        advice = "" if is_htmx() else " Allow cookies, open the page again, and repeat the change."
        return error_response(COOKIE_LOST + advice, NO_COOKIE)
    if isinstance(error, RequestEntityTooLarge):
        kilobytes = (request.max_content_length or 0) // 1024
        limit = f"{kilobytes} KB" if kilobytes < 1024 else f"{kilobytes // 1024} MB"
        return error_response(f"That is too much to send. The limit is {limit}.", 413)
    if error.description == NotFound.description:
        return error_response("There is no page at this address.", 404)
    response = error_response(error.description or error.name, error.code or 500)
    response.headers.extend(header for header in error.get_headers() if header[0] != "Content-Type")
    return response


def _database_error(error: Unavailable) -> Response:
    current_app.logger.error("The database is unavailable: %s", error)
    return error_response(
        f"The server cannot use its database just now ({error.public_message}).", 503
    )


def _not_enrolled(_error: NotEnrolled) -> ResponseReturnValue:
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


def install(app: Flask) -> None:
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(NotEnrolled, _not_enrolled)
    app.register_error_handler(Unavailable, _database_error)
