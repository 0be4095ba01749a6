"""Show how much of some long files has been read."""

import io
import os
import sys
import time
from collections.abc import Callable
from typing import IO, Any, Self

import click

PAUSE = 0.5  # seconds between two reports in a terminal. A log gets fewer.
PAUSE_IN_A_LOG = 2


class Progress:
    """It writes to standard error, and says nothing about files that are read quickly."""

    def __init__(self) -> None:
        self._is_terminal = sys.stderr.isatty()
        self._due, self._shown = time.monotonic() + PAUSE, ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.interrupt()

    def interrupt(self) -> None:
        """Clear the line, so that something else can be written."""
        if self._shown and self._is_terminal:
            click.echo(f"\r{' ' * len(self._shown)}\r", nl=False, err=True)
        self._shown = ""

    def following(self, file: IO[bytes], name: str) -> IO[bytes]:
        size = file.seek(0, os.SEEK_END)
        file.seek(0)
        return io.BufferedReader(_Watched(file, lambda: self._show(name, file.tell(), size)), 2**18)

    def _show(self, name: str, done: int, size: int) -> None:
        if time.monotonic() < self._due:
            return
        self.interrupt()
        self._due = time.monotonic() + (PAUSE if self._is_terminal else PAUSE_IN_A_LOG)
        self._shown = f"Reading {name}: {done / max(size, 1):.0%}"
        click.echo(self._shown, nl=not self._is_terminal, err=True)


class _Watched(io.RawIOBase):
    def __init__(self, file: IO[bytes], on_read: Callable[[], None]) -> None:
        self._file, self._on_read = file, on_read

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        return self._file.seek(offset, whence)

    def readinto(self, buffer: Any) -> int:
        self._on_read()
        data = self._file.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)
