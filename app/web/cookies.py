"""The signed cookie, which holds a person's only way back to their work, and the plain ones."""

import re
from contextlib import suppress
from copy import deepcopy
from functools import lru_cache
from typing import Any

from flask import Flask, Request, Response, after_this_request, request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from itsdangerous import BadData


class _Session(SecureCookieSession):
    def __init__(self, cookie_name: str, contents: dict[str, Any] | None) -> None:
        super().__init__(contents)
        self.cookie_name = cookie_name
        self.new = contents is None


class CookieSessions(SecureCookieSessionInterface):
    def __init__(self, app: Flask) -> None:
        serializer = self.get_signing_serializer(app)
        assert serializer
        # Its age is left to the browser. A clock that is behind would find it negative.
        self._verified = lru_cache(maxsize=4096)(serializer.loads)

    def open_session(self, app: Flask, request: Request) -> _Session:
        """While the usual cookie cannot be read, it is left alone and a second one is used."""
        usual = app.config["SESSION_COOKIE_NAME"]
        second, header = f"{usual}-2", request.headers.get("Cookie")
        for name in (usual, second):
            if (contents := self._read(_values(header or "", name))) is not None:
                return _Session(name, contents)
        # A server that cannot decode the header may pass it on empty.
        is_unreadable = header == "" or bool(_values(header or "", usual))
        return _Session(second if is_unreadable else usual, None)

    def _read(self, values: list[str]) -> dict[str, Any] | None:
        for value in values:
            with suppress(BadData):
                contents = self._verified(value).items()
                return {name: it if isinstance(it, str) else deepcopy(it) for name, it in contents}
        return None

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        if session.modified:  # no reply may be stored, so none needs `Vary: Cookie`
            super().save_session(app, session, response)

    def get_cookie_name(self, app: Flask) -> str:
        return str(getattr(session, "cookie_name", super().get_cookie_name(app)))

    def get_cookie_path(self, app: Flask) -> str:
        return request.script_root or "/"

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure


def _values(header: str, name: str) -> list[str]:
    """A strict parser would lose this cookie after a neighbour's that has an unmatched quote."""
    return re.findall(rf"(?:^|[;,\s]){re.escape(name)}=([^;,\s]*)", header)


def set_cookie(name: str, value: str, max_age: int | None = None, httponly: bool = True) -> None:
    """A `max_age` of zero deletes the cookie."""

    @after_this_request
    def add(response: Response) -> Response:
        response.set_cookie(
            name,
            value,
            max_age=max_age,
            path=request.script_root or "/",
            secure=request.is_secure,
            httponly=httponly,
            samesite="Lax",
        )
        return response
