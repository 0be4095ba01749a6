import os
import time
from concurrent.futures import CancelledError
from contextlib import closing
from multiprocessing import AuthenticationError

import pytest

from app.server.sharing import CallFailed, SharedProcess, SharedProcessClient


@pytest.fixture
def shared():
    with closing(SharedProcess(keeps_results=True)) as process:
        yield process


def test_workers_share_one_process_and_its_results(shared):
    first, second = shared.client(), shared.client()
    assert os.getpid() == first.call(os.getppid) != second.call(os.getpid)
    assert first.call(time.monotonic_ns) == second.call(time.monotonic_ns)


def test_a_call_that_fails_or_kills_the_process_does_not_stop_the_next(shared):
    with pytest.raises(CallFailed, match="ValueError"):
        shared.client().call(int, "no number")
    with pytest.raises(CallFailed):
        shared.client().call(os._exit, 1)
    assert shared.client().call(abs, -1) == 1


def test_only_a_worker_with_the_key_is_served(shared):
    with pytest.raises(AuthenticationError):
        SharedProcessClient(shared.client().address, b"another key").call(abs, -1)
    assert shared.client().call(abs, -1) == 1


def test_a_worker_that_is_stopping_does_not_wait(shared):
    (client := shared.client()).close()
    with pytest.raises(CancelledError):
        client.call(time.sleep, 600)
