"""Everyone gets the evidence: with a screen reader, with zoom, and with a finger."""

import pytest
from playwright.sync_api import expect

from app.learn.guide import UNSEEN
from app.learn.labs import LABS
from tests.browser.driving import PHONE, STOP, arrow, audit_is, by_keyboard, control_for, judged
from tests.browser.guide_walk import WALK, own_problem
from tests.browser.reader import Reader
from tests.browser.test_labs import fitted
from tests.lab_beats import BEATS, MOVE

# A laptop's window, zoomed.
AT_200, AT_400 = {"width": 683, "height": 384}, {"width": 341, "height": 192}
ROLES = {"button": "button", "radio": "radio", "text": "textbox"}
NAME = "e => (e.ariaLabel ?? (e.labels?.[0] ?? e).textContent).trim().split(/\\s+/).join(' ')"
FEEDBACK_IS_IN_VIEW = """feedback => {
  const {top, bottom} = feedback.getBoundingClientRect();
  const hasCopy = getComputedStyle(feedback, "::after").position === "fixed";
  return hasCopy || (top >= 0 && bottom <= innerHeight);
}"""


def opens_with_its_task(page, reader):
    expect(page.locator("#title")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.inner_text(
        "h1"
    )
    order = [(each.role, each.name) for each in reader.nodes]
    title = ("heading", " ".join(page.inner_text("#title").split()))
    assert order.index(title) < order.index(("region", "Picture"))


def has_feedback_in_view(page):
    page.wait_for_function("() => !document.activeElement.getAnimations().length")
    assert all(each.evaluate(FEEDBACK_IS_IN_VIEW) for each in page.locator("#feedback").all())
    box = page.locator(":focus .reach, :focus .disc").bounding_box()
    assert 0 < box["y"] + box["height"] / 2 < AT_400["height"] - 32


def act(page, reader, action):
    """The walks name edits. The markup only tells what the control for each should be called."""
    if MOVE in action:
        name, text = action.split(MOVE)
        reader.focus("slider", page.get_attribute(f"#handle-{name}", "aria-label"))
        arrow(page, name, text)
        fitted(page)
        has_feedback_in_view(page)
        return
    is_button = action.startswith("#")
    kind, control, value = (
        ("button", page.locator(action), "") if is_button else control_for(page, action)
    )
    if kind != "text":
        reader.press(ROLES[kind], control.evaluate(NAME))
    else:
        if not control.is_visible():
            reader.press(
                "DisclosureTriangle",
                control.locator("xpath=ancestor::details/summary").inner_text()[:4],
            )
        reader.type(control.evaluate(NAME), value)
    if action.startswith("marker"):
        has_feedback_in_view(page)
    assert page.evaluate("document.activeElement !== document.body"), action


def go_on(page, reader):
    before, onward = page.inner_text("#title"), page.locator("#continue")
    reader.press("link" if onward.get_attribute("href") else "button", onward.inner_text())
    expect(page.locator("#title")).not_to_have_text(before)
    page.wait_for_load_state()


def test_the_guide_is_finished_from_the_accessibility_tree_at_400_percent(visit):
    page = visit("/guide", viewport=AT_400)
    reader = Reader(page)
    for id, beats in WALK.items():
        page.wait_for_url(f"**/{id}")
        for edits in own_problem(page) if id == UNSEEN else beats:
            opens_with_its_task(page, reader)
            for edit in edits:
                act(page, reader, edit)
            page.keyboard.press("Tab")  # which commits a written part
            judged(page)
            go_on(page, reader)
    page.goto("/learn")
    expect(page.locator(".stop-status").nth(1)).to_have_text("Done")


@pytest.mark.parametrize("id", LABS)
def test_a_lab_is_finished_from_the_accessibility_tree_at_400_percent(visit, id):
    page = visit(f"/{id}", viewport=AT_400)
    reader = Reader(page)
    for beat, actions in BEATS[id].items():
        fitted(page)
        opens_with_its_task(page, reader)
        assert any(each.role == "image" and len(each.name) > 25 for each in reader.nodes), beat
        for action in actions:
            act(page, reader, action)
        if beat != "takeaway":
            fitted(page)
            go_on(page, reader)
    audit_is(page, "pass")


def test_at_200_percent_the_task_the_markers_and_the_feedback_are_in_view_together(visit):
    page = visit("/guide/1", viewport=AT_200)
    for selector in ("#title", "#prompt", "#lanes", "#feedback"):
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)


def test_the_tree_tells_a_markers_flags_and_the_states_of_the_flagged_parts(visit):
    reader = Reader(visit("/guide/1"))
    reader.press("button", "Marker 4, scratched, 3 of 4 get flagged")
    reader.press("button", "Marker 3, scratched")
    reader.focus("button", "Marker 4, normal, 1 of 4 gets flagged")
    assert "Flagged and scratched: 6. Flagged and normal: 6." in reader.text


def test_a_move_that_gets_no_feedback_is_still_announced(visit):
    page = visit("/guide/wrap-up")
    by_keyboard(page, "marker-8=S")
    expect(page.locator("#announcer")).to_contain_text("Markers that are scratched:")
    expect(page.locator("#announcer")).to_contain_text("of 32.")


@pytest.mark.parametrize(
    ("path", "edits"),
    [
        ("/guide/2", ["prediction=rise", "beat=reverse", "preset=reversed"]),
        ("/guide/3", ["keep"]),
        ("/guide/4", ["r=3/8"]),
    ],
)
def test_when_a_button_has_done_its_work_the_focus_goes_to_continue(visit, path, edits):
    page = visit(path)
    by_keyboard(page, *edits)
    expect(page.locator("#continue")).to_be_focused()


def test_the_browsers_back_stays_in_the_step(visit):
    page = visit("/guide/1")
    for beat in ("t", "class"):
        page.click("#skip")
        expect(page.locator("#beat")).to_have_attribute("data-beat", beat)
    for beat in ("t", "match"):
        page.go_back()
        expect(page.locator("#beat")).to_have_attribute("data-beat", beat)


def test_on_a_phone_fine_steps_move_a_handle_one_stop_at_a_time(visit):
    page = visit("/examples/screening", viewport=PHONE, has_touch=True, is_mobile=True)
    page.tap("#skip")
    handle, steps = page.locator("#handle-candidate"), page.locator("#fine-steps button:visible")
    page.touchscreen.tap(*handle.evaluate(STOP, "2%")["to"])
    judged(page)
    expect(steps).to_have_count(2)
    assert all(
        min(it.bounding_box()[side] for side in ("width", "height")) >= 44 for it in steps.all()
    )
    for name in ("right", "left", "left", "left"):
        page.get_by_role("button", name=f"One step {name}").tap()
    judged(page)
    expect(handle).to_have_attribute("aria-valuetext", "1%")
    expect(page.locator("#audit")).to_contain_text("exactly as observed")
    page.tap("#continue")
    expect(steps).to_have_count(0)
