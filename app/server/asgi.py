"""Receive each request on the event loop, and only then run the WSGI application on a thread.

A slow or stalled client then holds no thread. The usual adapters do not do this: a2wsgi reads the
body on the thread, and asgiref has no limit on a body's size or time.
"""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor
from contextlib import closing, suppress
from typing import Any
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIApplication, WSGIEnvironment

from werkzeug.wsgi import ClosingIterator, get_content_length

from app.server.request_body import CUT_SHORT, largest_body, set_body

DISCARD_TIMEOUT = 5  # seconds in all
DISCARD_SILENCE = 1  # seconds

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


class WsgiAdapter:
    def __init__(self, app: WSGIApplication, threads: Executor, body_timeout: float) -> None:
        self.app, self.threads, self.body_timeout = app, threads, body_timeout

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        app, environ = self.app, _environ(scope)
        try:
            length = await self._receive_body(environ, receive)
        except (ConnectionError, TimeoutError):
            app, length = CUT_SHORT, 0
        if length > largest_body(environ):
            await _discard_body(receive)
        loop = asyncio.get_running_loop()
        start, body = await loop.run_in_executor(self.threads, _run, app, environ)
        await send(start)
        await send({"type": "http.response.body", "body": body})

    async def _receive_body(self, environ: WSGIEnvironment, receive: Receive) -> int:
        """Put the body in `environ`, and return its length. Stop once that is over the limit."""
        chunked = "HTTP_TRANSFER_ENCODING" in environ
        declared = get_content_length(environ) or 0
        wanted = largest_body(environ) + 1 if chunked else declared
        body, more = bytearray(), declared <= largest_body(environ)
        while more and len(body) < wanted:
            async with asyncio.timeout(self.body_timeout):
                message = await receive()
            if message["type"] == "http.disconnect":
                raise ConnectionError
            body += message.get("body", b"")
            more = message.get("more_body", False)
        length = len(body) if chunked else declared
        set_body(environ, bytes(body), length)
        return length


async def _discard_body(receive: Receive) -> None:
    """Closing a connection with data still unread resets it, and the client loses the reply."""
    with suppress(TimeoutError):
        async with asyncio.timeout(DISCARD_TIMEOUT):
            while (await asyncio.wait_for(receive(), DISCARD_SILENCE)).get("more_body"):
                pass


def _environ(scope: Message) -> WSGIEnvironment:
    """The request as PEP 3333 describes it, where text is bytes decoded as Latin-1."""
    return {
        **_header_variables(scope["headers"]),
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }


def _header_variables(headers: list[tuple[bytes, bytes]]) -> dict[str, str]:
    variables: dict[str, str] = {}
    for name, raw in headers:
        if b"_" in name:  # X_Forwarded_For must not pass for the proxy's X-Forwarded-For
            continue
        key, value = name.decode("latin-1").upper().replace("-", "_"), raw.decode("latin-1")
        if key not in ("CONTENT_TYPE", "CONTENT_LENGTH"):
            key = f"HTTP_{key}"
        if key in variables:
            value = variables[key] + ("; " if key == "HTTP_COOKIE" else ",") + value
        variables[key] = value
    return variables


def _run(app: WSGIApplication, environ: WSGIEnvironment) -> tuple[Message, bytes]:
    """The message that starts the application's reply, and the reply's whole body."""
    start: Message = {"type": "http.response.start"}
    parts: list[bytes] = []

    def start_response(
        status: str, headers: list[tuple[str, str]], _error: object = None, /
    ) -> Callable[[bytes], object]:
        start["status"] = int(status[:3])
        start["headers"] = [
            (name.encode("latin-1"), value.encode("latin-1")) for name, value in headers
        ]
        return parts.append

    with closing(ClosingIterator(app(environ, start_response))) as reply:
        parts.extend(reply)
    return start, b"".join(parts)
