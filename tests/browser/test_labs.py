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

every_lab = pytest.mark.parametrize("id", LABS)


def fitted(page):
    expect(page.locator("[data-busy], #fit-report")).to_have_count(0, timeout=90_000)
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
def test_a_lab_is_done_by_dragging_on_a_phone_with_each_beat_in_view(visit, id):
    page = visit(f"/{id}", viewport=PHONE)
    fits_the_phone(page)
    walk(page, id, drag, by_mouse, click, fits_the_phone)


@every_lab
def test_a_lab_is_done_by_keyboard_and_each_beat_meets_the_standards(visit, id):
    def look(page):
        box = page.locator("[data-picture] figure").bounding_box()
        assert box["width"] * box["height"] >= 0.3 * LAPTOP["width"] * LAPTOP["height"]
        meets_the_standards(page)

    walk(visit(f"/{id}"), id, arrow, by_keyboard, enter, look)


@every_lab
@pytest.mark.whole_page
def test_a_lab_is_done_with_the_numbers_and_each_task_meets_the_standards(visit, id):
    page = visit("/labs")
    page.get_by_role("link", name=LABS[id].title).click()
    for edit in walkthrough.LABS[id]:
        fitted(page)
        if edit.startswith("task="):
            meets_the_standards(page)
        if not edit.startswith("fit-shown="):  # the page sends that by itself
            by_mouse(page, edit)
    fitted(page)
    audit_is(page, "pass")
    expect(page.locator("#takeaway")).to_be_visible()
    by_mouse(page, "solution=open")
    meets_the_standards(page)
    page.reload()
    audit_is(page, "pass")
    page.goto("/labs")
    expect(page.locator(".labs .tag")).to_have_count(1)


@pytest.mark.parametrize("path", ["/labs", "/lesson/shift"])
def test_the_pages_around_the_labs_meet_the_standards(visit, path):
    meets_the_standards(visit(path))


def test_the_form_for_pasting_meets_the_standards(visit):
    page = visit("/labs/states?task=3")
    click(page, "#skip")
    click(page, "#skip")
    expect(page.locator("#field-matrix")).to_be_visible()
    meets_the_standards(page)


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


@pytest.mark.parametrize(
    ("id", "edits", "result"),
    [
        ("shift", ["seek=3", "q11=x"], "92%"),
        ("response", ["task=2", "c=3/4", "c=3/"], "32.5%"),
        ("case-control", ["ratio=1", "task=2", "ratio=x"], "1.0986"),
        ("decisions", ["task=2", "a1=7", "a1=x"], "costs 7"),
        ("samples", ["n=200", "n=x"], "of 200"),
    ],
)
@pytest.mark.whole_page
def test_no_old_result_stands_beside_a_refused_setting(visit, id, edits, result):
    page = visit(f"/labs/{id}")
    by_mouse(page, *edits[:-1])
    assert result in page.inner_text("#lab")
    by_mouse(page, edits[-1])
    assert result not in page.inner_text("#lab")


@pytest.mark.whole_page
def test_a_long_name_is_not_broken_in_the_middle(visit):
    page = visit("/labs/states?names=Staphylococcus%0AStreptococcus%0AEnterobacter", viewport=PHONE)
    lines = page.locator("th bdi").evaluate_all("all => all.map(e => e.getClientRects().length)")
    assert set(lines) == {1}
