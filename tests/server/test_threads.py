import asyncio
import time
from threading import Event, get_ident

from app.server.threads import SerialExecutor


def submit(executor, *call):
    return asyncio.get_running_loop().run_in_executor(executor, *call)


def test_quick_requests_take_turns_on_one_thread():
    def request():
        time.sleep(0.005)
        return get_ident()

    async def serve(executor):
        return await asyncio.gather(*(submit(executor, request) for _ in range(20)))

    assert len(set(asyncio.run(serve(SerialExecutor())))) == 1


def test_slow_requests_hold_the_others_up_only_briefly():
    finish = Event()

    async def serve(executor):
        slow = [submit(executor, finish.wait, 10) for _ in range(3)]
        assert await submit(executor, str, "quick") == "quick"
        finish.set()
        return await asyncio.gather(*slow)

    assert asyncio.run(serve(SerialExecutor())) == [True] * 3
