"""The layout that this browser chose last, for pages on which the student has not chosen yet.

It has a cookie of its own, so that a late reply cannot overwrite the secrets in the main one.
"""

from collections.abc import Iterable

from flask import current_app, request

from app.engine.beat import IN_BEATS, LAYOUT, WHOLE
from app.engine.edit import Edit
from app.views.http.cookies import set_cookie

COOKIE = "layout"


def last_layout() -> str:
    if COOKIE not in request.environ.get("HTTP_COOKIE", ""):  # which is quicker than parsing it
        return IN_BEATS
    return WHOLE if request.cookies.get(COOKIE) == WHOLE else IN_BEATS


def remember_layout(edits: Iterable[Edit]) -> None:
    chosen = [edit.value for edit in edits if edit.name == LAYOUT.name]
    if chosen and chosen[-1] in (WHOLE, IN_BEATS):
        lifetime = current_app.permanent_session_lifetime
        set_cookie(COOKIE, chosen[-1], int(lifetime.total_seconds()))
