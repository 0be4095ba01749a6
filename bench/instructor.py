"""An instructor's browser, with the dashboard and the projector open."""

import asyncio
import time

from bench.client import Client, Log


class Instructor:
    def __init__(self, port: int, log: Log) -> None:
        self.client = Client(port, log)

    async def create_class(self) -> str:
        """Returns its join code."""
        await self.client.open("set-up", "/teach")
        dashboard = await self.client.open("set-up", "/teach", title="Bench")
        self.root = dashboard.find(r'href="(/teach/\w+)"')
        return dashboard.find(r"data-join-code>([^<]+)")

    async def start(self, lecture_id: str, key: str) -> None:
        await self.client.open("set-up", "/join")
        await self.client.open("set-up", "/teach/open", key=key)
        self.root = f"/teach/{lecture_id}"
        await self.press("state=open")

    async def press(self, control: str) -> None:
        await self.client.script("control", self.root, {"set": control})

    async def watch(self, kind: str) -> None:
        """Poll the `dashboard` or the `projector` each second."""
        path, stamp = f"{self.root}/projector" if kind == "projector" else self.root, ""
        while True:
            started = time.monotonic()
            reply = await self.client.script(kind, f"{path}?stamp={stamp}")
            if reply.status == 200:
                stamp = reply.find(r'name="stamp" value="(\w+)"')
            await asyncio.sleep(started + 1 - time.monotonic())
