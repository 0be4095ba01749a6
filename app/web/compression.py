"""Compress replies."""

import gzip
from functools import lru_cache

from flask import Flask, Response, request
from isal import igzip
from werkzeug.http import parse_accept_header

from app.web.context import is_htmx

SMALLEST = 500  # bytes
_TYPES = ("text/html", "text/csv", "application/json", "image/svg+xml")


@lru_cache(maxsize=32)  # browsers send the same few headers, and parsing is 2% of an edit
def _takes_gzip(accepted: str) -> bool:
    return bool(parse_accept_header(accepted)["gzip"])


def _compress(response: Response) -> Response:
    if len(data := response.get_data()) >= SMALLEST and (kind := response.mimetype) in _TYPES:
        response.headers.add("Vary", "Accept-Encoding")
        if _takes_gzip(request.headers.get("Accept-Encoding", "")):
            # ISA-L is quicker. zlib's result is an eighth smaller, which matters when a page opens.
            is_page = kind == "text/html" and not is_htmx()
            response.set_data(gzip.compress(data, 6) if is_page else igzip.compress(data, 3))
            response.content_encoding = "gzip"
    return response


def install(app: Flask) -> None:
    app.after_request(_compress)
