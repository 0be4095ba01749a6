"""Compress replies."""

import gzip

from flask import Flask, Response, request
from isal import igzip

from app.web.context import is_htmx

SMALLEST = 500  # bytes
_TYPES = ("text/html", "text/csv", "application/json", "image/svg+xml")


def _packed(data: bytes, mimetype: str | None) -> bytes:
    """ISA-L is quicker. zlib's result is an eighth smaller, which matters when a page opens."""
    is_page = mimetype == "text/html" and not is_htmx()
    return (
        gzip.compress(data, compresslevel=6) if is_page else igzip.compress(data, compresslevel=3)
    )


def _compress(response: Response) -> Response:
    if len(data := response.get_data()) >= SMALLEST and response.mimetype in _TYPES:
        response.headers.add("Vary", "Accept-Encoding")
        if request.accept_encodings["gzip"]:
            response.set_data(_packed(data, response.mimetype))
            response.content_encoding = "gzip"
    return response


def install(app: Flask) -> None:
    app.after_request(_compress)
