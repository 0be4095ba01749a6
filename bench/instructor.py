"""An instructor's browser, with the dashboard and the projector open."""

import asyncio
import time
from collections.abc import Sequence
from urllib.parse import quote_plus

from bench.client import Client, Log
from bench.edits import STEPS, Page


class Instructor:
    def __init__(self, port: int, log: Log) -> None:
        self.client = Client(port, log)
        self._dashboard = Page("")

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
        form = {"set": control, "shown": self._dashboard.shown}
        self._dashboard.show((await self.client.script("control", self.root, form)).text)

    async def watch(self, kind: str) -> None:
        """Poll the `dashboard` or the `projector` each second."""
        path, page = (self.root, self._dashboard)
        if kind == "projector":
            path, page = f"{self.root}/projector", Page("")
        stamp = ""
        while True:
            started = time.monotonic()
            address = f"{path}?stamp={stamp}&shown={quote_plus(page.shown)}"
            reply = await self.client.script(kind, address)
            if reply.status == 200:
                stamp = reply.find(r'name="stamp" value="(\w+)"')
                page.show(reply.text)
            await asyncio.sleep(started + 1 - time.monotonic())
