"""From the question above the board to the end of the story."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    LAPTOP,
    PHONE,
    STOP,
    arrow,
    audit_is,
    judged,
    meets_the_standards,
    touch,
)
from tests.browser.test_labs import enter, fits_the_phone
from tests.lab_beats import MOVE, STORY

# Where each person who is walking stands, that many ms after the start.
WALKERS_AT = """ms => {
  for (const each of document.getAnimations()) Object.assign(each, {currentTime: ms}).pause();
  return [...document.querySelectorAll(".people > g > use")].map(
    person => [person.getBoundingClientRect().x, getComputedStyle(person).fill]);
}"""


def tap(page, selector):
    touch(page.locator(selector))
    judged(page)


def tap_on_track(page, name, text):
    handle = page.locator(f"#handle-{name}")
    page.touchscreen.tap(*handle.evaluate(STOP, text)["to"])
    judged(page)
    expect(handle).to_have_attribute("aria-valuetext", text)


def walk(page, move, press, look):
    press(page, "#door button:text('90%')")
    page.wait_for_url("**/start")
    expect(page.locator("#title")).to_have_text("You said 90%. It is 16%.")
    for beat, actions in list(STORY.items())[1:]:
        expect(page.locator("#beat")).to_have_attribute("data-beat", beat)
        look(page)
        for action in actions:
            move(page, *action.split(MOVE)) if MOVE in action else press(page, action)
        if actions and MOVE in actions[0]:
            look(page)
        if not actions or MOVE in actions[0]:
            audit_is(page, "pass" if beat in ("impossible", "takeaway") else "incomplete")
            press(page, "#continue")
    page.wait_for_url("**/guide")


def test_the_story_by_touch_on_a_phone(visit):
    page = visit("/", viewport=PHONE, has_touch=True, is_mobile=True)
    for selector in ("#door .people", "#door .guesses"):
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)
    walk(page, tap_on_track, tap, fits_the_phone)


def test_the_story_by_keyboard_with_no_motion_meets_the_standards(visit):
    def look(page):
        assert page.evaluate("document.getAnimations().length") == 0
        meets_the_standards(page)

    page = visit("/", reduced_motion="reduce")
    meets_the_standards(page)
    walk(page, arrow, enter, look)


def test_the_crowd_arrives_mixed_and_sorts_itself(visit):
    page = visit("/start")
    page.click("#guess-5")
    expect(page.locator(".people > g > use")).to_have_count(118)

    def sick_on_the_left(ms):
        colours = [colour for _x, colour in sorted(page.evaluate(WALKERS_AT, ms))]
        return colours[:19].count("rgb(175, 75, 4)"), colours.count("rgb(175, 75, 4)")

    assert sick_on_the_left(800) == (0, 0)
    assert sick_on_the_left(2100) < (19, 19)
    assert sick_on_the_left(3700) == (19, 19)
    page.evaluate("document.getAnimations().forEach(each => each.finish())")
    expect(page.locator(".people > g > use")).to_have_count(0)


def test_the_browsers_back_returns_to_the_guess_and_a_double_press_makes_only_one(visit):
    page = visit("/start", viewport=PHONE)
    page.dblclick("#guess-4")
    expect(page.locator("#title")).to_have_text("You said 70%. It is 16%.")
    page.go_back()
    expect(page.locator("#audit")).to_contain_text("You said 70%, and then you saw the answer.")


@pytest.mark.parametrize("java_script_enabled", [True, False])
def test_the_question_can_be_hidden_for_good(visit, java_script_enabled):
    page = visit("/", viewport=LAPTOP, java_script_enabled=java_script_enabled)
    with page.expect_response(lambda reply: reply.request.method == "POST"):
        page.get_by_role("button", name="Hide this").click()
    expect(page.locator("#door")).to_have_count(0)
    page.goto("/")
    expect(page.locator("#door")).to_have_count(0)


@pytest.mark.parametrize(
    "path", ["/learn", "/diagnosis/likelihood-ratios", "/diagnosis/second-test"]
)
def test_the_path_and_the_diagnostic_problems_meet_the_standards(visit, path):
    meets_the_standards(visit(path))
