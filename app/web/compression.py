"""Compress replies with ISA-L, which is quicker than zlib."""

from functools import lru_cache

from flask import Flask, Response, request
from isal import igzip
from werkzeug.http import parse_accept_header

SMALLEST = 500  # bytes
_TYPES = ("text/html", "text/csv", "application/json", "image/svg+xml")


@lru_cache(maxsize=16)
def _accepts_gzip(header: str | None) -> bool:
    """Browsers send the same few headers, and parsing one takes as long as a query."""
    return bool(parse_accept_header(header)["gzip"])


def _compress(response: Response) -> Response:
    if len(data := response.get_data()) >= SMALLEST and response.mimetype in _TYPES:
        response.headers.add("Vary", "Accept-Encoding")
        if _accepts_gzip(request.environ.get("HTTP_ACCEPT_ENCODING")):
            response.set_data(igzip.compress(data, compresslevel=1))
            response.content_encoding = "gzip"
    return response


def install(app: Flask) -> None:
    app.after_request(_compress)
