"""Replies that leave out what a page shows, and pages that change while they wait for one."""

from playwright.sync_api import expect

from app.views.render.teach.dashboard import ROWS_IN_A_GROUP
from tests.browser.driving import by_mouse, field, join, judged, marker, places, press, teach
from tests.support import Browser, Remote

# It answers the first few previews as a busy server does.
DROPPING = """count => {
  const real = fetch;
  window.fetch = (address, options) => {
    const isDropped = options.body?.has("preview") && count-- > 0;
    return isDropped ? new Response(null, {status: 204}) : real(address, options);
  };
}"""


def test_a_click_gets_no_answers_back_and_the_page_keeps_them(visit):
    page = visit("/")
    by_mouse(page, "t=1/4")
    with page.expect_response(lambda reply: "marker-1" in (reply.request.post_data or "")) as reply:
        marker(page, 1).click()
    assert 'name="t"' not in reply.value.text()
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


def test_a_preview_that_was_dropped_is_asked_for_again(visit):
    page = visit("/?a=95%25&b=5%25&r=5.9%25&candidate=1.5%25")
    page.evaluate(DROPPING, 3)
    page.locator("#handle-candidate").focus()
    page.keyboard.down("ArrowLeft")
    expect(page.locator("#gap")).to_have_text("You have 590 flagged, exactly as observed.")
    expect(page.locator(".unconfirmed")).to_have_count(0)


def test_the_dashboard_keeps_the_rows_that_a_reply_leaves_out(visit, server):
    teacher, code = teach(visit)
    for _ in range(ROWS_IN_A_GROUP):
        Browser(Remote(server)).post("/join", {"code": code, "name": "Early"})
    expect(teacher.locator("#roster tbody tr")).to_have_count(ROWS_IN_A_GROUP)
    press(teacher, "pace=guide/1")
    student = join(visit, code, "Late")
    marker(student, 1).click()
    expect(teacher.locator("#roster td[data-status=working]")).to_have_count(1)
    expect(teacher.locator("#rows-1")).to_have_attribute("data-unchanged", "")
    expect(teacher.locator("#roster tbody tr")).to_have_count(ROWS_IN_A_GROUP + 1)
    teacher.get_by_label("Search").fill("late")
    expect(teacher.locator("#roster tbody bdi")).to_have_text(["Late"])
