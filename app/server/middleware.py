"""Let a worker's threads run the application one at a time, unless one of them is slow.

Python runs one thread at a time anyway, and switching between busy threads wastes time. But with
only one thread, a slow request or a locked database would stall every student.
"""

from collections.abc import Iterable
from contextlib import closing
from threading import Lock
from time import monotonic
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.wsgi import ClosingIterator

MAX_WAIT = 0.25  # seconds that one request may run before the others stop waiting for it


class SerializeRequests:
    def __init__(self, app: WSGIApplication) -> None:
        self.app = app
        self._lock, self._locked_at = Lock(), 0.0

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        locked = self._acquire()
        try:
            reply = self.app(environ, start_response)
            with closing(ClosingIterator(reply)) as chunks:
                return list(chunks)  # a streamed reply does its work here
        finally:
            if locked:
                self._lock.release()

    def _acquire(self) -> bool:
        while not self._lock.acquire(timeout=max(0, self._locked_at + MAX_WAIT - monotonic())):
            if monotonic() >= self._locked_at + MAX_WAIT:
                return False
        self._locked_at = monotonic()
        return True
