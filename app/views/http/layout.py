"""The layout that this browser chose last, for pages on which the student has not chosen yet.

It has a cookie of its own, so that a late reply cannot overwrite the secrets in the main one.
"""

from collections.abc import Iterable

from flask import Response, after_this_request, current_app, request

from app.engine.beat import IN_BEATS, LAYOUT, WHOLE
from app.engine.edit import Edit

COOKIE = "layout"


def last_layout() -> str:
    if COOKIE not in request.environ.get("HTTP_COOKIE", ""):  # which is quicker than parsing it
        return IN_BEATS
    return WHOLE if request.cookies.get(COOKIE) == WHOLE else IN_BEATS


def remember_layout(edits: Iterable[Edit]) -> None:
    chosen = [edit.value for edit in edits if edit.name == LAYOUT.name]
    if not chosen or chosen[-1] not in (WHOLE, IN_BEATS):
        return

    @after_this_request
    def set_cookie(response: Response) -> Response:
        response.set_cookie(
            COOKIE,
            chosen[-1],
            max_age=current_app.permanent_session_lifetime,
            path=request.script_root or "/",
            secure=request.is_secure,
            httponly=True,
            samesite="Lax",
        )
        return response
