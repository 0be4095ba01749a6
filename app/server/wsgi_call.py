"""Call a WSGI application, and gather its whole reply."""

import sys
from collections.abc import Callable
from contextlib import closing
from typing import NamedTuple
from wsgiref.types import WSGIApplication, WSGIEnvironment

from werkzeug.wsgi import ClosingIterator


class Reply(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes


def call_wsgi(app: WSGIApplication, environ: WSGIEnvironment) -> Reply:
    started: list[tuple[str, list[tuple[str, str]]]] = []
    parts: list[bytes] = []

    def start_response(
        status: str, headers: list[tuple[str, str]], _error: object = None, /
    ) -> Callable[[bytes], object]:
        started.append((status, headers))
        return parts.append

    environ["wsgi.errors"] = sys.stderr
    with closing(ClosingIterator(app(environ, start_response))) as reply:
        parts.extend(reply)
    status, headers = started[-1]
    encoded = [(name.encode("latin-1"), value.encode("latin-1")) for name, value in headers]
    return Reply(int(status[:3]), encoded, b"".join(parts))
