"""Keep a request whose body was cut short away from the application, under any WSGI server."""

from collections.abc import Iterable
from io import BytesIO
from wsgiref.types import InputStream, StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug import Response
from werkzeug.wsgi import get_content_length

from app.parsing import predictions, spreadsheets

MAX_REQUEST_BYTES = 256 * 1024
_FORM_BYTES = 16 * 1024  # for the other fields of an upload

# Not 400 or 413, after which the page's script would not send the edit again.
CUT_SHORT = Response("Only part of the request arrived, so it was not saved. Send it again.", 408)
BUSY = Response("The server is busy with other large files. Try again in a minute.", 503)
NO_LENGTH = Response("This server needs a Content-Length header with each request body.", 411)

# These raise an error when a chunked body is cut short. Others, such as Granian, just end it.
_REPORT_A_CUT = ("gunicorn/", "Werkzeug/")


def is_large_upload(environ: WSGIEnvironment) -> bool:
    """Files of predictions, which may have millions of rows."""
    is_post = environ.get("REQUEST_METHOD") == "POST"
    return is_post and str(environ.get("PATH_INFO", "")).endswith("/estimate/files")


def largest_body(environ: WSGIEnvironment) -> int:
    if is_large_upload(environ):
        return predictions.MAX_BYTES + _FORM_BYTES
    is_upload = environ.get("PATH_INFO", "").endswith("/upload")
    return spreadsheets.MAX_BYTES + _FORM_BYTES if is_upload else MAX_REQUEST_BYTES


class RequireWholeBody:
    def __init__(self, app: WSGIApplication) -> None:
        self.app = app

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        try:
            refusal = self._buffer_body(environ)
        except Exception:  # each server has its own errors for a broken connection
            refusal = CUT_SHORT
        return (refusal or self.app)(environ, start_response)

    def _buffer_body(self, environ: WSGIEnvironment) -> Response | None:
        """Read the body into memory, or return the reply that refuses it."""
        length = get_content_length(environ)
        if length is None:
            return self._buffer_body_of_unknown_length(environ)
        if length > largest_body(environ):
            return None  # the application refuses it unread
        body = _read(environ["wsgi.input"], length)
        set_body(environ, body, length)
        return CUT_SHORT if len(body) < length else None

    def _buffer_body_of_unknown_length(self, environ: WSGIEnvironment) -> Response | None:
        if not environ.get("wsgi.input_terminated"):  # reading would never end
            return NO_LENGTH if "HTTP_TRANSFER_ENCODING" in environ else None
        body = _read(environ["wsgi.input"], largest_body(environ) + 1)
        set_body(environ, body, len(body))
        trusted = environ.get("SERVER_SOFTWARE", "").startswith(_REPORT_A_CUT)
        return NO_LENGTH if 0 < len(body) <= largest_body(environ) and not trusted else None


def set_body(environ: WSGIEnvironment, body: bytes, length: int) -> None:
    environ["wsgi.input"], environ["CONTENT_LENGTH"] = BytesIO(body), str(length)
    environ.pop("HTTP_TRANSFER_ENCODING", None)


def _read(stream: InputStream, size: int) -> bytes:
    """One read may give less than was asked for, although more is coming."""
    parts = []
    while size and (part := stream.read(size)):
        parts.append(part)
        size -= len(part)
    return b"".join(parts)
