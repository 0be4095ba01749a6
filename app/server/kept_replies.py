"""Answer requests for scripts, styles and fonts from memory.

A first visit fetches about 30 of them, and a whole hall makes its first visit at once.
"""

from wsgiref.types import WSGIEnvironment

from app.server.wsgi_call import Reply

MOST = 512  # replies, as one file can have many addresses


def _key(environ: WSGIEnvironment) -> tuple[str, str, str]:
    encodings = environ.get("HTTP_ACCEPT_ENCODING", "")
    return environ["REQUEST_METHOD"], environ["PATH_INFO"], encodings


class KeptReplies:
    def __init__(self) -> None:
        self._replies: dict[tuple[str, str, str], Reply] = {}

    def reply_to(self, environ: WSGIEnvironment) -> Reply | None:
        return self._replies.get(_key(environ))

    def note(self, environ: WSGIEnvironment, reply: Reply) -> None:
        """Only a reply that any cache may keep is kept."""
        if environ["REQUEST_METHOD"] != "GET" or reply.status != 200 or len(self._replies) >= MOST:
            return
        headers = dict(reply.headers)
        if b"public" in headers.get(b"Cache-Control", b"") and b"Set-Cookie" not in headers:
            self._replies[_key(environ)] = reply
