"""Slow down guessing and the making of courses, without locking a lecture hall out."""

import ipaddress
from contextlib import suppress
from math import ceil

from flask import request

from app.db import rate_limits
from app.db.rate_limits import RateLimit
from app.digests import digest
from app.i18n import _
from app.web.context import db
from app.web.forms import TooManyGuesses
from app.web.identity import visitor

CLASSES_AT_ONCE = 100
MINUTES_FOR_A_CLASS = 5


def _address() -> str:
    return digest(request.remote_addr or "")[:24]


def _network() -> str:
    """With IPv6, one machine can use any address of its /64."""
    with suppress(ValueError):
        address = ipaddress.IPv6Address(request.remote_addr)
        if not address.ipv4_mapped:
            return digest(address.packed[:8].hex())[:24]
    return _address()


def for_codes() -> list[RateLimit]:
    # A whole class may share one address, so its limit is high. It is there for a guesser
    # who keeps dropping their cookie.
    return [
        RateLimit(f"code {visitor().id}", burst=10, seconds_each=6),
        RateLimit(f"code {_address()}", burst=600, seconds_each=1),
    ]


def for_claims(course_id: str) -> list[RateLimit]:
    """Ids are much easier to guess than codes, so these limits are lower."""
    return [
        RateLimit(f"claim {visitor().id}", burst=6, seconds_each=30),
        RateLimit(f"claim {course_id} {_address()}", burst=100, seconds_each=5),
    ]


def for_new_classes() -> RateLimit:
    """A room of instructors at a training session may share one address."""
    return RateLimit(f"class {_network()}", CLASSES_AT_ONCE, 60 * MINUTES_FOR_A_CLASS)


def for_password() -> list[RateLimit]:
    return [RateLimit(f"password {_network()}", burst=10, seconds_each=30)]


def require_within(limits: list[RateLimit]) -> None:
    if (seconds := rate_limits.seconds_to_wait(db(), limits)) > 0:
        raise TooManyGuesses(
            _("Too many wrong tries. Try again in %(seconds)s s.", seconds=ceil(seconds))
        )


def count_wrong_guess(limits: list[RateLimit]) -> None:
    rate_limits.add_wrong_guess(db(), limits)
