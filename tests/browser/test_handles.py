import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    LAPTOP,
    PHONE,
    SLOW,
    audit_is,
    by_mouse,
    field,
    judged,
    meets_the_standards,
)

SCREENING = "/?a=95%25&b=5%25&r=5.9%25&candidate=10%25"
# Counts the previews, and the most that were ever awaited at once.
COUNTING = """() => {
  const real = fetch;
  Object.assign(window, {awaited: 0, most: 0, previews: 0});
  window.fetch = async (address, options) => {
    if (!options.body?.has("preview")) return real(address, options);
    previews += 1;
    most = Math.max(most, ++awaited);
    try { return await real(address, options); } finally { awaited -= 1; }
  };
}"""


def handle(page, name="candidate"):
    return page.locator(f"#handle-{name}")


def point(page, text, name="candidate"):
    """Where on the screen the stop with this text is."""
    return handle(page, name).evaluate(
        """(handle, text) => {
          const [, , x, y] = JSON.parse(handle.dataset.stops).find(stop => stop[1] === text);
          const track = handle.parentElement;
          const {e, f} = track.getScreenCTM();
          return [e + x * track.clientWidth / 100, f + y * track.clientHeight / 100];
        }""",
        text,
    )


def revision(page):
    return int(page.locator("#sheet").get_attribute("data-revision"))


def test_a_drag_is_previewed_and_its_release_is_one_edit_and_one_undo(visit):
    page = visit(SCREENING)
    before = revision(page)
    page.evaluate(SLOW, 100)
    page.evaluate(COUNTING)
    page.mouse.move(*point(page, "10%"))
    page.mouse.down()
    page.mouse.move(*point(page, "1%"), steps=20)
    assert handle(page).get_attribute("aria-valuetext") == "1%"  # before any reply
    expect(page.locator("#gap")).to_have_text("You have 590 flagged, exactly as observed.")
    expect(page.locator("#gap")).to_be_visible()
    audit_is(page, "stale")
    assert 1 < page.evaluate("most") <= 4
    assert page.request.get("/").text().count('aria-valuetext="10%"') == 1
    page.mouse.up()
    judged(page)
    assert (revision(page), field(page, "candidate").input_value()) == (before + 1, "1%")
    by_mouse(page, "undo")
    expect(handle(page)).to_have_attribute("aria-valuetext", "10%")


def is_preview(exchange):
    return "preview=" in (exchange.request.post_data or "")


def test_a_late_preview_does_not_replace_what_was_stored(visit):
    page = visit(SCREENING)
    held = []
    page.route(lambda url: url.endswith("?preview"), lambda route: held.append(route))
    page.mouse.move(*point(page, "10%"))
    page.mouse.down()
    page.mouse.move(*point(page, "50%"))
    page.wait_for_timeout(100)
    page.mouse.move(*point(page, "1%"))
    page.mouse.up()
    judged(page)
    with page.expect_response(is_preview):
        held[0].fallback()
    page.wait_for_timeout(100)
    expect(page.locator("#gap")).to_contain_text("590 flagged")


def test_a_preview_does_not_wait_for_an_earlier_one_and_is_not_replaced_by_it(visit):
    page = visit(SCREENING)
    held = []
    page.route("**/*?preview", lambda route: held.append(route), times=1)
    page.mouse.move(*point(page, "10%"))
    page.mouse.down()
    page.mouse.move(*point(page, "50%"))
    page.mouse.move(*point(page, "1%"))
    expect(page.locator("#gap")).to_contain_text("590 flagged", timeout=3000)
    with page.expect_response(is_preview):
        held[0].fallback()
    page.wait_for_timeout(100)
    expect(page.locator("#gap")).to_contain_text("590 flagged")


def test_a_server_with_a_queue_is_sent_one_preview_at_a_time(visit):
    page = visit(SCREENING)

    def queued(route):
        reply = route.fetch()
        route.fulfill(response=reply, headers=reply.headers | {"Preview-Queued": "1"})

    page.route("**/*?preview", queued)
    page.mouse.move(*point(page, "10%"))
    page.mouse.down()
    page.mouse.move(*point(page, "50%"))
    expect(page.locator("#gap")).to_contain_text("5,000 flagged")
    page.evaluate(SLOW, 200)
    page.evaluate(COUNTING)
    page.mouse.move(*point(page, "1%"), steps=20)
    expect(page.locator("#gap")).to_contain_text("590 flagged")
    assert page.evaluate("most") == 1


@pytest.mark.parametrize("how", ["back to the start", "Escape"])
def test_a_drag_that_is_taken_back_changes_nothing(visit, how):
    page = visit(SCREENING)
    before = revision(page)
    page.mouse.move(*point(page, "10%"))
    page.mouse.down()
    page.mouse.move(*point(page, "1%"), steps=3)
    expect(page.locator("#gap")).to_contain_text("590 flagged")
    page.keyboard.press(how) if how == "Escape" else page.mouse.move(*point(page, "10%"))
    page.mouse.up()
    judged(page)
    expect(page.locator("#gap")).to_contain_text("1,400 flagged")
    assert revision(page) == before


def test_a_handle_gripped_at_its_edge_does_not_jump(visit):
    page = visit(SCREENING, viewport=PHONE)
    x, y = point(page, "10%")
    page.mouse.move(x + 14, y)
    page.mouse.down()
    page.mouse.move(x + 14, y + 1)
    page.mouse.up()
    judged(page)
    expect(handle(page)).to_have_attribute("aria-valuetext", "10%")


def test_a_reply_does_not_take_a_handle_from_under_the_pointer(visit):
    page = visit("/examples/screening")
    by_mouse(page, "beat=match", "candidate=1%", "beat=posterior")
    page.evaluate(SLOW, 400)
    page.locator("#skip").click()
    page.mouse.move(*point(page, "1%"))
    page.mouse.down()
    page.wait_for_timeout(800)
    expect(handle(page)).to_be_visible()
    page.mouse.up()
    expect(handle(page, "what-if")).to_be_visible()
    expect(page.locator("#results")).to_contain_text("The base rate is 1%")


def test_a_preview_that_cannot_be_had_is_not_passed_off_as_current(visit):
    page = visit(SCREENING)
    page.mouse.move(*point(page, "10%"))
    page.mouse.down()
    page.mouse.move(*point(page, "1%"))
    expect(page.locator("#gap")).to_contain_text("exactly")
    page.context.set_offline(True)
    page.mouse.move(*point(page, "50%"))
    expect(page.locator("#gap")).to_be_hidden()
    expect(page.locator("#population")).to_have_css("opacity", "0.3")
    expect(page.locator("#value-candidate")).to_have_text("50%")
    page.mouse.up()
    page.context.set_offline(False)
    expect(page.locator("#gap")).to_contain_text("5,000 flagged")
    expect(page.locator("#population")).to_have_css("opacity", "1")


def test_arrow_keys_step_and_a_held_key_is_one_edit(visit):
    page = visit(SCREENING)
    before = revision(page)
    handle(page).focus()
    for _ in range(8):
        page.keyboard.down("ArrowLeft")
    page.keyboard.up("ArrowLeft")
    judged(page)
    assert (revision(page), handle(page).get_attribute("aria-valuetext")) == (before + 1, "1%")
    page.keyboard.press("End")
    expect(field(page, "candidate")).to_have_value("100%")
    expect(handle(page)).to_be_focused()


def test_a_finger_taps_the_track_or_drags_the_handle_without_scrolling(visit):
    page = visit("/lesson", viewport=PHONE, has_touch=True)
    assert min(handle(page, "tree-t").bounding_box()[side] for side in ("width", "height")) >= 44
    page.touchscreen.tap(*point(page, "3/4", "tree-t"))
    expect(page.locator("#tree")).to_contain_text("20 of the 32")
    judged(page)

    handle(page, "line-r").evaluate("e => e.scrollIntoView({block: 'center'})")
    scrolled, fingers = page.evaluate("scrollY"), page.context.new_cdp_session(page)
    (x, start), (_, end) = point(page, "3/8", "line-r"), point(page, "5/8", "line-r")
    path = [
        ("touchStart", start),
        *(("touchMove", start + (end - start) * n / 4) for n in range(1, 5)),
    ]
    for kind, y in path:
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    expect(page.locator("#caption-line-r")).to_contain_text("at t = 3/4")
    fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(field(page, "line-r")).to_have_value("5/8")
    assert page.evaluate("scrollY") == scrolled


def test_the_handle_works_after_the_picture_changes_from_markers_to_a_population(visit):
    page = visit("/")
    by_mouse(page, "example=screening")
    page.mouse.click(*point(page, "1%"))
    expect(page.locator("#gap")).to_contain_text("590 flagged, exactly")


def test_a_typed_value_moves_the_handle_and_its_field_stays_open(visit):
    page = visit(SCREENING)
    by_mouse(page, "candidate=1/7")
    expect(handle(page)).to_have_attribute("aria-valuetext", "about 14.3%")
    expect(field(page, "candidate")).to_be_visible()
    meets_the_standards(page)


def test_an_example_on_a_phone(visit):
    page = visit("/examples", viewport=PHONE, has_touch=True)
    for edits in (["guess=9/10"], ["candidate=1%"], ["posterior=95 of 590"], ["what-if=20%"]):
        by_mouse(page, *edits)
        meets_the_standards(page)
        page.locator("#continue").click()
        judged(page)
    page.wait_for_url("**/examples/spam")
    expect(page.locator(".page-links .credited")).to_have_count(1)


@pytest.mark.parametrize("viewport", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_the_handle_keeps_its_height_whatever_the_picture_shows(visit, viewport):
    page = visit("/examples/fraud", viewport=viewport)
    by_mouse(page, "beat=match")
    handle, heights = page.locator("[data-handle]"), []
    for key in ["Home", *["PageUp"] * 8]:
        handle.press(key)
        judged(page)
        heights.append(handle.bounding_box()["y"])
    expect(handle).to_have_attribute("aria-valuetext", "100%")
    assert max(heights) - min(heights) < 1
