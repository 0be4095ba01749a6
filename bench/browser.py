"""The board beside the same loop in Shiny and Streamlit, all in one Chromium."""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page

from bench.chromium import chromium, devtools
from bench.servers import serve, workshop

OURS, LOADS, SLOW_LOADS, CLICKS = "workshop", 15, 5, 64
OTHER_PAGES = {"a step": "/guide/1", "a lab": "/labs/decisions"}
PEERS = {
    "shiny": "shiny run --host 127.0.0.1 --port {port} --no-dev-mode shiny_app.py",
    "streamlit": "streamlit run streamlit_app.py --server.address 127.0.0.1 --server.port {port}"
    " --server.headless true --server.fileWatcherType none --browser.gatherUsageStats false"
    " --browser.serverAddress 127.0.0.1",
}
# Timed inside the page, so that Playwright's own round trips are not counted.
PROBE = """
window.probe = {};
addEventListener("pointerup", event => { probe.clicked = event.timeStamp; }, true);
const afterNextFrame = then => requestAnimationFrame(() => setTimeout(then));
new MutationObserver(() => {
  const ours = document.querySelector("#table [data-cell=s_pos] .amount b");
  const cell = parseInt((ours ?? document.querySelectorAll("table td")[1])?.textContent);
  if (!isNaN(cell) && cell !== probe.cell && !document.querySelector("#audit[data-state=stale]")) {
    Object.assign(probe, {cell, changed: performance.now()});
    afterNextFrame(() => { probe.drawn = performance.now(); });
  }
  if (probe.ready) return;
  const text = isNaN(cell) ? "" : document.body.textContent;
  if (document.querySelector("#sheet #audit") || /Marker 8/.test(text) && /Audit:/.test(text))
    probe.ready = performance.now();
}).observe(document,
  {subtree: true, childList: true, characterData: true, attributeFilter: ["data-state"]});
"""
# A page that arrives rendered responds only once its scripts have run.
TIMES = """({
  ready_ms: Math.max(
    probe.ready, performance.getEntriesByType("navigation")[0].domContentLoadedEventEnd),
  first_paint_ms: performance.getEntriesByName("first-contentful-paint")[0].startTime,
})"""


def _cold_load(browser: Browser, url: str, is_slow: bool = False) -> tuple[Page, dict[str, float]]:
    """The page, and what it took with an empty cache."""
    page = browser.new_page(viewport={"width": 1280, "height": 1200})
    page.add_init_script(PROBE)
    files: list[int] = []
    frames: list[int] = []
    cdp = devtools(page, is_slow)
    cdp.on("Network.loadingFinished", lambda event: files.append(event["encodedDataLength"]))
    cdp.on("Network.webSocketFrameReceived", lambda event: frames.append(_size(event["response"])))
    page.goto(url, timeout=60_000)
    page.wait_for_function("() => probe.ready", timeout=60_000)
    page.wait_for_load_state("networkidle")
    cdp.detach()
    return page, {"requests": len(files), "bytes": sum(files + frames), **page.evaluate(TIMES)}


def _size(frame: dict[str, str]) -> int:
    data = frame["payloadData"]
    return len(data.encode()) if frame["opcode"] == 1 else len(data) * 3 // 4  # else base64


def _loads(browser: Browser, urls: dict[str, str], is_slow: bool) -> Iterator[dict[str, object]]:
    """The pages take turns, so that a noisy machine treats them alike."""
    for url in urls.values():  # to warm the servers
        _cold_load(browser, url)[0].close()
    loads = defaultdict(list)
    for _ in range(SLOW_LOADS if is_slow else LOADS):
        for name, url in urls.items():
            time.sleep(0.5)
            page, figures = _cold_load(browser, url, is_slow)
            loads[name].append(figures)
            page.close()
    for name, runs in loads.items():
        medians = {figure: round(median(run[figure] for run in runs)) for figure in runs[0]}
        yield {"page": name, "network": "slow" if is_slow else "loopback", **medians}


def _click(page: Page, ours: bool, click: int) -> tuple[float, float]:
    """The ms until the page holds the audited table, and until it has drawn it.

    Markers 1 to 8 are clicked in turn. Ours opens with the first four in S.
    """
    number, in_s = click % 8 + 1, {1, 2, 3, 4} if ours else set()
    for earlier in range(click + 1):
        in_s ^= {earlier % 8 + 1}
    page.click(f'[data-marker="{number}"]' if ours else f'text="Marker {number}"')
    page.wait_for_timeout(300)  # polling now would compete with what is being timed
    page.wait_for_function("want => probe.cell === want", arg=3 * len(in_s))
    return page.evaluate("[probe.changed - probe.clicked, probe.drawn - probe.clicked]")


def _clicks(browser: Browser, urls: dict[str, str]) -> Iterator[dict[str, object]]:
    pages, clicks = {name: _cold_load(browser, url)[0] for name, url in urls.items()}, {}
    for click in range(CLICKS):
        for name, page in pages.items():
            clicks.setdefault(name, []).append(_click(page, name == OURS, click))
    for name, runs in clicks.items():
        changed, drawn = zip(*runs, strict=True)
        yield {
            "page": name,
            "click_ms": round(median(changed), 1),
            "click_p90_ms": round(quantiles(changed, n=10)[-1], 1),
            "drawn_ms": round(median(drawn), 1),
        }
        pages[name].close()


def measure() -> Iterator[dict[str, object]]:
    with chromium() as browser, TemporaryDirectory() as data_dir, ExitStack() as stack:
        modules = {OURS: workshop(data_dir)} | {name: line.split() for name, line in PEERS.items()}
        urls = {name: stack.enter_context(serve(module)).url for name, module in modules.items()}
        others = {name: urls[OURS] + path for name, path in OTHER_PAGES.items()}
        yield from _loads(browser, urls, is_slow=False)
        yield from _clicks(browser, urls)
        yield from _loads(browser, urls | others, is_slow=True)
