"""Granian's parent process, changed to use our own socket and to replace every killed worker.

Granian has no settings for either, so this overrides two of its private methods, and
pyproject.toml allows only the minor version that they were tested with.
"""

import signal
import socket
import sys
import time
from typing import Any

from granian.net import SocketHolder  # type: ignore[attr-defined]
from granian.server import MPServer

START_TIME = 10  # seconds, within which a worker's own error means that it cannot start


class Supervisor(MPServer):
    def __init__(self, listener: socket.socket, **options: Any) -> None:
        address, port = listener.getsockname()[:2]
        super().__init__("app", address=address, port=port, **options)
        self._listener = listener
        self._stop_on_hangup()

    def _stop_on_hangup(self) -> None:
        """Granian would restart its workers on SIGHUP, even under nohup."""
        if sys.platform == "win32":
            return
        ignored = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        handler = signal.SIG_IGN if ignored else self.signal_handler_interrupt
        self.on_startup(lambda: signal.signal(signal.SIGHUP, handler))

    def _init_shared_socket(self) -> None:
        """Granian's own socket has SO_REUSEPORT, which lets a second server share the port."""
        arguments: list[object] = [self._listener.fileno()]
        if sys.platform != "win32":
            arguments.append(False)  # it is not a Unix socket
        if sys.platform.startswith(("linux", "freebsd")):
            arguments.append(self.backlog)
        holder: Any = SocketHolder(*arguments)
        self._ssp, self._shd, self._sso = None, holder, self._listener

    def _serve_loop(self, spawn_target: Any, target_loader: Any) -> None:
        """Granian's own loop ends the server when a worker is killed twice in a few seconds."""
        while not self.interrupt_signal:
            if not self.interrupt_children:
                self.main_loop_interrupt.wait(1)
                self.main_loop_interrupt.clear()
            elif self._cannot_start(self.interrupt_children[0]):
                return
            else:
                self._respawn_workers([self.interrupt_children.pop(0)], spawn_target, target_loader)
                time.sleep(0.2)  # a worker that crashes at once must not keep a core busy

    def _cannot_start(self, index: int) -> bool:
        worker = self.wrks[index]
        return worker.inner.exitcode == 1 and time.monotonic() < worker.birth + START_TIME
