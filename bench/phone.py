"""What a student waits for on a slow network, once the first page is open."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page

from bench.chromium import PHONE, chromium, devtools
from bench.servers import serve, workshop

WALKED = ("/start", "/guide/1", "/labs/decisions")
DRAGGED = ("/start", "/examples", "/labs/response", "/labs/decisions", "/labs/scores")
# From a page, by a control on it.
LINKS = {
    "the first guess": ("/", ".guesses button"),
    "the path": ("/", "a[href$='/learn']"),
    "a step": ("/learn", "main a[href*='/guide']"),
    "an example": ("/learn", "main a[href*='/examples']"),
    "the lesson": ("/learn", "main a[href$='/lesson']"),
    "practice": ("/learn", "main a[href*='/practice']"),
    "the next problem": ("/practice", "a[href*='/practice/next']"),
    "a lab": ("/labs", "main a[href$='/labs/shift']"),
    "your data": ("/", "a[href*='/estimate']"),
    "teaching": ("/", "a[href$='/teach']"),
}
SLOWDOWN, DRAG_SECONDS, MOVES_PER_SECOND = 4, 3, 60
# Times are on one clock for all pages, and are taken inside them.
PROBE = """
const now = () => performance.timeOrigin + performance.now();
addEventListener("click", () => { sessionStorage.clicked = now(); }, true);
for (const type of ["DOMContentLoaded", "sheet"])
  addEventListener(type, () => setTimeout(() => { sessionStorage.shown = now(); }), true);
"""
# In each frame, how long ago the handle left the stop that the picture shows.
WATCH_DRAG = """handle => {
  const edits = JSON.parse(handle.dataset.stops).map(([edit]) => edit), leftAt = {};
  let at = edits[handle.getAttribute("aria-valuenow")], shown = at;
  window.lags = {handle: [], picture: []};
  addEventListener("pointermove", ({timeStamp}) => {
    const reached = edits[handle.getAttribute("aria-valuenow")];
    if (reached === at) return;
    [leftAt[at], at] = [performance.now(), reached];
    requestAnimationFrame(() => lags.handle.push(performance.now() - timeStamp));
  });
  addEventListener("htmx:before:swap", ({detail}) => {
    shown = detail.ctx.request.body.get("preview") ?? shown;
  });
  (function eachFrame() {
    if (shown !== at) lags.picture.push(performance.now() - leftAt[shown]);
    requestAnimationFrame(eachFrame);
  })();
}"""


@contextmanager
def _phone(browser: Browser, url: str) -> Iterator[tuple[Page, list[str]]]:
    """A browser that has opened one page, and the requests that it sends from then on."""
    page, sent = browser.new_page(**PHONE), []
    page.add_init_script(PROBE)
    page.goto(url, wait_until="networkidle")
    cdp = devtools(page, is_slow=True)
    cdp.on("Network.requestWillBeSentExtraInfo", lambda event: sent.append(event["requestId"]))
    yield page, sent
    page.close()


def _wait(page: Page, sent: list[str], act: Callable[[], object]) -> tuple[int, float]:
    """The requests that a press makes, and the ms until its result is in the page."""
    sent.clear()
    act()
    time.sleep(1)  # polling now would compete with what is being timed
    waited = page.evaluate("sessionStorage.shown - sessionStorage.clicked")
    assert waited > 0, f"Nothing followed the press on {page.url}"
    return len(sent), waited


def _row(name: str, waits: list[tuple[int, float]]) -> dict[str, object]:
    requests, times = zip(*waits, strict=True)
    figures = {"median_ms": round(median(times)), "most_ms": round(max(times))}
    return {"to": name, "presses": len(waits), "most_requests": max(requests), **figures}


def _beats(browser: Browser, url: str) -> list[tuple[int, float]]:
    """The last press may lead to the next page."""
    with _phone(browser, url) as (page, sent):
        waits, onward = [], page.locator("#skip")
        while page.url == url and onward.count():
            waits.append(_wait(page, sent, onward.click))
        return waits


def _link(browser: Browser, url: str, control: str) -> tuple[int, float]:
    with _phone(browser, url) as (page, sent):  # a link in the closed menu is clicked too
        return _wait(page, sent, lambda: page.locator(control).first.evaluate("it => it.click()"))


def _drag(browser: Browser, url: str) -> dict[str, object]:
    """The page's first handle goes from its first stop to its last, at an even speed."""
    with _phone(browser, url) as (page, sent):
        handle = page.locator("[data-handle]:visible").first
        while not handle.count():
            _wait(page, sent, page.locator("#skip").click)
        _wait(page, sent, lambda: (page.locator("h1").first.click(), handle.press("Home")))
        track, stops = handle.locator("..").bounding_box(), handle.get_attribute("data-stops")
        (left, top), *_, (right, bottom) = (
            (track["x"] + x * track["width"] / 100, track["y"] + y * track["height"] / 100)
            for *_, x, y in json.loads(stops)
        )
        cpu = page.context.new_cdp_session(page)
        cpu.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        page.mouse.move(left, top)
        page.mouse.down()
        handle.evaluate(WATCH_DRAG)
        sent.clear()
        began = time.monotonic()
        while (share := (time.monotonic() - began) / DRAG_SECONDS) < 1:
            page.mouse.move(left + share * (right - left), top + share * (bottom - top))
            time.sleep(-(time.monotonic() - began) % (1 / MOVES_PER_SECOND))
        time.sleep(1)
        lags = {
            f"{part}_ms": {"median": round(median(each)), "most": round(max(each))}
            for part, each in page.evaluate("lags").items()
        }
        return {"stops": len(json.loads(stops)), "requests": len(sent), **lags}


def measure() -> Iterator[dict[str, object]]:
    with (
        chromium() as browser,
        TemporaryDirectory() as folder,
        serve(workshop(folder, 1)) as server,
    ):
        for path in WALKED:
            yield _row(f"the next beat of {path}", _beats(browser, server.url + path))
        for name, (path, control) in LINKS.items():
            yield _row(name, [_link(browser, server.url + path, control) for _ in range(3)])
        for path in DRAGGED:
            yield {"drag": path, **_drag(browser, server.url + path)}
