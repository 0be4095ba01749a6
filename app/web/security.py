"""Headers on every reply, and CSRF protection on every form."""

from collections.abc import Callable
from typing import Any, TypeVar

from flask import Flask, Response
from flask_wtf import CSRFProtect

_OWN_FILES_ONLY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
    "font-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'"
)
# For a picture in another site's frame. It must use no cookie.
EMBEDDED = {"Content-Security-Policy": _OWN_FILES_ONLY}
HEADERS = {
    "Content-Security-Policy": f"{_OWN_FILES_ONLY}; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def in_any_frame(posts_to: str = "'self'") -> dict[str, str]:
    """For the few pages that a platform may show in a frame. They use no cookie and no script."""
    sources = "default-src 'none'; style-src 'self'; img-src 'self'; font-src 'self'"
    return {"Content-Security-Policy": f"{sources}; form-action {posts_to}; base-uri 'none'"}


IN_ANY_FRAME = in_any_frame()


View = TypeVar("View", bound=Callable[..., Any])

_csrf = CSRFProtect()


def from_other_sites(view: View) -> View:
    """The route takes no CSRF token. It must store nothing, or check who sent the request."""
    _csrf.exempt(view)
    return view


def install(app: Flask) -> None:
    # A token lasts as long as its cookie, and is checked without the referrer that we suppress.
    app.config.update(WTF_CSRF_TIME_LIMIT=None, WTF_CSRF_SSL_STRICT=False)
    _csrf.init_app(app)

    @app.after_request
    def protect(response: Response) -> Response:
        own = {name for name, _ in response.headers}
        response.headers.extend([each for each in HEADERS.items() if each[0] not in own])
        # Back must fetch the stored board, not show an old one.
        response.headers["Cache-Control"] = "no-store"
        return response
