"""Parts of a page that keep themselves up to date. An unchanged poll renders nothing."""

from collections.abc import Callable, Mapping
from hashlib import blake2s
from typing import Any

from flask import render_template, request
from flask.typing import ResponseReturnValue

from app.views.http.errors import is_htmx


def stamp_of(facts: object) -> str:
    return blake2s(repr(facts).encode(), digest_size=8).hexdigest()


def serve(
    page: str, part: str, facts: object, context: Callable[[], Mapping[str, Any]]
) -> ResponseReturnValue:
    """The whole page, or for a poll its live part, which depends on nothing but the facts."""
    stamp = stamp_of(facts)
    if is_htmx() and request.args.get("stamp") == stamp:
        return "", 204
    return render_template("_live.html" if is_htmx() else page, part=part, stamp=stamp, **context())
