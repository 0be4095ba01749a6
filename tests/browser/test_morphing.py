"""A reply is morphed into the page, which may have changed while it waited."""

from playwright.sync_api import expect

from tests.browser.driving import by_mouse, field, join, judged, marker, places, press, teach
from tests.support import Browser, Remote


def test_a_click_leaves_the_answers_as_they_were(visit):
    page = visit("/")
    by_mouse(page, "t=1/4")
    marker(page, 1).click()
    judged(page)
    expect(field(page, "t")).to_have_value("1/4")
    expect(page.locator("#note-t")).to_have_attribute("data-verdict", "correct")


def test_a_marker_that_the_server_did_not_keep_goes_back(visit):
    page = visit("/")
    by_mouse(page, "t=1/4")
    # A click and its Undo go in one request, after which the picture is as the server last sent it.
    page.context.set_offline(True)
    marker(page, 1).click()
    page.locator("#undo").click()
    page.context.set_offline(False)
    judged(page)
    assert places(page) == "SSSSNNNN"


def test_the_dashboard_keeps_its_rows_while_others_change(visit, server):
    teacher, code = teach(visit)
    for _ in range(3):
        Browser(Remote(server)).post("/join", {"code": code, "name": "Early"})
    expect(teacher.locator("#roster tbody tr")).to_have_count(3)
    press(teacher, "pace=guide/1")
    student = join(visit, code, "Late")
    marker(student, 1).click()
    expect(teacher.locator("#roster td[data-status=working]")).to_have_count(1)
    expect(teacher.locator("#roster tbody tr")).to_have_count(4)
    teacher.get_by_label("Search").fill("late")
    expect(teacher.locator("#roster tbody bdi")).to_have_text(["Late"])
