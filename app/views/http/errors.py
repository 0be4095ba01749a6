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
    url_for,
)
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException, NotFound, RequestEntityTooLarge

from app.classes.classroom import Closed, Unseated
from app.store.database import Unavailable

COOKIE_LOST = (
    "Your browser's cookie for this site has expired or is blocked, so nothing was saved. "
    "Allow cookies, open the page again, and repeat the change."
)
# The outbox mends a lost cookie by itself when it sees this status.
NO_COOKIE = 403
UNSEATED = (
    "This browser is not in a class. Its cookie may have expired, or the instructor may have "
    "removed or reissued its seat."
)
_BOOKKEEPING = {"csrf_token", "edit", "owner", "revision", "password", "key", "resume"}


def is_htmx() -> bool:
    return "HX-Request" in request.headers


def problem(message: str, status: int) -> Response:
    if request.path.startswith("/api/"):
        return make_response(jsonify(error=message), status)
    if is_htmx():
        return Response(message, status, mimetype="text/plain")
    # Without scripts there is no outbox, so the page hands back what was typed.
    form = request.form.items() if status != RequestEntityTooLarge.code else ()
    typed = {name: text for name, text in form if text and name not in _BOOKKEEPING}
    page = render_template("error.html", message=message, status=status, typed=typed)
    return make_response(page, status)


def _http_error(error: HTTPException) -> Response:
    if isinstance(error, CSRFError):
        return problem(COOKIE_LOST, NO_COOKIE)
    if isinstance(error, RequestEntityTooLarge):
        limit = current_app.config["MAX_CONTENT_LENGTH"] // 1024
        return problem(f"That is too much to send. The limit is {limit} KB.", 413)
    if error.description == NotFound.description:
        return problem("There is no page at this address.", 404)
    response = problem(error.description or error.name, error.code or 500)
    response.headers.extend(header for header in error.get_headers() if header[0] != "Content-Type")
    return response


def _database_error(error: Unavailable) -> Response:
    current_app.logger.error("The database is unavailable: %s", error)
    return problem(f"The server cannot use its database just now ({error.public}).", 503)


def _unseated(_error: Unseated) -> ResponseReturnValue:
    if is_htmx() or request.method == "POST":
        return problem(UNSEATED, NO_COOKIE)
    flash(UNSEATED)
    return redirect(url_for("join.show"))


def install(app: Flask) -> None:
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(Closed, lambda error: problem(str(error), 423))
    app.register_error_handler(Unseated, _unseated)
    app.register_error_handler(Unavailable, _database_error)
