"""A browser's connections and cookies, at little cost: the load shares its cores with the server.

Locust and aiohttp each take about as long over a request as the server does. This speaks only as
much HTTP as this server needs.
"""

import asyncio
import gzip
import re
import time
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import urlencode

FORM = "application/x-www-form-urlencoded"


class Reply(NamedTuple):
    status: int
    headers: dict[str, str]
    text: str

    def find(self, pattern: str) -> str:
        found = re.search(pattern, self.text)
        assert found, f"{pattern} is not in a reply with the status {self.status}"
        return found[1]


@dataclass
class Log:
    """For each kind of request, when each one began and how many seconds it took."""

    times: dict[str, list[tuple[float, float]]] = field(default_factory=lambda: defaultdict(list))
    errors: list[str] = field(default_factory=list)

    def add(self, kind: str, started: float) -> None:
        self.times[kind].append((started, time.monotonic() - started))


class Client:
    def __init__(self, port: int, log: Log) -> None:
        self.port, self.log = port, log
        self.cookies: dict[str, str] = {}
        self.token = ""
        self._idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []

    async def open(self, kind: str, path: str, **form: object) -> Reply:
        """Open a page or send its form, and follow any redirects."""
        reply = await self.send(kind, path, self.encode(form) if form else None)
        while "location" in reply.headers:
            reply = await self.send(kind, reply.headers["location"])
        if token := re.search(r'name="csrf_token" value="([^"]+)"', reply.text):
            self.token = token[1]
        return reply

    async def script(self, kind: str, path: str, form: dict[str, object] | None = None) -> Reply:
        body = None if form is None else self.encode(form)
        return await self.send(kind, path, body, "HX-Request: true\r\nPage-Language: en\r\n")

    def encode(self, form: dict[str, object]) -> bytes:
        return urlencode({"csrf_token": self.token, **form}).encode()

    async def send(
        self, kind: str, path: str, body: bytes | None = None, more: str = "", type: str = FORM
    ) -> Reply:
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        head = f"{'GET' if body is None else 'POST'} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{more}"
        head += "Accept-Encoding: gzip\r\n" + (f"Cookie: {cookies}\r\n" if cookies else "")
        if body is not None:
            head += f"Content-Type: {type}\r\nContent-Length: {len(body)}\r\n"
        started = time.monotonic()
        reply = await self._exchange(f"{head}\r\n".encode() + (body or b""))
        self.log.add(kind, started)
        if reply.status >= 400 and (kind, reply.status) != ("preview", 409):  # the class has moved
            self.log.errors.append(f"{kind}: {reply.status} {reply.text[:80]}")
        return reply

    async def _exchange(self, request: bytes) -> Reply:
        while self._idle and self._idle[-1][0].at_eof():  # the server closes idle connections
            self._idle.pop()[1].close()
        if not self._idle:
            self._idle.append(await asyncio.open_connection("127.0.0.1", self.port))
        reader, writer = self._idle.pop()
        writer.write(request)
        first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().split("\r\n")[:-2]
        headers = dict(line.split(": ", 1) for line in lines)
        body = await reader.readexactly(int(headers.get("content-length", 0)))
        self._idle.append((reader, writer))
        if cookie := headers.get("set-cookie"):
            name, _, value = cookie.partition(";")[0].partition("=")
            self.cookies[name] = value
        if "content-encoding" in headers:
            body = gzip.decompress(body)
        return Reply(int(first.split()[1]), headers, body.decode(errors="replace"))

    def close(self) -> None:
        for _, writer in self._idle:
            writer.close()
