"""One Chromium, and a phone's network and processor for a page in it."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, CDPSession, Page, sync_playwright

ROUND_TRIP_MS = 150
BYTES_PER_SECOND = 1_600_000 // 8
PHONE = {"viewport": {"width": 390, "height": 720}}


@contextmanager
def chromium() -> Iterator[Browser]:
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=next(filter(None, map(shutil.which, names)), None)
        )


def devtools(page: Page, is_slow: bool) -> CDPSession:
    """The network stays slow until the session is detached."""
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    if is_slow:
        speeds = dict.fromkeys(("downloadThroughput", "uploadThroughput"), BYTES_PER_SECOND)
        conditions = {"offline": False, "latency": ROUND_TRIP_MS, **speeds}
        session.send("Network.emulateNetworkConditions", conditions)
    return session
