"""Errors in plain words: a line of text for a script, a page for a person."""

from collections.abc import Mapping
from dataclasses import dataclass

from flask import (
    Flask,
    Response,
    current_app,
    jsonify,
    make_response,
    render_template,
    request,
)
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException, NotFound, RequestEntityTooLarge

from app.db.database import Unavailable
from app.i18n import _
from app.web.context import is_htmx
from app.web.security import EMBEDDED

COOKIE_LOST = "Your browser's cookie for this site is missing or blocked."
# On this status, the page's script restores the cookie or offers the resume code.
NO_COOKIE = 403
# On this one, it stops sending.
GONE = 410
SOMEONE_ELSE = (
    "This browser is now signed in as someone else. "
    "To go on with this work, type your resume code on the Join page."
)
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
    "ticket",
    "link",
    "request",
    "text_id",
    "written_at",
    "opened_with",
}


def error_response(message: str, status: int) -> Response:
    if request.path.startswith("/api/"):
        return make_response(jsonify(error=message), status)
    if request.path.split("/")[1] == "embed":
        return Response(message, status, EMBEDDED, mimetype="text/plain")
    if is_htmx():
        return Response(message, status, mimetype="text/plain")
    # Without scripts there is no outbox, so the page hands back what was typed.
    form = request.form.items() if status != RequestEntityTooLarge.code else ()
    typed = {name: text for name, text in form if text and name not in _NOT_SHOWN_BACK}
    error = ErrorPage(status, message, typed, "teach" in request.blueprints, request.method)
    return make_response(render_template("web/error.html", error=error), status)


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


def install(app: Flask) -> None:
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(Unavailable, _database_error)


@dataclass(frozen=True)
class ErrorPage:
    status: int
    message: str
    typed: Mapping[str, str]  # what was posted, so that it is not lost
    on_instructor_page: bool
    method: str

    @property
    def heading(self) -> str:
        if self.status == 404:
            return _("Nothing here")
        return _("This page did not open") if self.method == "GET" else _("That did not go through")

    @property
    def can_open_again(self) -> bool:
        return self.status not in (404, 405)

    @property
    def needs_instructor_link(self) -> bool:
        return self.status == 403 and self.on_instructor_page
