import asyncio
import time

from werkzeug import Response

from app.server.asgi import LONG_WAIT, QUEUED, WholeRequests

PREVIEW = {
    "method": "POST",
    "raw_path": b"/",
    "query_string": b"preview",
    "server": ("127.0.0.1", 80),
    "client": ("127.0.0.1", 1),
    "http_version": "1.1",
    "scheme": "http",
    "headers": [],
}


def slow_app(environ, start_response):
    time.sleep(LONG_WAIT)
    return Response("drawn")(environ, start_response)


def test_a_preview_that_had_to_wait_says_so():
    sent = []

    async def send(message):
        sent.append(message)

    async def two_at_once():
        server = WholeRequests(slow_app, lambda _environ: None, body_timeout=1)
        await asyncio.gather(*(server(PREVIEW, None, send) for _ in range(2)))

    asyncio.run(two_at_once())
    assert [QUEUED in each["headers"] for each in sent if "headers" in each] == [False, True]
