from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    LAPTOP,
    PHONE,
    audit_is,
    by_mouse,
    field,
    judged,
    marker,
    meets_the_standards,
    places,
)
from tests.walkthrough import answers


def test_markers_move_by_drag_and_by_arrow_keys(visit):
    page = visit("/")
    marker(page, 1).drag_to(marker(page, 5), steps=5)
    marker(page, 2).drag_to(marker(page, 4), steps=5)  # along its own lane: no move
    marker(page, 7).focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowUp")
    judged(page)
    assert places(page) == "NSSSNNNS"
    expect(marker(page, 8)).to_be_focused()
    expect(marker(page, 8)).to_have_accessible_name("Marker 8, scratched, 3 of 4 get flagged")


def test_a_tap_moves_a_split_marker_wholly_to_s(visit):
    page = visit("/?candidate=5/16", viewport=PHONE, has_touch=True)
    assert places(page) == "SSsNNNNN"
    marker(page, 3).tap()
    expect(field(page, "candidate")).to_have_value("3/8")
    expect(page.locator("#announcer")).to_contain_text("You have 14 flagged: 2 too many.")


def test_half_typed_text_is_not_scolded_until_a_pause(visit):
    page = visit("/")
    page.clock.install()
    page.clock.pause_at(2**32)
    field(page, "t").press_sequentially("1/")
    page.clock.run_for(500)
    audit_is(page, "stale")
    page.clock.resume()
    expect(page.locator("#note-t")).to_contain_text("unfinished")


def test_a_fraction_lights_its_numerator_and_denominator(visit):
    page = visit("/lesson")
    page.locator("#equivalents .share").first.focus()
    expect(page.locator("#keep .n_pos")).to_have_css("opacity", "0.15")
    expect(page.locator("#keep .s_neg")).to_have_css("opacity", "1")
    expect(page.locator("#keep .s_neg i").first).to_have_css("box-shadow", "none")
    expect(page.locator("#keep .s_pos i").first).not_to_have_css("box-shadow", "none")


def test_copy_link_copies_the_board_as_typed(visit):
    page = visit("/", permissions=["clipboard-read", "clipboard-write"])
    field(page, "r").fill("13/32")
    page.get_by_text("Copy link").click()
    expect(page.locator("#announcer")).to_have_text("Link copied.")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.endswith("/?a=3/4&b=1/4&r=13/32&candidate=1/2")


def test_the_board_works_without_javascript(visit):
    page = visit("/", java_script_enabled=False)
    marker(page, 1).click()
    page.get_by_label("Only one").check()
    field(page, "t").fill("1/4")
    marker(page, 2).click()
    field(page, "posterior").fill("50%")
    field(page, "posterior").press("Enter")
    audit_is(page, "pass")


@pytest.mark.parametrize("path", ["/", "/?candidate=0&b=0", *(f"/guide/{n}" for n in range(1, 6))])
@pytest.mark.whole_page
def test_controls_table_and_audit_are_in_view_together(visit, path):
    page = visit(path)
    for part in (".controls", "#table", "#gap", "#audit", "#field-posterior"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_on_a_phone_the_audit_stays_in_view_and_targets_are_large(visit):
    page = visit("/", viewport=PHONE, has_touch=True)
    field(page, "posterior").scroll_into_view_if_needed()
    expect(page.locator("#audit")).to_be_in_viewport(ratio=1)
    for control in page.locator(
        "#sheet :is(button:not(.unseen, .term), [type=text]):visible"
    ).all():
        box = control.bounding_box()
        assert min(box["width"], box["height"]) >= 44, control.get_attribute("id")


@pytest.mark.parametrize(
    "edits",
    [
        [],
        [*answers("incompatible", "3/8", "1:3"), "hint=1", "solution=open"],
        ["a=0." + "123456789" * 6, "r=1/3", "candidate=0." + "7" * 50, "solution=open"],
        ["a=much", "candidate=2"],
    ],
    ids=["fresh", "mistaken", "long numbers", "unreadable"],
)
def test_the_board_meets_the_standards(visit, edits):
    page = visit("/")
    by_mouse(page, *edits)
    meets_the_standards(page)


@pytest.mark.parametrize(
    "path",
    [
        *("/", "/start", "/learn", "/guide/1", "/examples", "/lesson", "/lesson/shift", "/labs"),
        *(
            "/labs/states",
            "/labs/shift",
            "/practice",
            "/diagnosis/second-test",
            "/estimate",
            "/teach",
        ),
        "/embed/labs/decisions",
    ],
)
def test_a_cold_page_is_small_and_all_from_this_host(visit, server, path):
    page = visit(path)
    page.wait_for_load_state("networkidle")
    loads = page.evaluate(
        "performance.getEntries().filter(e => e.transferSize).map(e => [e.name, e.transferSize])"
    )
    assert all(name.startswith(server.url) for name, _ in loads)
    assert 40_000 < sum(size for _, size in loads) <= 100_000
    assert len(loads) <= 8


@pytest.mark.parametrize("path", ["/", "/?a=95%25&b=5%25&r=5.9%25"])
def test_one_box_asks_for_t_and_tab_follows_the_reading_order(visit, path):
    page = visit(path)
    boxes = page.locator("#sheet [type=text]:visible").evaluate_all("all => all.map(e => e.name)")
    assert boxes == ["t", "posterior", "a", "b", "r"]
    for viewport, offset in [(LAPTOP, "offsetLeft"), (PHONE, "offsetTop")]:
        page.set_viewport_size(viewport)
        page.locator("#share").focus()
        place = f"document.activeElement.closest('.board > *')?.{offset} ?? Infinity"
        parts = []
        while not page.locator(".explore :focus").count():
            page.keyboard.press("Tab")
            parts.append(page.evaluate(place))
        assert parts == sorted(parts)
        assert len(set(parts)) == 4


@pytest.mark.parametrize("width", [320, 360, 379])
@pytest.mark.parametrize("path", ["/", "/?a=0.9", "/guide", "/guide/1", "/examples", "/lesson"])
def test_nothing_overflows_a_narrow_phone(visit, path, width):
    page = visit(path, viewport={"width": width, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    boxes = [each.bounding_box() for each in page.locator(".marker:visible").all()]
    for box, following in pairwise(boxes):
        assert box["x"] + box["width"] <= following["x"] + 0.5
    for own, box in zip(page.locator(".marker .own-tickets:visible").all(), boxes, strict=False):
        assert own.bounding_box()["width"] <= box["width"]


def test_the_notice_about_a_link_goes_when_it_is_undone(visit):
    page = visit("/")
    by_mouse(page, "t=1/4")
    page.goto("/?r=1/2")
    expect(page.get_by_text("Undo brings it back")).to_be_visible()
    by_mouse(page, "undo")
    expect(page.get_by_text("Undo brings it back")).to_have_count(0)
    expect(field(page, "t")).to_have_value("1/4")


@pytest.mark.parametrize("scripts", [True, False])
def test_a_term_explains_itself_on_a_tap(visit, scripts):
    page = visit("/", viewport=PHONE, has_touch=True, java_script_enabled=scripts)
    page.get_by_role("button", name="P(S|+)", exact=True).tap()
    expect(page.locator("#term-forecast")).to_be_in_viewport(ratio=1)
    page.locator("#field-a").tap()
    expect(page.locator("#term-forecast")).to_be_hidden()
    expect(page.locator("#sheet")).to_have_attribute("data-revision", "0")


def test_a_control_without_a_name_would_fail_the_standards(visit):
    page = visit("/")
    page.evaluate("document.querySelector('main').append(document.createElement('input'))")
    with pytest.raises(AssertionError, match="label"):
        meets_the_standards(page)
