"""Headers on every reply, and CSRF protection on every form."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

from flask import Flask, Response, request, session
from flask_wtf import CSRFProtect

from app.views.http.compression import STATIC_ENDPOINTS

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "font-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
# For the few pages that a platform may show in a frame. They change nothing and run no script.
IN_ANY_FRAME = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; img-src 'self'; font-src 'self'; "
        "form-action 'self'; base-uri 'none'"
    )
}

_READ_ONLY = ("GET", "HEAD", "OPTIONS")
_EXEMPT: set[Callable[..., Any]] = set()

View = TypeVar("View", bound=Callable[..., Any])


def from_other_sites(view: View) -> View:
    """The route takes no CSRF token. It must store nothing, or check who sent the request."""
    _EXEMPT.add(view)
    return view


def install(app: Flask) -> None:
    # A token lasts as long as its cookie, and is checked without the referrer that we suppress.
    app.config.update(
        WTF_CSRF_TIME_LIMIT=None, WTF_CSRF_SSL_STRICT=False, WTF_CSRF_CHECK_DEFAULT=False
    )
    csrf = CSRFProtect(app)

    @lru_cache(maxsize=4096)
    def check_once(_sent: str, _expected: str | None) -> None:
        """A page sends the same token with every edit. A refusal is raised, and so is not kept."""
        csrf.protect()

    @app.before_request
    def require_token() -> None:
        view = app.view_functions.get(request.endpoint or "")
        if request.method in _READ_ONLY or view is None or view in _EXEMPT:
            return
        if sent := request.form.get("csrf_token"):
            check_once(sent, session.get("csrf_token"))
        else:
            csrf.protect()

    @app.after_request
    def protect(response: Response) -> Response:
        own = {name for name, _ in response.headers}
        response.headers.extend([each for each in HEADERS.items() if each[0] not in own])
        if request.endpoint not in STATIC_ENDPOINTS:
            # Back must fetch the stored board, not show an old one.
            response.headers["Cache-Control"] = "no-store"
        return response
