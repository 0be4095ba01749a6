"""A student's browser, which behaves as the scripts in static/js do."""

import asyncio
import html
import re
import time
from collections.abc import Coroutine
from random import Random

from bench.client import Client, Reply
from bench.edits import Page

EDIT_EVERY = 2  # seconds
DRAG_SECONDS = 1
QUIET_SECONDS, LOOK_EVERY = 2, 0.3  # as in live.js
PREVIEW_GAP, PREVIEWS_AT_ONCE = 0.05, 4  # as in previews.js
_ASSET = re.compile(r'(?:href|src)="(/static/[^"]+)"')
_STAMP = r'name="stamp" value="(\w+)"'


class Student:
    def __init__(self, name: str, client: Client, drags: bool) -> None:
        self.name, self.client, self.drags = name, client, drags
        self.rng = Random(name)
        self.made = 0  # edits
        self.outbox: list[tuple[int, str, str]] = []  # a number, a page and an edit
        self.last_edits: dict[str, tuple[int, str, str]] = {}  # that was confirmed, by page
        self.saw: list[tuple[float, str, bool]] = []  # when, which page, and whether it is paused
        self._sending = self._polling = self._wants_sheet = False
        self._tasks: set[asyncio.Task[None]] = set()
        self._fetched: set[str] = set()
        self._previews, self._is_queued = asyncio.Semaphore(PREVIEWS_AT_ONCE), False

    async def join(self, form: dict[str, str]) -> None:
        await self._fetch_assets(await self.client.open("join", "/join"))
        await self._show(await self.client.open("join", "/join", **form))

    async def _fetch_assets(self, page: Reply) -> None:
        for path in set(_ASSET.findall(page.text)) - self._fetched:
            self._fetched.add(path)
            await self.client.send("asset", path)

    async def _show(self, reply: Reply) -> None:
        self._pacing = html.unescape(reply.find(r'hx-get="([^"]+/pacing[^"]+)"'))
        self._root = self._pacing.partition("/pacing")[0]
        self.id = reply.find(f'action="{self._root}/([^"]+)"')
        self.owner = reply.find(r'data-owner="(\w+)"')
        self.page = Page(reply.text)
        self._note_bar(reply)
        self._sheet_stamp = self._stamp
        await self._fetch_assets(reply)

    def _note_bar(self, reply: Reply) -> None:
        self._stamp, self._news_at = reply.find(_STAMP), time.monotonic()
        self.saw.append((self._news_at, self.id, "The class is paused" in reply.text))

    async def follow_the_pacing(self) -> None:
        while True:
            await asyncio.sleep(LOOK_EVERY)
            if not self._sending and time.monotonic() - self._news_at >= QUIET_SECONDS:
                await self._poll()

    async def _poll(self) -> None:
        if self._polling:
            return
        self._polling, self._news_at = True, time.monotonic()
        reply = await self.client.script("poll", f"{self._pacing}&stamp={self._stamp}")
        if moved := reply.headers.get("hx-redirect"):
            await self._show(await self.client.open("page", moved))
        elif reply.status == 200:
            self._note_bar(reply)
            if self._sheet_stamp != self._stamp:
                self._send_soon()
        self._polling = False

    async def _move(self, address: str) -> None:
        if not self._polling:
            self._polling = True
            await self._show(await self.client.open("page", address))
            self._polling = False

    async def work(self) -> None:
        """An edit is made on time, however late the server is."""
        due = time.monotonic() + self.rng.uniform(0, EDIT_EVERY)
        while True:
            await asyncio.sleep(due - time.monotonic())
            id, due = self.id, due + EDIT_EVERY
            edit = await self._drag() if self.drags else self.page.choose(id, self.rng)
            self.made += 1
            self.outbox.append((self.made, id, edit))
            self._send_soon()

    async def _drag(self) -> str:
        """The handle passes its stops at an even speed. The last one is the edit."""
        stops, began = self.page.choose_drag(self.id, self.rng), time.monotonic()
        self._start(self._preview(self.id, stops, began))
        await asyncio.sleep(DRAG_SECONDS)
        return stops[-1]

    async def _preview(self, id: str, stops: list[str], began: float) -> None:
        for_each, shown = DRAG_SECONDS / len(stops), -1
        while not stops[0].startswith("beat=") and (now := time.monotonic()) < began + DRAG_SECONDS:
            if (at := int((now - began) / for_each)) == shown or self._sending:
                await asyncio.sleep(max(began + (shown + 1) * for_each - now, 0.025))
                continue
            asking, shown = self._start(self._ask_for_preview(id, stops[at])), at
            await asyncio.wait([asking], timeout=None if self._is_queued else PREVIEW_GAP)

    async def _ask_for_preview(self, id: str, stop: str) -> None:
        form = {"tab": "a", "preview": stop}
        async with self._previews:
            reply = await self.client.script("preview", f"{self._root}/{id}?preview", form)
        self._is_queued = "preview-queued" in reply.headers

    def _start(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)
        return task

    def _send_soon(self) -> None:
        self._wants_sheet = True
        if not self._sending:
            self._sending = True
            self._start(self._send())

    async def _send(self) -> None:
        """One request at a time, with all the edits of one page that have waited for it."""
        while self.outbox or self._wants_sheet:
            self._wants_sheet, id = False, self.outbox[0][1] if self.outbox else self.id
            batch = [each for each in self.outbox if each[1] == id]
            edits = {number: edit.split("=", 1) for number, _, edit in batch}
            form = {f"edit.{number}.0.{name}": value for number, (name, value) in edits.items()}
            form |= {"tab": "a", "stamp": self._stamp}
            kind = "edit" if batch else "refresh"
            reply = await self.client.script(kind, f"{self._root}/{id}", form)
            if reply.status != 200:
                await asyncio.sleep(1)
                continue
            if "data-refused" in reply.text:
                self.client.log.errors.append(f"An edit was refused: {batch}")
            self.outbox = [each for each in self.outbox if each not in batch]
            for number, (name, value) in edits.items():
                self.last_edits[id] = number, name, value
            if id == self.id and (moved := reply.headers.get("hx-redirect")):
                self._start(self._move(moved))
            elif id == self.id:
                self.page.show(reply.text)
                self._note_sheet(reply)
        self._sending = False

    def _note_sheet(self, reply: Reply) -> None:
        if "<hx-partial" in reply.text:
            self._note_bar(reply)
        stamp = re.search(r'data-pacing="(\w+)"', reply.text)
        self._sheet_stamp, self._news_at = stamp[1] if stamp else "", time.monotonic()
        if self._sheet_stamp != self._stamp:
            self._start(self._poll())
