"""The processor time of an edit beside that of a bare route, without a server."""

import gzip
import os
import re
import time
from collections.abc import Callable, Iterator, Mapping
from itertools import count
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory

from flask import Flask
from werkzeug.test import EnvironBuilder, run_wsgi_app

from app import create_app
from bench.bare import create_bare_app
from bench.edits import Page
from bench.stored import StoredClass

WARM_UP, EDITS = 1000, 2000


class Visitor:
    """Only the application's own time is counted, and not that of building the request."""

    def __init__(self, app: Flask, first_page: str = "/join", language: str = "en") -> None:
        self.app, self.client, self.language = app, app.test_client(), language
        token = re.search(r'name="csrf_token" value="([^"]+)"', self.client.get(first_page).text)
        self.token = token[1] if token else ""
        self._numbers, self._rng = count(1), Random(0)

    def sign_in(self, path: str, **form: str) -> "Visitor":
        assert self.client.post(path, data={"csrf_token": self.token, **form}).status_code == 303
        return self

    def request(self, path: str, **options: object) -> tuple[float, str]:
        cookie = self.client.get_cookie(self.app.config["SESSION_COOKIE_NAME"])
        headers = {"HX-Request": "true", "Accept-Encoding": "gzip", "Page-Language": self.language}
        headers["Cookie"] = f"{cookie.key}={cookie.value}"
        environ = EnvironBuilder(path, headers=headers, **options).get_environ()
        started = time.process_time()
        parts, status, headers = run_wsgi_app(self.app, environ, buffered=True)
        seconds = time.process_time() - started
        body, is_packed = b"".join(parts), "Content-Encoding" in headers
        assert status.startswith(("200", "204")), body
        return seconds, (gzip.decompress(body) if is_packed else body).decode()

    def editor(self, path: str) -> Callable[[], float]:
        """Each call makes a usual edit."""
        page = Page(self.client.get(path).text)

        def edit() -> float:
            name, value = page.choose(path, self._rng).split("=")
            form = {f"edit.{next(self._numbers)}.9999999.{name}": value}
            form |= {"csrf_token": self.token, "tab": "a"}
            seconds, html = self.request(path, method="POST", data=form)
            assert "data-refused" not in html
            page.show(html)
            return seconds

        return edit


def in_turns(actions: Mapping[str, Callable[[], float]], times: int) -> dict[str, float]:
    """Mean milliseconds. The actions take turns, so that a noisy machine treats them alike."""
    runs = [[action() for action in actions.values()] for _ in range(WARM_UP + times)][WARM_UP:]
    columns = zip(actions, zip(*runs, strict=True), strict=True)
    return {name: round(1000 * mean(seconds), 2) for name, seconds in columns}


def _student(app: Flask, stored: StoredClass, number: int, language: str = "en") -> Visitor:
    return Visitor(app, language=language).sign_in("/join", resume=stored.codes[number])


def _against_the_bare_route(folder: str) -> dict[str, object]:
    app, bare, rng = create_app(folder), Visitor(create_bare_app(folder), "/"), Random(0)
    lecture = StoredClass(app.extensions["db"], 3, is_homework=False)

    def bare_edit() -> float:
        form = {"field": f"marker-{rng.randint(1, 8)}", "value": rng.choice("SN")}
        return bare.request("/", method="POST", data=form)[0]

    step, board = _student(app, lecture, 0).editor("/class/guide/1"), Visitor(app).editor("/")
    translated = {
        f"step in {tag}": _student(app, lecture, number, tag).editor("/class/guide/1")
        for number, tag in enumerate(("es", "zh-Hans"), 1)
    }
    costs = in_turns({"bare": bare_edit, "step": step, "board": board, **translated}, EDITS)
    return {"edit_ms": costs, "times_bare": round(costs["step"] / costs["bare"], 1)}


def measure() -> Iterator[dict[str, object]]:
    os.environ["DATABASE_URL"] = ""
    with TemporaryDirectory() as folder:
        yield _against_the_bare_route(folder)
