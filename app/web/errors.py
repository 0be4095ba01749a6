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
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge, default_exceptions

from app.db.database import Unavailable
from app.i18n import N_, _, sentences
from app.web.context import is_htmx
from app.web.security import EMBEDDED

# On this status, the page's script restores the cookie or offers the resume code.
NO_COOKIE = 403
# On this one, it stops sending.
GONE = 410
SOMEONE_ELSE = N_(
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
    message = str(message)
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


def _described(error: HTTPException) -> str:
    """Werkzeug's own descriptions are in English alone."""
    usual = default_exceptions.get(error.code or 500, HTTPException).description
    if error.description and error.description != usual:
        return error.description
    if error.code == 404:
        return _("There is no page at this address.")
    if (error.code or 500) >= 500:
        return _("Something went wrong on the server.")
    return _("The server cannot accept this request at this address.")


def _http_error(error: HTTPException) -> Response:
    if isinstance(error, CSRFError):
        cause = _("Your browser's cookie for this site is missing or blocked.")
        advice = _("Allow cookies, open the page again, and repeat the change.")
        return error_response(cause if is_htmx() else sentences(cause, advice), NO_COOKIE)
    if isinstance(error, RequestEntityTooLarge):
        kilobytes = (request.max_content_length or 0) // 1024
        limit = f"{kilobytes} KB" if kilobytes < 1024 else f"{kilobytes // 1024} MB"
        message = _("That is too much to send. The limit is %(limit)s.", limit=limit)
        return error_response(message, 413)
    response = error_response(_described(error), error.code or 500)
    response.headers.extend(header for header in error.get_headers() if header[0] != "Content-Type")
    return response


def _database_error(error: Unavailable) -> Response:
    current_app.logger.error("The database is unavailable: %s", error)
    return error_response(
        _("The server cannot use its database just now (%(cause)s).", cause=error.public_message),
        503,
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
