"""The browsers of one case. What prepares a request is done here, so that its worker stays cold."""

import gzip
import shutil
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple
from urllib.parse import parse_qsl

from flask import Flask
from lxml import html

from app.config import Settings
from app.db.database import FILE_NAME
from app.digests import digest
from app.factory import build, services
from app.web.jobs import Jobs, JobStatus
from bench.costs import Visitor
from bench.routes import data, worker
from bench.routes.worker import Cost

KEY = "only for the benchmark"
RUNS = 4  # of each request. The first is the cold one.


@dataclass
class Case:
    """`line` is a method, an address and a form, with the site's `names` in braces.

    `says` must be in the reply, its redirect or its messages. A post must change the database,
    unless it is marked as not `writing`. `before` prepares each run, and may add to the form.
    """

    line: str
    says: str = ""
    before: Callable[["Site"], dict | None] | None = None
    note: str = ""  # makes it a row of its own
    status: int = 0
    htmx: bool = False
    writing: bool = True
    runs: int = RUNS
    is_large: bool = False  # the course is large at both sizes, and something else grows

    def steps(self, site: "Site") -> Iterator[tuple[str, dict]]:
        """Each request's label and further entries. Those with the same label are alike."""
        for _ in range(self.runs):
            site.names["n"] += 1
            yield "", (self.before and self.before(site)) or {}


class Reply(NamedTuple):
    status: int
    text: str
    location: str


class _NoFits(Jobs):
    def run(self, *_: object) -> JobStatus:
        return JobStatus()


@cache
def application() -> Flask:
    return build(Settings(Path("unused")), KEY)


class Site:
    def __init__(self, folder: Path, scratch: Path, scale: int, size: int) -> None:
        self.scale, self.rng = scale, Random(0)
        self.names = data.stored(folder, size) | {"n": 0}
        self.settings = Settings(scratch / f"data-{size}", fits_dir=scratch / "fits")
        if not self.settings.data_dir.exists():
            shutil.copytree(folder / str(size), self.settings.data_dir)
        self.app, self.worker, self.cost = application(), None, Cost(0)
        self.app.extensions.update(services(self.settings), jobs=_NoFits())
        self.app.extensions["scores"].close()
        self.db = self.app.extensions["db"]
        self._watcher = sqlite3.connect(self.settings.data_dir / FILE_NAME)
        self._version = self.version()
        self.staff = self.browser().sign_in("/teach/open", key=self.names["key"])
        self.arrive(0, data.VISITOR)

    def arrive(self, student: int, secret: str) -> None:
        self.student, self.visitor = self.browser(student), self.browser()
        self.do(f"POST /cookie visitor={secret}")
        self.learner, self.enrollment = digest(secret)[:24], self.names["ids"][student]

    def browser(self, student: int | None = None) -> Visitor:
        new = Visitor(self.app)
        new.client.application = self
        return new if student is None else new.sign_in("/join", resume=self.names["codes"][student])

    def __getattr__(self, name: str) -> object:
        return getattr(self.app, name)  # to its browsers, the site is the application

    def __call__(self, environ: dict, start_response: Callable) -> Iterable[bytes]:
        if not self.worker:
            return self.app(environ, start_response)
        texts = {name: it for name, it in environ.items() if isinstance(it, str)}
        sent = self.worker.submit(worker.answer, texts, environ["wsgi.input"].read())
        self.cost, status, headers, body = sent.result()
        start_response(status, headers)
        return [body]

    def version(self) -> int:
        return self._watcher.execute("PRAGMA data_version").fetchone()[0]

    def send(self, line: str, htmx: bool = False, to: Executor | None = None, **more) -> Reply:
        method, path, entries = [*line.format_map(self.names).split(" ", 2), ""][:3]
        browsers = {"teach": self.staff, "class": self.student, "courses": self.student}
        browser, form = browsers.get(path.split("/")[1], self.visitor), dict(parse_qsl(entries))
        given = {"query_string": form | more or None}
        if method == "POST":
            given = {"data": form | more | {"csrf_token": browser.token}}
        headers = {"Accept-Encoding": "gzip"} | ({"HX-Request": "true"} if htmx else {})
        self.worker = to
        reply = browser.client.open(path, method=method, headers=headers, **given)
        self.worker = None
        text = (gzip.decompress(reply.data) if reply.content_encoding else reply.data).decode()
        if reply.status_code in (302, 303):
            with browser.client.session_transaction() as session:
                text = f"{reply.location} {session.pop('_flashes', '')}"
        self.last = Reply(reply.status_code, text, reply.location or "")
        return self.last

    def do(self, *lines: str) -> None:
        for line in lines:
            assert self.send(line).status < 400, (line, self.last)

    def hidden(self, line: str = "", form: str = "*") -> dict:
        """The hidden entries of a page, or of the last reply."""
        page, found = html.fromstring((self.send(line) if line else self.last).text), {}
        for each in page.xpath(f"//{form}//input[@type='hidden' and @name!='csrf_token']"):
            found.setdefault(each.name, []).append(each.value or "")
        return found

    def time(self, case: Case, to: Executor, more: dict) -> Cost:
        before, is_post = self.version(), case.line.startswith("POST")
        status, text, _ = self.send(case.line, case.htmx, to, **more)
        wanted = case.status or (303 if is_post and not case.htmx else 200)
        has_written = self.version() != before or not (is_post and case.writing)
        is_done = case.says.format_map(self.names) in text and "data-refused" not in text
        assert (status, is_done, has_written) == (wanted, True, True), (
            f"{case.line} {str(more)[:200]}: {status}, {is_done=}, {has_written=}\n{text[-600:]}"
        )
        return self.cost

    def close(self, restore: bool) -> None:
        """The next case finds the data as they were."""
        with closing(self._watcher), closing(self.db):
            self.app.extensions["background"].close()
            has_changed = self.version() != self._version
        if has_changed and restore:
            shutil.rmtree(self.settings.data_dir)
