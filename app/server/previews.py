"""Make a drag's previews give way to other requests. They store nothing, so any can be dropped."""

import asyncio
from collections.abc import Callable
from time import monotonic
from wsgiref.types import WSGIEnvironment

from app.server.threads import Threads
from app.server.wsgi_call import Reply

LONGEST_WAIT = 0.5  # seconds, after which the handle has probably moved on
DROPPED = Reply(204, [], b"")


def is_preview(environ: WSGIEnvironment) -> bool:
    return bool(environ["QUERY_STRING"] == "preview" and environ["REQUEST_METHOD"] == "POST")


class PreviewGate:
    """While a class is served, it lets one preview in, and rests for as long as that one took.

    So previews take half of a worker's time at most, and less as the queue before them grows.
    """

    def __init__(self) -> None:
        self._turn = asyncio.Lock()

    async def run(self, threads: Threads, call: Callable[[], Reply]) -> Reply:
        try:
            async with asyncio.timeout(LONGEST_WAIT):
                await self._turn.acquire()
        except TimeoutError:
            return DROPPED
        started = monotonic()
        try:
            return await threads.run(call)
        finally:
            rest = min(monotonic() - started, LONGEST_WAIT)
            asyncio.get_running_loop().call_later(rest, self._turn.release)
