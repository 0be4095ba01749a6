"""Receive each request on the event loop, and only then run the WSGI application on a thread.

A slow or stalled client then holds no thread. The usual adapters do not do this: a2wsgi reads the
body on the thread, and asgiref has no limit on a body's size or time.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from io import BytesIO
from typing import Any
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIApplication, WSGIEnvironment

from werkzeug import Response
from werkzeug.wsgi import get_content_length

from app.server.kept_replies import KeptReplies
from app.server.previews import PreviewGate, is_preview
from app.server.request_body import BUSY, CUT_SHORT, is_large_upload, largest_body, set_body
from app.server.sharing import CallFailed
from app.server.slow_requests import SlowRequests
from app.server.threads import ThreadPool, Threads
from app.server.wsgi_call import Reply, call_wsgi
from app.views.http import background

DISCARD_TIMEOUT = 5  # seconds in all
DISCARD_SILENCE = 1  # seconds
UPLOAD_THREADS = 2
UPLOAD_MEMORY = 256 * 1024**2  # bytes of large uploads that are held at one time
FAILED = Response("The server could not finish this request. Try again.", 503)

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


class WsgiAdapter:
    def __init__(
        self, app: WSGIApplication, threads: Threads, slow: SlowRequests, body_timeout: float
    ) -> None:
        self.app, self.threads, self.slow, self.body_timeout = app, threads, slow, body_timeout
        self._upload_threads = ThreadPool(UPLOAD_THREADS)
        self._upload_bytes = 0
        self._kept, self._previews = KeptReplies(), PreviewGate()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        environ = _environ(scope)
        if reply := self._kept.reply_to(environ):
            await _reply(send, reply)
        elif is_large_upload(environ):
            await self._serve_upload(environ, receive, send)
        else:
            self.slow.note(environ)
            await self._serve(environ, receive, send, self.threads)

    async def _serve_upload(self, environ: WSGIEnvironment, receive: Receive, send: Send) -> None:
        size = min(get_content_length(environ) or largest_body(environ), largest_body(environ))
        if self._upload_bytes + size > UPLOAD_MEMORY:
            await _discard_body(receive)
            await _reply(send, call_wsgi(BUSY, environ))
            return
        self._upload_bytes += size
        try:
            await self._serve(environ, receive, send, self._upload_threads)
        finally:
            self._upload_bytes -= size

    async def _serve(
        self, environ: WSGIEnvironment, receive: Receive, send: Send, threads: Threads
    ) -> None:
        app = self.app
        try:
            length = await self._receive_body(environ, receive)
        except (ConnectionError, TimeoutError):
            app, length = CUT_SHORT, 0
        if length > largest_body(environ):
            await _discard_body(receive)
        is_busy = self.slow.would_hold_up_a_class
        first_try: WSGIEnvironment = environ | {background.OFFERED: is_busy}
        call = partial(call_wsgi, app, first_try)
        if is_busy and is_preview(environ):
            reply = await self._previews.run(threads, call)
        else:
            reply = await threads.run(call)
        self._kept.note(environ, reply)
        if queue := first_try.get(background.WANTED):
            environ["wsgi.input"].seek(0)
            reply = await self._answer_in_background(environ, queue)
        await _reply(send, reply)

    async def _answer_in_background(
        self, environ: WSGIEnvironment, queue: background.Queue
    ) -> Reply:
        try:
            return await self.slow.answer(environ, queue)
        except CallFailed:
            logging.exception("A request failed in the background process")
            return call_wsgi(FAILED, environ)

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


async def _reply(send: Send, reply: Reply) -> None:
    await send({"type": "http.response.start", "status": reply.status, "headers": reply.headers})
    await send({"type": "http.response.body", "body": reply.body})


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
