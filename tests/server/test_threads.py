import asyncio
import time
from functools import partial
from threading import Event, get_ident

import pytest

from app.server.threads import OneAtATime


def test_quick_requests_take_turns_on_one_thread():
    def request():
        time.sleep(0.005)
        return get_ident()

    async def serve(threads):
        return await asyncio.gather(*(threads.run(request) for _ in range(20)))

    assert len(set(asyncio.run(serve(OneAtATime(max_wait=5))))) == 1


def test_slow_requests_hold_the_others_up_only_briefly():
    finish = Event()

    async def serve(threads):
        slow = [threads.run(partial(finish.wait, 10)) for _ in range(3)]
        assert await threads.run(lambda: "quick") == "quick"
        finish.set()
        return await asyncio.gather(*slow)

    assert asyncio.run(serve(OneAtATime())) == [True] * 3


def test_a_request_that_fails_does_not_stop_the_next():
    async def serve(threads):
        with pytest.raises(ZeroDivisionError):
            await threads.run(lambda: 1 / 0)
        return await threads.run(lambda: "next")

    assert asyncio.run(serve(OneAtATime())) == "next"
