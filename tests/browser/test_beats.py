"""The guide as a newcomer meets it: one beat at a time."""

import pytest
from playwright.sync_api import expect

from app.learn.generator import SEEDS
from app.learn.guide import PAGES, UNSEEN
from tests.browser.driving import (
    LAPTOP,
    PHONE,
    audit_is,
    by_keyboard,
    by_mouse,
    by_touch,
    field,
    join,
    judged,
    marker,
    meets_the_standards,
    press,
    teach,
)
from tests.browser.guide_walk import WALK, go_on, is_in_view_together, own_problem

CONTROLS = "a, button, input, select, textarea, summary, [tabindex='0']"


@pytest.mark.parametrize(
    ("work", "viewport"), [(by_touch, PHONE), (by_keyboard, PHONE), (by_keyboard, LAPTOP)]
)
def test_the_whole_guide_with_picture_prompt_and_feedback_in_view(visit, work, viewport):
    page = visit("/guide", viewport=viewport, has_touch=work is by_touch)
    for id, beats in WALK.items():
        page.wait_for_url(f"**/{id}")
        for edits in beats or own_problem(page):
            is_in_view_together(page)
            for edit in edits:
                work(page, edit)
                if work is by_keyboard:  # Tab has passed the controls below the screen
                    page.evaluate("scrollTo(0, 0)")
                    page.locator("#audit").evaluate("e => e.scrollIntoView({block: 'nearest'})")
                is_in_view_together(page)
            go_on(page, work)
    expect(page.locator(".summary .tag")).to_have_text(["done"] * len(WALK))


def test_a_class_that_is_held_to_a_step_has_every_beat_in_view_too(visit):
    teacher, code = teach(visit)
    page = join(visit, code, "Sam", viewport=PHONE, has_touch=True)
    for id in [f"guide/{step}" for step in range(1, 6)]:
        press(teacher, f"pace={id}")
        page.wait_for_url(f"**/class/{id}")
        for number, edits in enumerate(WALK[id]):
            if number:
                go_on(page, by_touch)
            is_in_view_together(page)
            for edit in edits:
                by_touch(page, edit)
                is_in_view_together(page)
        audit_is(page, "pass")


@pytest.mark.parametrize("id", WALK)
def test_each_beat_meets_the_standards(visit, id):
    page = visit(f"/{id}")
    for edits in WALK[id] or own_problem(page):
        by_mouse(page, *edits[:1])
        meets_the_standards(page)
        by_mouse(page, *edits[1:])
        go_on(page, by_mouse)


@pytest.mark.parametrize("viewport", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_on_arrival_a_page_has_at_most_10_controls_and_90_words(visit, viewport):
    others_own_problems = [UNSEEN] * 7
    for id in [*PAGES, *others_own_problems]:
        page = visit(f"/{id}", viewport=viewport)
        controls = page.locator(f"main :is({CONTROLS}):not(nav *, .marker, .unseen):visible")
        words = [word for word in page.locator("main").inner_text().split() if word != "Save"]
        assert controls.count() <= 10, id
        assert len(words) <= 90, (id, words)
        page.context.close()


def test_a_phone_has_one_line_of_navigation_and_a_menu(visit):
    page = visit("/guide/1", viewport=PHONE, has_touch=True)
    assert page.locator("[data-picture]").bounding_box()["y"] <= 50
    page.get_by_text("Menu").tap()
    page.get_by_role("link", name="Step 3").tap()
    expect(page.locator("#title")).to_have_text("This camera is blind")


def test_the_field_and_its_verdict_stay_above_the_keyboard(visit):
    page = visit("/guide/3", viewport={"width": 320, "height": 640}, has_touch=True)
    for _ in range(3):
        by_touch(page, page.locator("#skip").get_attribute("value"))
    field(page, "t").tap()
    page.set_viewport_size({"width": 320, "height": 330})  # what is left when the keyboard opens
    page.keyboard.type("1/2")
    expect(page.locator("#note-t")).to_contain_text("fifty-fifty")
    for part in ("#field-t", "#note-t"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_on_a_small_phone_a_verdict_is_scrolled_into_view(visit):
    page = visit("/guide/1", viewport={"width": 320, "height": 568}, has_touch=True)
    for _ in range(2):
        by_touch(page, page.locator("#skip").get_attribute("value"))
    by_touch(page, "class=not identified")
    expect(page.locator("#audit")).to_be_in_viewport(ratio=1)
    assert page.evaluate("scrollY") > 0


def test_a_new_beat_takes_the_focus_and_a_double_click_on_continue_answers_nothing(visit):
    page = visit("/guide/1")
    by_keyboard(page, "beat=t", "t=1/4")
    page.locator("#continue").click()
    expect(page.locator("#title")).to_be_focused()
    box = field(page, "class").first.bounding_box()
    page.mouse.move(box["x"] + 9, box["y"] + 9)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    judged(page)
    expect(page.locator("[name=class]:checked")).to_have_count(0)


def click_again(page, selector):
    """As the second half of a double click."""
    page.hover(selector)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    judged(page)


def test_the_second_half_of_a_double_click_opens_no_menu(visit):
    page = visit("/labs/states")
    click_again(page, "#tasks summary")
    expect(page.locator("#tasks")).not_to_have_attribute("open", "")


def test_a_double_click_skips_one_beat_and_two_presses_skip_two(visit):
    page = visit("/labs/states")
    page.dblclick("#skip", delay=40)
    judged(page)
    expect(page.locator("#beat")).to_have_attribute("data-beat", "beyond")
    page.wait_for_timeout(350)
    click_again(page, "#skip")
    expect(page.locator("#beat")).to_have_attribute("data-beat", "outside")


@pytest.mark.parametrize("seed", [*range(12), *range(SEEDS, SEEDS + 3)])
def test_any_kind_of_set_problem_keeps_its_feedback_in_view(visit, seed):
    page = visit(f"/practice/{seed}", viewport=PHONE, has_touch=True)
    for name, answer in [("class", "incompatible"), ("t", "1/2"), ("posterior", "1/2")]:
        by_mouse(page, f"beat={name}", f"{name}={answer}", f"check={name}")
        is_in_view_together(page)


def test_the_tallest_picture_with_the_longest_feedback_is_in_view(visit):
    """This problem's heading takes three lines, and four wrong rules give 5/8."""
    page = visit("/practice/338883402", viewport=PHONE, has_touch=True)
    by_touch(page, "candidate=5/8", "beat=class", "beat=t", "beat=posterior", "posterior=5/8")
    assert page.evaluate("scrollY") > 0
    is_in_view_together(page)


TRAVELLING = """() => document.getAnimations().filter(each => each.effect.target.dataset.from)
  .map(each => { each.pause(); each.currentTime = 0; return each.effect.target; })
  .map(ticket => [ticket.dataset.from, ticket.getBoundingClientRect().x])"""


def test_tickets_travel_from_their_marker_into_their_cells(visit):
    page = visit("/guide/1")
    for edit, count in [
        ("marker-4=N", 1),
        ("beat=t", 0),
        ("beat=class", 0),
        ("beat=posterior", 32),
    ]:
        by_mouse(page, edit)
        page.evaluate("new Promise(requestAnimationFrame)")
        travelling = page.evaluate(TRAVELLING)
        assert len(travelling) == count
        for number, x in travelling:
            box = marker(page, number).bounding_box()
            assert box["x"] < x < box["x"] + box["width"]
        page.evaluate("document.getAnimations().forEach(each => each.finish())")


def test_nothing_travels_for_a_student_who_prefers_stillness(visit):
    page = visit("/guide/1", reduced_motion="reduce")
    by_mouse(page, "marker-4=N")
    page.evaluate("new Promise(requestAnimationFrame)")
    assert page.evaluate(TRAVELLING) == []


def test_step_1_without_javascript(visit):
    page = visit("/guide/1", viewport=PHONE, java_script_enabled=False)
    for edit in [
        "marker-3=N",
        "marker-4=N",
        "",
        "t=1/4",
        "",
        "class=unique",
        "",
        "posterior=50%",
        "",
        "forecast=no",
        "",
        "",
    ]:
        if not edit:
            page.locator("#continue").click()
            continue
        by_mouse(page, edit)
        if not edit.startswith("marker"):
            page.get_by_role("button", name="Check").click()
    audit_is(page, "pass")
    page.get_by_text("Show the whole board").click()
    expect(page.locator("#table")).to_be_visible()
