import re

import pytest
from playwright.sync_api import expect

from app.learn.labs import LABS
from tests import walkthrough
from tests.browser.driving import (
    LAPTOP,
    PHONE,
    arrow,
    audit_is,
    by_keyboard,
    by_mouse,
    drag,
    judged,
    meets_the_standards,
    tab_to,
)
from tests.lab_beats import BEATS, MOVE

LINES = """all => all.map(cell => {
  const text = document.createRange();
  text.selectNodeContents(cell);
  return text.getClientRects().length;
})"""
# Morphing may leave the attributes in another order.
ATTRIBUTES = "all => all.map(e => [...e.attributes].map(a => a.name + a.value).sort())"
every_lab = pytest.mark.parametrize("id", LABS)


def fitted(page):
    expect(page.locator("[data-busy]")).to_have_count(0, timeout=90_000)
    judged(page)


def click(page, selector):
    page.click(selector)
    judged(page)


def enter(page, selector):
    tab_to(page, page.locator(selector))
    page.keyboard.press("Enter")
    judged(page)


def walk(page, id, move, answer, press, look):
    assert list(BEATS[id]) == [beat.id for beat in LABS[id].beats]
    for beat, actions in BEATS[id].items():
        expect(page.locator("#beat")).to_have_attribute("data-beat", beat)
        fitted(page)
        for action in actions:
            if MOVE in action:
                move(page, *action.split(MOVE))
            else:
                (press if action.startswith("#") else answer)(page, action)
        fitted(page)
        look(page)
        if beat != "takeaway":
            press(page, "#continue")
    audit_is(page, "pass")
    expect(page.locator("#takeaway")).to_be_visible()


def fits_the_phone(page):
    page.evaluate("scrollTo(0, 0)")
    for selector in ("[data-picture]", "#title", "#audit"):
        box = page.locator(selector).bounding_box()
        assert box["y"] + box["height"] <= PHONE["height"], page.inner_text("#title")


@every_lab
def test_a_lab_is_done_by_dragging_on_a_phone_and_going_back_shows_what_was_seen(visit, id):
    page, seen = visit(f"/{id}", viewport=PHONE), []

    def on_screen():
        drawings = page.locator("#picture [role=img] *").evaluate_all(ATTRIBUTES)
        return page.locator("#picture, #title, #prompt, #audit").all_inner_texts(), drawings

    def look(page):
        fits_the_phone(page)
        seen.append((page.get_attribute("#beat", "data-beat"), on_screen()))

    fits_the_phone(page)
    walk(page, id, drag, by_mouse, click, look)
    for number, (beat, was) in reversed(list(enumerate(seen[:-1]))):
        page.go_back() if number % 2 else page.click("#back")
        expect(page.locator("#beat")).to_have_attribute("data-beat", beat)
        fitted(page)
        words, drawings = on_screen()
        assert drawings == was[1]
        # A prediction has been tried by now, and says so.
        compared = slice(-1 if LABS[id].beat_with_id[beat].prediction else None)
        assert words[compared] == was[0][compared]


@every_lab
def test_a_lab_is_done_by_keyboard_and_each_beat_meets_the_standards_with_its_numbers(visit, id):
    def look(page):
        box = page.locator("[data-picture] figure").bounding_box()
        assert box["width"] * box["height"] >= 0.3 * LAPTOP["width"] * LAPTOP["height"]
        enter(page, "#layout")
        meets_the_standards(page)
        enter(page, "#layout")

    walk(visit(f"/{id}"), id, arrow, by_keyboard, enter, look)


@every_lab
@pytest.mark.whole_page
def test_a_lab_is_done_by_typing_its_numbers(visit, id):
    page = visit("/labs")
    page.get_by_role("link", name=LABS[id].title).click()
    for edit in walkthrough.LABS[id]:
        while page.get_attribute("#beat", "data-beat") != re.split("[_=]", edit)[0]:
            click(page, "#skip")
        fitted(page)
        by_mouse(page, edit)
    page.reload()
    audit_is(page, "pass")
    page.goto("/labs")
    expect(page.locator(".labs .tag")).to_have_count(1)


@pytest.mark.parametrize("path", ["/labs", "/lesson/shift"])
def test_the_pages_around_the_labs_meet_the_standards(visit, path):
    meets_the_standards(visit(path))


def test_the_picture_follows_a_drag_before_anything_is_stored(visit):
    page = visit("/labs/decisions")
    box = page.locator("#figure-track-1").bounding_box()
    page.mouse.move(box["x"], box["y"] + 100)  # on the line, below its handle
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] * 0.4, box["y"] + 100, steps=5)
    expect(page.locator("#figure-caption")).to_contain_text("You open 400, and find 140")
    assert "You open 0," in page.request.get("/labs/decisions").text()
    page.mouse.up()
    judged(page)
    assert page.locator("#sheet").get_attribute("data-revision") == "1"


@pytest.mark.whole_page
def test_a_long_name_is_not_broken_in_the_middle(visit):
    page = visit("/labs/states?names=Staphylococcus%0AStreptococcus%0AEnterobacter", viewport=PHONE)
    lines = page.locator("#numbers thead th").evaluate_all(LINES)
    assert set(lines) == {1}


@pytest.mark.whole_page
def test_a_pause_in_typing_earns_nothing_and_enter_does(visit):
    page = visit("/labs/case-control?beat=matched")
    page.fill("[name=matched_ratio]", "1")
    expect(page.locator("#reminder")).to_contain_text("Press Enter")
    page.keyboard.type("0")
    expect(page.locator("#feedback")).to_contain_text("10 controls")
    expect(page.locator("#continue")).to_have_count(0)
    page.keyboard.press("Backspace")
    page.keyboard.press("Enter")
    expect(page.locator("#continue")).to_be_visible()


def test_check_commits_an_answer_that_was_typed_before_a_reload(visit):
    page = visit("/labs/response?beat=price")
    page.fill("[name=price]", "3")
    expect(page.locator("#note-price")).to_have_attribute("data-verdict", "unfinished")
    page.reload()
    click(page, "#check")
    expect(page.locator("#continue")).to_be_visible()


def test_the_browsers_buttons_go_through_the_beats_and_then_leave(visit):
    page = visit("/labs")
    page.get_by_role("link", name="Randomized response").click()
    page.click("#tasks summary")
    click(page, "#task-3")
    click(page, "#skip")
    page.reload()
    for move, beat in [(page.go_back, "blur"), (page.go_back, "biased"), (page.go_forward, "blur")]:
        move()
        expect(page.locator("#beat")).to_have_attribute("data-beat", beat)
    page.evaluate("history.go(-2)")
    page.wait_for_url("**/labs")


def test_a_figure_of_the_second_lesson_follows_a_drag_and_leaves_the_others_alone(visit):
    page = visit("/lesson/shift")
    other = page.inner_html("#figure-records-plot-1")
    drag(page, "budget", "300")
    expect(page.locator("#figure-budget-caption")).to_contain_text("find 180")
    assert page.inner_html("#figure-records-plot-1") == other
