"""How large a request's body may be, and the refusal of one that did not all arrive."""

from wsgiref.types import WSGIEnvironment

from flask import Flask, request
from werkzeug import Response
from werkzeug.exceptions import ClientDisconnected

from app.config import MAX_PREDICTION_BYTES
from app.i18n import N_
from app.parsing import spreadsheets

MAX_REQUEST_BYTES = 256 * 1024
_FORM_BYTES = 16 * 1024  # for the other fields of an upload

# Not 400 or 413, after which the page's script would not send the edit again.
CUT_SHORT = N_("Only part of the request arrived, so it was not saved. Send it again."), 408
NO_LENGTH = N_("This server needs a Content-Length header with each request body."), 411

# These raise an error when a chunked body is cut short. Others, such as Granian, just end it.
_REPORT_A_CUT = ("gunicorn/", "Werkzeug/")


def is_large_upload(environ: WSGIEnvironment) -> bool:
    """Files of predictions, which may have millions of rows."""
    is_post = environ.get("REQUEST_METHOD") == "POST"
    return is_post and str(environ.get("PATH_INFO", "")).endswith("/estimate/files")


def largest_body(environ: WSGIEnvironment) -> int:
    if is_large_upload(environ):
        return MAX_PREDICTION_BYTES + _FORM_BYTES
    is_upload = environ.get("PATH_INFO", "").endswith("/upload")
    return spreadsheets.MAX_BYTES + _FORM_BYTES if is_upload else MAX_REQUEST_BYTES


def _read_whole_form() -> Response | None:
    environ = request.environ
    request.max_content_length = largest_body(environ)
    if request.content_length is not None:
        environ.pop("wsgi.input_terminated", None)  # without it, Werkzeug checks the length
    elif "HTTP_TRANSFER_ENCODING" in environ:
        is_reported = environ.get("SERVER_SOFTWARE", "").startswith(_REPORT_A_CUT)
        if not is_reported or not environ.get("wsgi.input_terminated"):
            return refusal(*NO_LENGTH)
    try:
        if request.form and request.content_length is None:
            request.stream.read(1)  # which refuses a form that was cut off at the limit
    except ClientDisconnected:
        return refusal(*CUT_SHORT)
    return None


def refusal(message: str, status: int) -> Response:
    return Response(str(message), status)


def install(app: Flask) -> None:
    """It must come before the CSRF check, which reads the form."""
    app.before_request(_read_whole_form)
