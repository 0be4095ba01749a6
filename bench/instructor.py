"""An instructor's browser, with the dashboard and the projector open."""

import asyncio
import time
from collections.abc import Sequence

from bench.client import Client, Log
from bench.edits import STEPS


class Instructor:
    def __init__(self, port: int, log: Log) -> None:
        self.client = Client(port, log)

    async def create_class(self, pages: Sequence[str]) -> str:
        """Returns its join code."""
        await self.client.open("set-up", "/teach")
        dashboard = await self.client.open("set-up", "/teach", title="Bench")
        self.root = dashboard.find(r'href="(/teach/\w+)"')
        for page in pages:
            if page not in STEPS:
                await self.client.open("set-up", f"{self.root}/plan", add=page)
        await self.press(f"pace={pages[0]}")
        return dashboard.find(r"data-join-code>([^<]+)")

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
