"""Parts of a page that keep themselves up to date. An unchanged poll renders nothing."""

from collections.abc import Callable
from hashlib import blake2s
from typing import ClassVar, NamedTuple, Protocol

from flask import render_template, request
from flask.typing import ResponseReturnValue

from app.web.context import is_htmx


class LiveView(Protocol):
    template: ClassVar[str]


class LivePart(NamedTuple):
    view: LiveView
    stamp: str  # the next poll sends it back, and gets no content while it is current


def stamp_of(version: object) -> str:
    return blake2s(repr(version).encode(), digest_size=8).hexdigest()


def serve(page: str, version: object, make_view: Callable[[], LiveView]) -> ResponseReturnValue:
    """The whole page, or for a poll its live part. `version` must change when the view would."""
    stamp = stamp_of(version)
    if is_htmx() and request.args.get("stamp") == stamp:
        return "", 204
    return render_template(
        "web/_live.html" if is_htmx() else page, live=LivePart(make_view(), stamp)
    )
