"""Let a worker's threads run the application one at a time, unless one of them is slow.

Python runs one thread at a time anyway, and threads that all want to waste much of it changing
places. But a single thread would stall on one phone's half-sent request, or on a locked database.
"""

from collections.abc import Iterable
from contextlib import closing
from io import BytesIO
from threading import Lock
from time import monotonic
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.wsgi import ClosingIterator

LONGEST_TURN = 0.25  # seconds, after which the others stop waiting


class Turns:
    def __init__(self, app: WSGIApplication, largest_body: int) -> None:
        self.app, self.largest_body = app, largest_body
        self._lock, self._since = Lock(), 0.0

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # Wait for the network first. A body past the limit is left for the application to refuse.
        length = int(environ.get("CONTENT_LENGTH") or 0)
        if 0 < length <= self.largest_body:
            environ["wsgi.input"] = BytesIO(environ["wsgi.input"].read(length))
        turn = self._take_turn()
        try:
            reply = self.app(environ, start_response)
            with closing(ClosingIterator(reply)) as chunks:
                return list(chunks)  # Granian sends a list in one write, and streams anything else
        finally:
            if turn:
                self._lock.release()

    def _take_turn(self) -> bool:
        while not self._lock.acquire(timeout=max(0, self._since + LONGEST_TURN - monotonic())):
            if monotonic() >= self._since + LONGEST_TURN:
                return False
        self._since = monotonic()
        return True
