"""Receive each request on the event loop, and only then run the WSGI application on a thread.

A slow or stalled client then holds no thread. The usual adapters do not do this: a2wsgi reads the
body on the thread, and asgiref has no limit on a body's size or time.
"""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import closing, suppress
from io import BytesIO
from typing import Any
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIApplication, WSGIEnvironment

from werkzeug.wsgi import ClosingIterator, get_content_length

from app.server.request_body import BUSY, CUT_SHORT, is_large_upload, largest_body, set_body

DISCARD_TIMEOUT = 5  # seconds in all
DISCARD_SILENCE = 1  # seconds
UPLOAD_THREADS = 2
UPLOAD_MEMORY = 256 * 1024**2  # bytes of large uploads that are held at one time

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


class WsgiAdapter:
    def __init__(self, app: WSGIApplication, threads: Executor, body_timeout: float) -> None:
        self.app, self.threads, self.body_timeout = app, threads, body_timeout
        # A class must not wait behind an estimate, nor an estimate behind an upload.
        self._estimate_thread = ThreadPoolExecutor(1)
        self._upload_threads = ThreadPoolExecutor(UPLOAD_THREADS)
        self._upload_bytes = 0

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        environ = _environ(scope)
        if not is_large_upload(environ):
            is_estimate = "estimate" in environ["PATH_INFO"].split("/")
            threads = self._estimate_thread if is_estimate else self.threads
            await self._serve(environ, receive, send, threads)
            return
        size = min(get_content_length(environ) or largest_body(environ), largest_body(environ))
        if self._upload_bytes + size > UPLOAD_MEMORY:
            await _discard_body(receive)
            await _reply(send, *_run(BUSY, environ))
            return
        self._upload_bytes += size
        try:
            await self._serve(environ, receive, send, self._upload_threads)
        finally:
            self._upload_bytes -= size

    async def _serve(
        self, environ: WSGIEnvironment, receive: Receive, send: Send, threads: Executor
    ) -> None:
        app = self.app
        try:
            length = await self._receive_body(environ, receive)
        except (ConnectionError, TimeoutError):
            app, length = CUT_SHORT, 0
        if length > largest_body(environ):
            await _discard_body(receive)
        loop = asyncio.get_running_loop()
        await _reply(send, *await loop.run_in_executor(threads, _run, app, environ))

    async def _receive_body(self, environ: WSGIEnvironment, receive: Receive) -> int:
        """Put the body in `environ`, and return its length. Stop once that is over the limit."""
        chunked = "HTTP_TRANSFER_ENCODING" in environ
        declared = get_content_length(environ) or 0
        wanted = largest_body(environ) + 1 if chunked else declared
        body, more = BytesIO(), declared <= largest_body(environ)
        while more and body.tell() < wanted:
            async with asyncio.timeout(self.body_timeout):
                message = await receive()
            if message["type"] == "http.disconnect":
                raise ConnectionError
            body.write(message.get("body", b""))
            more = message.get("more_body", False)
        length = body.tell() if chunked else declared
        set_body(environ, body.getvalue(), length)
        return length


async def _reply(send: Send, start: Message, body: bytes) -> None:
    await send(start)
    await send({"type": "http.response.body", "body": body})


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
