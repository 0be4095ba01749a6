"""Receive each request on Granian's event loop, and only then give it to Flask on a thread.

A slow or stalled client then holds no thread, and is timed out. docs/performance.md says why
Granian's WSGI mode and the usual adapters are not used.
"""

import asyncio
import sys
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIApplication, WSGIEnvironment

from werkzeug import Response
from werkzeug.test import run_wsgi_app
from werkzeug.wsgi import get_content_length

from app.i18n import N_, using
from app.web import language
from app.web.request_body import (
    CUT_SHORT,
    MAX_REQUEST_BYTES,
    is_large_upload,
    largest_body,
    refusal,
)

DISCARD_TIMEOUT = 5  # seconds in all
DISCARD_SILENCE = 1  # seconds
UPLOAD_BYTES = 256 * 1024**2  # of large uploads that are held at one time
PREVIEW_SHARE = 0.25  # of a worker's time, at most
LONGEST_PAUSE = 0.1  # seconds between previews, because a first one may have to load SciPy
LONG_WAIT = 0.025  # seconds, after which a preview's reply tells its page to send one at a time
QUEUED = b"Preview-Queued", b"1"
BUSY = N_("The server is busy with other large files. Try again in a minute."), 503

Message = dict[str, Any]
Reply = tuple[int, list[Any], bytes]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
ThreadsFor = Callable[[WSGIEnvironment], ThreadPoolExecutor | None]


class WholeRequests:
    def __init__(self, app: WSGIApplication, threads_for: ThreadsFor, body_timeout: float) -> None:
        self.app, self.threads_for, self.body_timeout = app, threads_for, body_timeout
        self._upload_bytes, self._next_preview = 0, asyncio.Lock()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        environ = _environ(scope)
        limit = largest_body(environ)
        size = min(get_content_length(environ) or limit, limit) if is_large_upload(environ) else 0
        if self._upload_bytes + size > UPLOAD_BYTES:
            await _discard_body(receive)
            await _reply(send, *_call(_refusal(environ, *BUSY), environ))
            return
        self._upload_bytes += size
        try:
            with _room_for(limit) as environ["wsgi.input"]:
                is_whole = await self._receive_body(environ, receive, limit)
                app = self.app if is_whole else _refusal(environ, *CUT_SHORT)
                is_preview = environ["QUERY_STRING"] == "preview"
                reply = await (self._run_preview if is_preview else self._run)(app, environ)
        finally:
            self._upload_bytes -= size
        await _reply(send, *reply)

    async def _run(self, app: WSGIApplication, environ: WSGIEnvironment) -> Reply:
        if threads := self.threads_for(environ):
            return await asyncio.wrap_future(threads.submit(_call, app, environ))
        return _call(app, environ)

    async def _run_preview(self, app: WSGIApplication, environ: WSGIEnvironment) -> Reply:
        """Previews take turns, with a pause between them, so that many drags hold up no edit."""
        arrived = time.monotonic()
        await self._next_preview.acquire()
        loop, started = asyncio.get_running_loop(), time.monotonic()
        try:
            status, headers, body = await self._run(app, environ)
            if started - arrived > LONG_WAIT:
                headers.append(QUEUED)
            return status, headers, body
        finally:
            pause = (time.monotonic() - started) * (1 / PREVIEW_SHARE - 1)
            loop.call_later(min(pause, LONGEST_PAUSE), self._next_preview.release)

    async def _receive_body(self, environ: WSGIEnvironment, receive: Receive, limit: int) -> bool:
        """False if the body is cut short. One over the limit is left for Flask to refuse."""
        body, length = environ["wsgi.input"], get_content_length(environ) or 0
        more = environ.pop("HTTP_TRANSFER_ENCODING", None) or length
        while more and length <= limit:
            try:
                async with asyncio.timeout(self.body_timeout):
                    message = await receive()
            except TimeoutError:
                return False
            if message["type"] == "http.disconnect":
                return False
            body.write(message.get("body", b""))
            more, length = message.get("more_body"), max(length, body.tell())
        if more:
            await _discard_body(receive)
        environ["CONTENT_LENGTH"] = str(length)
        body.seek(0)
        return True


def _room_for(size: int) -> IO[bytes]:
    """Only an upload may need the disk, and a spooled file is slow to make for each edit."""
    return SpooledTemporaryFile(MAX_REQUEST_BYTES) if size > MAX_REQUEST_BYTES else BytesIO()


def _refusal(environ: WSGIEnvironment, message: str, status: int) -> Response:
    with using(language.of_script(environ)):
        return refusal(message, status)


def _call(app: WSGIApplication, environ: WSGIEnvironment) -> Reply:
    parts, status, headers = run_wsgi_app(app, environ, buffered=True)
    encoded = [(name.encode("latin-1"), value.encode("latin-1")) for name, value in headers]
    return int(status[:3]), encoded, b"".join(parts)


async def _reply(send: Send, status: int, headers: list[Any], body: bytes) -> None:
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})


async def _discard_body(receive: Receive) -> None:
    """Closing a connection with data still unread resets it, and the client loses the reply."""
    with suppress(TimeoutError):
        async with asyncio.timeout(DISCARD_TIMEOUT):
            while (await asyncio.wait_for(receive(), DISCARD_SILENCE)).get("more_body"):
                pass


def _environ(scope: Message) -> WSGIEnvironment:
    """The request as PEP 3333 describes it, where text is bytes decoded as Latin-1."""
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.errors": sys.stderr,
    }
    for name, raw in scope["headers"]:
        if b"_" in name:  # X_Forwarded_For must not pass for the proxy's X-Forwarded-For
            continue
        key, value = name.decode("latin-1").upper().replace("-", "_"), raw.decode("latin-1")
        key = key if key in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{key}"
        separator = "; " if key == "HTTP_COOKIE" else ","
        environ[key] = environ[key] + separator + value if key in environ else value
    return environ
