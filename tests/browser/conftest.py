import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.driving import LAPTOP
from tests.support import Browser, Server

expect.set_options(timeout=10_000)


@pytest.fixture(scope="session")
def chromium():
    """A Chromium on PATH, or else Playwright's own. With neither, the tests fail."""
    preferred = os.environ.get("CHROMIUM", "chromium-headless-shell")
    names = (preferred, "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server") / "data") as server:
        yield server


@pytest.fixture
def visit(chromium, server):
    """Open a path in a new browser. A script error or a CSP violation fails the test.

    It sees one beat at a time, unless it or its test asks for the `whole_page`.
    """
    contexts, faults = [], []

    def visit(path, on=server, viewport=LAPTOP, whole_page=False, **options):
        context = chromium.new_context(base_url=on.url, viewport=viewport, **options)
        context.set_default_timeout(15_000)
        contexts.append(context)
        if whole_page or Browser.whole_page:
            context.add_cookies([{"name": "layout", "value": "whole", "url": on.url}])
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda m: "Security Policy" in m.text and faults.append(m.text))
        page = context.new_page()
        page.goto(path)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []
