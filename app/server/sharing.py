"""Let all the workers share one background process, which the parent process owns.

Calls and results pass through the parent as bytes, so it never has to import NumPy for them.
"""

import pickle
import secrets
import sys
import time
import traceback
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial
from multiprocessing import AuthenticationError
from multiprocessing.connection import Client, Connection, Listener
from threading import Lock, Thread
from typing import TypeVar

from app.server.background import BackgroundProcess

BACKLOG = 128
CHECK_INTERVAL = 0.1  # seconds

Result = TypeVar("Result")


class CallFailed(Exception):
    pass


class SharedProcess:
    """The parent's side. With `keeps_results`, a call that another worker has made is not rerun."""

    def __init__(self, *, keeps_results: bool = False) -> None:
        self._process, self._turn = BackgroundProcess(), Lock()
        run = partial(self._process.call, _run_pickled)
        self._run = cache(run) if keeps_results else run
        # Linux has names that are no file, which nothing can clean away from a running server.
        name = f"\0baserate-{secrets.token_hex(8)}" if sys.platform == "linux" else None
        self._key = secrets.token_bytes(32)
        self._listener = Listener(name, backlog=BACKLOG, authkey=self._key)
        Thread(target=self._accept, daemon=True).start()

    def client(self) -> "SharedProcessClient":
        return SharedProcessClient(self._listener.address, self._key)

    def _accept(self) -> None:
        while True:
            try:
                Thread(target=self._answer, args=(self._listener.accept(),), daemon=True).start()
            except (AuthenticationError, EOFError, OSError):
                time.sleep(CHECK_INTERVAL)  # the system may be out of files for now

    def _answer(self, connection: Connection) -> None:
        with connection, suppress(EOFError, OSError):  # the worker has ended
            connection.send(self._outcome(connection.recv_bytes()))

    def _outcome(self, call: bytes) -> bytes | Exception:
        try:
            with self._turn:
                return self._run(call)
        except CancelledError as error:
            return error
        except Exception:
            return CallFailed(traceback.format_exc())

    def close(self) -> None:
        self._process.close()


@dataclass
class SharedProcessClient:
    """A worker's side."""

    address: str
    key: bytes = field(repr=False)
    is_closed: bool = False

    def call(self, function: Callable[..., Result], *arguments: object) -> Result:
        try:
            outcome = self._ask(pickle.dumps((function, arguments)))
        except (EOFError, OSError) as error:
            raise CallFailed("The parent process did not answer.") from error
        if isinstance(outcome, Exception):
            raise outcome
        result: Result = pickle.loads(outcome)
        return result

    def _ask(self, call: bytes) -> bytes | Exception:
        with Client(self.address, authkey=self.key) as connection:
            connection.send_bytes(call)
            while not connection.poll(CHECK_INTERVAL):
                if self.is_closed:
                    raise CancelledError
            outcome: bytes | Exception = connection.recv()
        return outcome

    def close(self) -> None:
        """Stop waiting, so that the worker can end."""
        self.is_closed = True


def _run_pickled(call: bytes) -> bytes:
    function, arguments = pickle.loads(call)
    return pickle.dumps(function(*arguments))
