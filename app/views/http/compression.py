"""Compress replies that are text. ISA-L's gzip takes a third of the time that zlib's does."""

from flask import Flask, Response, request
from isal import igzip

SMALLEST = 500  # bytes
# Browsers keep these files, and assets.py compresses each only once.
STATIC_ENDPOINTS = ("static", "stylesheet", "script")
_TEXT = ("text/", "application/json", "image/svg+xml")


def accepts_gzip() -> bool:
    header = request.environ.get("HTTP_ACCEPT_ENCODING", "")
    # Parsing the header is slow, and only a weight could turn gzip down.
    return bool(request.accept_encodings["gzip"]) if ";" in header else "gzip" in header


def _compress(response: Response) -> Response:
    is_text = response.headers.get("Content-Type", "").startswith(_TEXT)
    if not is_text or response.status_code != 200 or request.endpoint in STATIC_ENDPOINTS:
        return response
    response.direct_passthrough = False
    if accepts_gzip() and len(data := response.get_data()) >= SMALLEST:
        response.set_data(igzip.compress(data, 1, mtime=0))
        response.headers["Content-Encoding"] = "gzip"
    return response


def install(app: Flask) -> None:
    app.after_request(_compress)
