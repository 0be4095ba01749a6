"""Compress replies with ISA-L, which is quicker than zlib."""

from flask import Flask, Response, request
from isal import igzip

SMALLEST = 500  # bytes
_TYPES = ("text/html", "text/csv", "application/json", "image/svg+xml")


def _compress(response: Response) -> Response:
    if len(data := response.get_data()) >= SMALLEST and response.mimetype in _TYPES:
        response.headers.add("Vary", "Accept-Encoding")
        if request.accept_encodings["gzip"]:
            response.set_data(igzip.compress(data, compresslevel=3))
            response.content_encoding = "gzip"
    return response


def install(app: Flask) -> None:
    app.after_request(_compress)
