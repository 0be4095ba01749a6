"""What must end in a browser when another person is to use it."""

import secrets

from flask import current_app, request, session

from app.web.cookies import set_cookie

LOGIN_PREFIX = "lti-"  # of the cookie that ties an unfinished launch to this browser
# Work outside a class has no code that would bring it back, so it stays with the browser.
_KEPT = {"learner", "csrf_token", "_permanent"}


def _handover_cookie() -> str:
    return f"handover-{current_app.config['SESSION_COOKIE_NAME']}"


def reload_open_pages() -> None:
    """They show names, scores and codes. Each watches this cookie, in signing/watch.js."""
    set_cookie(_handover_cookie(), secrets.token_hex(4), httponly=False)


def unfinished_logins() -> dict[str, str]:
    """Each one's secret, by the name of its cookie. With it, Back would finish that launch."""
    return {name: it for name, it in request.cookies.items() if name.startswith(LOGIN_PREFIX)}


def sign_out() -> None:
    for name in session.keys() - _KEPT:
        del session[name]
    for name in unfinished_logins():
        set_cookie(name, "", 0)
    reload_open_pages()


def watched_cookie() -> str:
    """Its name, if this browser is signed in, and so its pages must watch it."""
    is_signed_in = any(session.get(name) for name in ("resume", "keys", "person"))
    return _handover_cookie() if is_signed_in else ""
