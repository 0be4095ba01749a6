"""Compress replies."""

from functools import lru_cache

from flask import Flask, Response, request
from isal import igzip
from werkzeug.http import parse_accept_header

SMALLEST = 500  # bytes
_TYPES = ("text/html", "text/csv", "application/json", "image/svg+xml")


@lru_cache(maxsize=32)  # browsers send the same few headers, and parsing is 2% of an edit
def _takes_gzip(accepted: str) -> bool:
    return bool(parse_accept_header(accepted)["gzip"])


def _compress(response: Response) -> Response:
    if len(data := response.get_data()) >= SMALLEST and response.mimetype in _TYPES:
        response.headers.add("Vary", "Accept-Encoding")
        if _takes_gzip(request.headers.get("Accept-Encoding", "")):
            response.set_data(igzip.compress(data, 3))  # in a third of zlib's time
            response.content_encoding = "gzip"
    return response


def install(app: Flask) -> None:
    app.after_request(_compress)
