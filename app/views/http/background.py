"""Keep a slow request from holding up a class. See app/server/slow_requests.py."""

from enum import Enum, auto

from flask import Response, abort, request

# Keys of the WSGI environment. The server sets the first while its worker is serving a class.
OFFERED, WANTED = "baserate.background_offered", "baserate.background_wanted"


class Queue(Enum):
    """Each has a process of its own, so that no visitor can hold up an instructor."""

    REPORTS = auto()
    ESTIMATES = auto()


def move_to_background(queue: Queue = Queue.REPORTS) -> None:
    """End this request, for the server to repeat in a process of low priority, if it offers that.

    The request must write nothing to the database, as that process could hold the lock for long.
    """
    if request.environ.get(OFFERED):
        request.environ[WANTED] = queue
        abort(Response(status=503))
