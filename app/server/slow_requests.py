"""Answer slow requests, such as exports, in a background process while a class is being served.

A thread would not do, because it shares Python's lock with the thread that serves the students.
"""

import asyncio
from collections import deque
from collections.abc import Mapping
from functools import cache, partial
from math import inf
from time import monotonic
from wsgiref.types import WSGIApplication, WSGIEnvironment

from app.config import Settings
from app.server.application import build
from app.server.background import Background
from app.server.previews import is_preview
from app.server.threads import ThreadPool
from app.server.wsgi_call import Reply, call_wsgi
from app.views.http.background import Queue

# A worker is serving a class if it gets this many requests from students in this many seconds.
CLASS_REQUESTS, CLASS_SECONDS = 50, 10
WAITING = 32  # further requests wait their turn in the worker


class SlowRequests:
    def __init__(
        self, processes: Mapping[Queue, Background], settings: Settings, secret_key: str
    ) -> None:
        self._processes, self._settings, self._secret_key = processes, settings, secret_key
        self._threads = {queue: ThreadPool(WAITING) for queue in processes}
        self._times = deque([-inf], maxlen=CLASS_REQUESTS)

    def note(self, environ: WSGIEnvironment) -> None:
        if "/class/" in environ["PATH_INFO"] and not is_preview(environ):
            self._times.append(monotonic())

    @property
    def would_hold_up_a_class(self) -> bool:
        return monotonic() - self._times[0] < CLASS_SECONDS

    def answer(self, environ: WSGIEnvironment, queue: Queue) -> asyncio.Future[Reply]:
        call = (_answer, self._settings, self._secret_key, environ)
        return self._threads[queue].run(partial(self._processes[queue].call, *call))


def _answer(settings: Settings, secret_key: str, environ: WSGIEnvironment) -> Reply:
    return call_wsgi(_application(settings, secret_key), environ)


@cache
def _application(settings: Settings, secret_key: str) -> WSGIApplication:
    return build(settings, secret_key)
