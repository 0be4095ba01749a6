"""Slow down the guessing of codes and passwords, without locking a lecture hall out."""

import time
from math import ceil

from flask import request

from app.classes.codes import digest
from app.classes.rate_limit import RateLimit
from app.engine.errors import Refused
from app.store import rate_limits
from app.views.http.context import db
from app.views.http.identity import visitor


class TooManyGuesses(Refused):
    pass


def _address() -> str:
    return digest(request.remote_addr or "")[:24]


def for_codes() -> list[RateLimit]:
    # A whole class may share one address, so its limit is high. It is there for a guesser
    # who keeps dropping their cookie.
    return [
        RateLimit(f"code {visitor().id}", burst=10, seconds_each=6),
        RateLimit(f"code {_address()}", burst=600, seconds_each=1),
    ]


def for_claims(class_id: str) -> list[RateLimit]:
    """Ids are much easier to guess than codes, so these limits are lower."""
    return [
        RateLimit(f"claim {visitor().id}", burst=6, seconds_each=30),
        RateLimit(f"claim {class_id} {_address()}", burst=100, seconds_each=5),
    ]


def for_password() -> list[RateLimit]:
    return [RateLimit(f"password {_address()}", burst=10, seconds_each=30)]


def require_within(limits: list[RateLimit]) -> None:
    forgiven_at, now = rate_limits.forgiven_at(db(), limits), time.time()
    seconds = max(each.seconds_to_wait(forgiven_at.get(each.guesser, now), now) for each in limits)
    if seconds > 0:
        raise TooManyGuesses(f"Too many wrong tries. Try again in {ceil(seconds)} s.")


def count_wrong_guess(limits: list[RateLimit]) -> None:
    rate_limits.add_wrong_guess(db(), limits)
