"""Do things to a page as a person would, and hold it to the standards."""

from math import dist

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

LAPTOP = {"width": 1366, "height": 768}
READING_MS = 1100  # before an answer that has just opened can be marked
DOUBLE_TAP_MS, DOUBLE_TAP_PX = 450, 40
PHONE = {"width": 390, "height": 720}
WALL = {"width": 1280, "height": 720}
WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
COLOURS = {"runOnly": ["color-contrast", "link-in-text-block"]}  # all that a scheme can change
# Describing and returning every check that passed would take most of the time.
VIOLATIONS = """async options => {
  const {violations} = await axe.run(document, {...options, resultTypes: ["violations"]});
  return violations.flatMap(({help, nodes}) => nodes.map(node => `${help}: ${node.html}`));
}"""
# Each reply takes this many ms to come back.
SLOW = """ms => {
  const real = fetch;
  window.fetch = async (address, options) => {
    const reply = await real(address, options);
    await new Promise(go => setTimeout(go, ms));
    options.signal?.throwIfAborted();
    return reply;
  };
}"""


def field(page, name):
    return page.locator(f'#activity [name="{name}"]')


def marker(page, number):
    return page.locator(f'[data-marker="{number}"]')


def places(page):
    return page.evaluate(
        "[...document.querySelectorAll('[data-marker]')].map(m => m.dataset.place[0]).join('')"
    )


def judged(page):
    """Wait until every edit has been answered."""
    expect(page.locator("#activity.stale")).to_have_count(0)


def audit_is(page, state):
    expect(page.locator("#audit")).to_have_attribute("data-state", state)


def control_for(page, edit):
    name, _, value = edit.partition("=")
    for kind, selector in [
        ("button", f'button[name=edit][value="{edit}"]'),
        ("radio", f'[type=radio][name="{name}"][value="{value}"]'),
        ("select", f'select[name="{name}"]'),
    ]:
        if "\n" not in edit and page.locator(selector).count():
            return kind, page.locator(selector).first, value
    return "text", field(page, name), value


def _unfold(control):
    """A handle's typed field is folded away until it is asked for."""
    if not control.is_visible():
        control.locator("xpath=ancestor::details/summary").click()


def touch(control):
    """Two quick taps on one spot are a double press, and the page would drop the second."""
    page = control.page
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    if dist(spot, getattr(page, "last_tap", (0, 0))) < DOUBLE_TAP_PX:
        page.wait_for_timeout(DOUBLE_TAP_MS)
    page.last_tap = spot
    control.tap()


def by_touch(page, *edits):
    for edit in edits:
        kind, control, value = control_for(page, edit)
        if kind == "text":
            _unfold(control)
        touch(control)
        if kind == "text":
            page.keyboard.press("ControlOrMeta+a")
            page.keyboard.type(value)
            check = page.locator("#check")
            touch(check) if check.count() else control.blur()
        judged(page)


def by_mouse(page, *edits):
    for edit in edits:
        kind, control, value = control_for(page, edit)
        if kind == "text":
            _unfold(control)
            control.fill(value)
            control.blur()
        elif kind == "select":
            control.select_option(value)
        else:
            control.click()
        judged(page)


def tab_to(page, control):
    """Tab until the control, or another option of its radio group, has the focus."""
    there = """e => e === document.activeElement
        || (e.type === 'radio' && e.name === document.activeElement.name)"""
    element = control.element_handle()
    for _ in range(200):
        if element.evaluate(there):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {control}")


def by_keyboard(page, *edits):
    for edit in edits:
        kind, control, value = control_for(page, edit)
        if kind == "text" and not control.is_visible():
            tab_to(page, control.locator("xpath=ancestor::details/summary"))
            page.keyboard.press("Enter")
        tab_to(page, control)
        if kind == "text":
            page.keyboard.press("ControlOrMeta+a")
            page.keyboard.type(value)
        if kind == "radio":
            while not control.evaluate("e => e === document.activeElement"):
                page.keyboard.press("ArrowDown")
            page.keyboard.press("Space")
        else:
            page.keyboard.press("Enter")
        judged(page)


def teach(visit):
    page = visit("/teach")
    page.fill("[name=title]", "Statistics 201")
    page.keyboard.press("Enter")
    return page, page.inner_text("[data-join-code]")


def join(visit, code, name, **options):
    page = visit("/join", **options)
    page.fill("[name=code]", code.lower())
    page.fill("[name=name]", name)
    page.keyboard.press("Enter")
    page.wait_for_url("**/class/**")
    return page


def open_tab(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def press(page, control):
    page.click(f'[name=set][value="{control}"]')


def meets_the_standards(page):
    """No WCAG 2.2 AA violation and no sideways scroll: light and dark, laptop and phone."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    for viewport, scheme in [(PHONE, "light"), (LAPTOP, "dark"), (LAPTOP, "light")]:
        page.set_viewport_size(viewport)
        page.emulate_media(color_scheme=scheme)
        page.evaluate("scrollTo(0, 0)")
        page.wait_for_function("() => !document.getAnimations().length")
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"], page.url
        violations = page.evaluate(VIOLATIONS, COLOURS if scheme == "dark" else WCAG)
        assert not violations, f"{page.url} {scheme}: {violations}"


STOP = """(handle, text) => {
  const stops = JSON.parse(handle.dataset.stops);
  const index = stops.findIndex(stop => stop[1] === text);
  const {left, top, width, height} = handle.parentElement.getBoundingClientRect();
  const place = ([, , x, y]) => [left + x * width / 100, top + y * height / 100];
  const now = Number(handle.getAttribute("aria-valuenow"));
  return {from: place(stops[now]), to: place(stops[index]), steps: index - now};
}"""


def drag(page, name, text):
    """Move a handle with the mouse, to the stop that is spoken so."""
    handle = page.locator(f"#handle-{name}")
    handle.evaluate("e => e.parentElement.scrollIntoView({block: 'nearest'})")
    way = handle.evaluate(STOP, text)
    page.mouse.move(*way["from"])
    page.mouse.down()
    page.mouse.move(*way["to"], steps=3)
    page.mouse.up()
    judged(page)
    expect(handle).to_have_attribute("aria-valuetext", text)


def arrow(page, name, text):
    """The same by keyboard. A key is held down, so that its repeats are one edit."""
    handle = page.locator(f"#handle-{name}")
    tab_to(page, handle)
    is_planar = "planar" in handle.get_attribute("class")
    for _ in range(60):
        way = handle.evaluate(STOP, text)
        if not way["steps"]:
            break
        across, down = (to - start for start, to in zip(way["from"], way["to"], strict=True))
        key = "ArrowRight" if (across if is_planar else way["steps"]) > 0 else "ArrowLeft"
        if is_planar and abs(down) > 1:
            key = "ArrowDown" if down > 0 else "ArrowUp"
        page.keyboard.down(key)
    for key in ("ArrowRight", "ArrowLeft", "ArrowUp", "ArrowDown"):
        page.keyboard.up(key)
    judged(page)
    expect(handle).to_have_attribute("aria-valuetext", text)


CUT_OFF = """() => {
  const found = [], range = document.createRange();
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode, owner = text.parentElement;
    const isShown = owner.checkVisibility({visibilityProperty: true, opacityProperty: true});
    if (!text.data.trim() || !isShown || owner.closest(".unseen, .skip, textarea")) continue;
    range.selectNode(text);
    const own = range.getBoundingClientRect();
    const leaves = box => own.width && (own.left < box.left - 1 || own.right > box.right + 1);
    let isCut = leaves({left: 0, right: document.documentElement.clientWidth});
    for (let outer = owner; outer; outer = outer.parentElement) {
      const {overflowX} = getComputedStyle(outer);
      if (["auto", "scroll"].includes(overflowX)) { isCut = false; break; }
      const isFrame = overflowX !== "visible" || outer.matches("button, .button, .card");
      isCut ||= isFrame && !outer.closest("[data-marker]") && leaves(outer.getBoundingClientRect());
    }
    if (isCut) found.push(text.data.trim());
  }
  return found;
}"""


def cut_off(page):
    """The texts that run out of the screen, a button, a card or anything that clips them."""
    return page.evaluate(CUT_OFF)
