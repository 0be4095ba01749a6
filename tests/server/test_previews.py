import asyncio
from threading import Event

from app.server.previews import DROPPED, PreviewGate
from app.server.threads import ThreadPool


def test_previews_go_in_one_at_a_time_and_one_that_waits_too_long_is_dropped():
    finish = Event()

    async def serve(gate, threads):
        first = asyncio.create_task(gate.run(threads, lambda: finish.wait(10)))
        await asyncio.sleep(0)
        assert await threads.run(lambda: "edit") == "edit"
        assert await gate.run(threads, lambda: "second") is DROPPED
        finish.set()
        assert await first
        await asyncio.sleep(0.2)
        return await gate.run(threads, lambda: "third")

    assert asyncio.run(serve(PreviewGate(), ThreadPool(4))) == "third"
