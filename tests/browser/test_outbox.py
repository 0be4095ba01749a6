"""Edits under delay, failure and rivalry."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from app.db.database import Database
from tests.browser.driving import SLOW, audit_is, by_mouse, field, judged, marker, places
from tests.support import locked
from tests.walkthrough import answers

DELAY = """() => {
  const real = fetch;
  let seed = 7;
  const wait = () => new Promise(go => setTimeout(go, (seed = seed * 48271 % 2147483647) % 300));
  window.fetch = async (...request) => {
    await wait();
    const reply = await real(...request);
    await wait();
    return reply;
  };
}"""
# Notes every frame in which a verdict on t stands beside text that it did not judge.
WATCH = """() => {
  window.mismatches = [];
  (function look() {
    const note = document.getElementById("note-t");
    const typed = document.getElementById("field-t").value;
    const shown = getComputedStyle(note).visibility === "visible" && note.textContent;
    if (shown && !shown.includes(`We read it as ${typed}.`)) mismatches.push([typed, shown]);
    requestAnimationFrame(look);
  })();
}"""


def test_counts_that_cannot_follow_the_markers_are_dimmed(visit):
    page = visit("/")
    page.context.set_offline(True)
    marker(page, 1).click()
    expect(page.locator(".flag-row[data-preview]")).to_have_css("opacity", "0.3")
    page.context.set_offline(False)
    expect(page.locator(".flag-row[data-preview]")).to_have_css("opacity", "1")


def test_a_marker_moves_and_the_audit_is_void_before_any_reply(visit):
    page = visit("/")
    by_mouse(page, "t=1/4")
    page.route("**/", lambda route: None)
    marker(page, 1).click()
    assert places(page) == "NSSSNNNN"
    assert page.locator("#audit").get_attribute("data-state") == "stale"
    assert page.locator("#note-t").is_hidden()


def test_quick_clicks_all_apply_under_delay(visit):
    page = visit("/")
    page.evaluate(DELAY)
    for number in range(1, 9):
        marker(page, number).click(force=True)
    for _ in range(8):
        page.get_by_label("+ 1 ticket").click(force=True)
    judged(page)
    page.reload()
    assert (places(page), field(page, "r").input_value()) == ("NNNNSSSS", "5/8")


def test_text_focus_and_caret_survive_slow_replies(visit):
    page = visit("/")
    by_mouse(page, "t=1")
    page.evaluate(DELAY)
    page.evaluate(WATCH)
    field(page, "t").press("End")
    page.keyboard.type("/")
    page.keyboard.press("Enter")
    page.keyboard.type("4", delay=100)
    field(page, "posterior").press_sequentially("12", delay=150)
    page.keyboard.press("ArrowLeft")
    judged(page)
    page.keyboard.type("/")
    judged(page)
    assert (field(page, "t").input_value(), field(page, "posterior").input_value()) == (
        "1/4",
        "1/2",
    )
    expect(field(page, "posterior")).to_be_focused()
    assert page.evaluate("mismatches") == []


def test_work_outlives_a_stopped_server(visit, own_server):
    page = visit("/", on=own_server)
    by_mouse(page, "marker-1=N", *answers("unique", "1/4", "1/3"))
    own_server.stop()
    marker(page, 2).click()
    field(page, "posterior").fill("1/2")
    expect(page.locator("#notice")).to_contain_text("cannot be reached")
    audit_is(page, "stale")
    own_server.start()
    audit_is(page, "pass")
    expect(page.locator("#notice")).to_be_hidden()
    page.reload()
    audit_is(page, "pass")


def test_unsent_edits_survive_a_reload(visit):
    page = visit("/")
    page.context.route("**/", lambda r: r.abort() if r.request.method == "POST" else r.fallback())
    field(page, "t").fill("1/4")
    page.reload()
    expect(field(page, "t")).to_have_value("1/4")
    page.context.unroute("**/")
    expect(page.locator("#note-t")).to_contain_text("Correct")


def test_back_shows_the_stored_board(visit):
    page = visit("/")
    by_mouse(page, "marker-1=N", "t=1/4")
    page.get_by_role("link", name="Learn", exact=True).click()
    page.go_back()
    expect(field(page, "t")).to_have_value("1/4")
    assert places(page) == "NSSSNNNN"


def test_a_second_tab_follows_the_first(visit):
    page = visit("/")
    other = page.context.new_page()
    other.goto("/")
    by_mouse(page, "candidate=1/4", *answers("unique", "1/4", "1/2"))
    audit_is(other, "pass")
    expect(field(other, "class").first).to_be_checked()


def test_an_edit_that_would_overwrite_newer_work_stays_a_draft(visit):
    page = visit("/")
    device = visit("/", storage_state=page.context.storage_state())
    by_mouse(page, "t=1/2")
    field(device, "t").fill("1/4")
    expect(device.locator("#notice")).to_contain_text("device has saved this here: “1/2”")
    expect(field(device, "t")).to_have_value("1/4")
    audit_is(device, "stale")
    with device.expect_response("**/") as reply:
        field(device, "t").fill("0.25")  # more typing is not a choice to replace the other text
    assert "data-conflict" in reply.value.text()
    device.get_by_text("Replace it with my change").click()
    expect(device.locator("#note-t")).to_contain_text("Correct")


@pytest.mark.parametrize("is_saved", [True, False])
def test_a_link_opened_in_mid_typing_meets_no_conflict_and_undo_brings_the_text_back(
    visit, is_saved
):
    page = visit("/")
    field(page, "t").press_sequentially("1/3")
    if is_saved:
        judged(page)
    page.goto("/?a=1/4&b=3/4&r=3/8")
    judged(page)
    expect(field(page, "t")).to_have_value("")
    expect(page.get_by_text("Undo brings it back").locator("visible=true")).to_have_count(1)
    by_mouse(page, "t=3/4")
    expect(page.locator("#note-t")).to_contain_text("Correct")
    expect(page.locator("#notice")).to_be_hidden()
    by_mouse(page, "undo", "undo")
    expect(field(page, "t")).to_have_value("1/3")
    expect(field(page, "a")).to_have_value("3/4")


def test_an_oversized_paste_is_refused_and_later_edits_still_go(visit):
    page = visit("/")
    field(page, "t").fill("9" * 300_000)
    expect(page.locator("#notice")).to_contain_text("The limit is")
    by_mouse(page, "t=1/4")
    expect(page.locator("#notice")).to_be_hidden()


def test_work_done_offline_arrives_once_within_five_seconds(visit):
    page = visit("/")
    page.context.set_offline(True)
    for number in (1, 2, 8, 1):
        marker(page, number).click()
    field(page, "t").fill("1/4")
    page.locator("#undo").click()
    field(page, "posterior").fill("1/2")
    expect(page.locator("#notice")).to_contain_text("Your changes are kept")
    page.context.set_offline(False)
    expect(page.locator("#activity.stale")).to_have_count(0, timeout=5000)
    expect(page.locator("#sheet")).to_have_attribute("data-revision", "7")
    page.reload()
    assert (places(page), field(page, "t").input_value()) == ("SNSSNNNS", "")


def test_a_lost_reply_and_a_late_copy_change_nothing_twice(visit):
    page, taken = visit("/"), []
    by_mouse(page, "marker-1=N", "marker-2=N")

    def lose_the_reply(route):
        taken.append(route.request)
        route.fetch()
        route.abort()

    page.route("**/", lose_the_reply, times=1)
    by_mouse(page, "undo")
    assert places(page) == "NSSSNNNN"
    by_mouse(page, "marker-8=S")
    assert page.request.fetch(taken[0]).ok
    page.reload()
    assert places(page) == "NSSSNNNS"


def test_a_locked_database_keeps_the_text_and_recovers(visit, own_server):
    page = visit("/", on=own_server)
    with closing(Database(own_server.data_dir, own_server.env["DATABASE_URL"])) as db, locked(db):
        field(page, "t").fill("1/4")
        expect(page.locator("#notice")).to_contain_text("cannot use its database")
        expect(field(page, "t")).to_have_value("1/4")
    expect(page.locator("#note-t")).to_contain_text("Correct")
    expect(page.locator("#notice")).to_be_hidden()


@pytest.mark.whole_page
def test_a_deleted_cookie_is_restored_with_every_tick(visit):
    page = visit("/")
    by_mouse(page, "t=1/4")
    page.goto("/labs/response")
    by_mouse(page, "beat=yeses", "beat=asked", "asked_flip")
    page.context.clear_cookies()
    by_mouse(page, "asked_flip")
    expect(page.locator("#notice")).to_contain_text("It is restored")
    page.reload()
    expect(page.locator('#tasks [data-verdict="correct"]')).to_have_count(1)
    page.goto("/")
    expect(field(page, "t")).to_have_value("1/4")


@pytest.mark.whole_page
def test_a_page_from_before_a_lost_cookie_saves_into_the_work_begun_since(visit):
    page = visit("/guide/1")
    page.context.clear_cookies()
    newer = page.context.new_page()
    newer.goto("/")
    by_mouse(newer, "t=1/3")
    by_mouse(page, "t=1/4")
    expect(page.locator("#notice")).to_contain_text("has begun new work")
    for tab, text in ((page, "1/4"), (newer, "1/3")):
        tab.reload()
        expect(field(tab, "t")).to_have_value(text)


def test_unsent_edits_outlast_the_tab_and_any_page_sends_them(visit):
    page = visit("/guide/conclusion")
    device = visit("/labs", storage_state=page.context.storage_state())
    page.context.set_offline(True)
    field(page, "source").fill("Typed on the train")
    page.close()
    page.context.set_offline(False)
    other = page.context.new_page()
    other.goto("/labs")
    other.wait_for_timeout(3000)
    device.goto("/guide/conclusion")
    assert field(device, "source").input_value() == "Typed on the train"


def test_edits_go_on_from_those_of_a_closed_tab_without_a_conflict(visit):
    page = visit("/")
    page.context.route("**/", lambda r: r.abort() if r.request.method == "POST" else r.fallback())
    field(page, "t").fill("1/")
    page.close()
    page = page.context.new_page()
    page.goto("/")
    field(page, "t").press("End")
    page.keyboard.type("4")
    page.context.unroute("**/")
    expect(page.locator("#note-t")).to_contain_text("Correct")


def test_a_page_works_when_the_browser_stores_nothing(visit):
    page = visit("/labs")
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw 0 }})")
    page.goto("/")
    by_mouse(page, "marker-1=N", "t=1/4")
    page.reload()
    assert (places(page), field(page, "t").input_value()) == ("NSSSNNNN", "1/4")


def test_a_reply_that_takes_six_seconds_lands(visit):
    page = visit("/")
    page.evaluate(SLOW, 6000)
    field(page, "t").fill("1/4")
    expect(page.locator("#notice")).to_contain_text("slow to answer")
    expect(page.locator("#note-t")).to_contain_text("Correct")
    expect(page.locator("#notice")).to_be_hidden()


def test_a_request_that_hangs_is_sent_again_within_five_seconds(visit):
    page = visit("/")
    page.route("**/", lambda route: None, times=1)
    marker(page, 1).click()
    expect(page.locator("#activity.stale")).to_have_count(0, timeout=5000)


@pytest.mark.whole_page
def test_a_conclusion_of_three_thousand_characters_is_saved(visit):
    page = visit("/guide/conclusion")
    field(page, "source").fill("word " * 600)
    page.get_by_role("link", name="Next").click()
    expect(page.locator(".summary")).to_contain_text("word " * 599)


@pytest.mark.whole_page
def test_text_over_the_limit_keeps_its_caret_and_is_not_left_without_a_warning(visit):
    page, dialogs = visit("/guide/conclusion"), []
    page.on("dialog", lambda dialog: (dialogs.append(dialog.type), dialog.accept()))
    box = field(page, "source")
    box.fill("abc" + "x" * 5001)
    box.evaluate("box => box.setSelectionRange(3, 3)")
    for length in ("5,003", "5,002"):
        page.keyboard.press("Backspace")
        expect(page.locator("#notice")).to_contain_text(f"That is {length} characters")
        page.wait_for_timeout(100)  # the new sheet follows the notice
    assert box.input_value() == "a" + "x" * 5001

    page.get_by_role("link", name="Next").click()
    expect(page.locator("#notice")).to_contain_text(
        "A change on the page “Conclusion” is not saved"
    )
    assert dialogs == ["beforeunload"]
    page.get_by_role("link", name="Go to that page").click()
    expect(box).to_have_value("a" + "x" * 5001)
    box.press("y")
    expect(page.locator("#notice")).to_contain_text("That is 5,003 characters")
    page.get_by_role("button", name="Discard my change").click()
    expect(box).to_have_value("")


def test_a_long_time_offline_leaves_one_copy_of_a_text_to_send(visit):
    page = visit("/guide/conclusion")
    page.context.set_offline(True)
    for _ in range(3):
        field(page, "source").press_sequentially("more ")
        page.wait_for_timeout(1000)
    assert page.evaluate("JSON.stringify(localStorage)").count("more ") == 3


def test_copy_link_waits_for_a_slow_network_and_never_copies_an_old_board(visit):
    page = visit("/", permissions=["clipboard-read", "clipboard-write"])
    share = page.locator("#share")
    page.evaluate(SLOW, 2500)
    marker(page, 1).click()
    share.click()
    expect(share).to_have_attribute("data-copy", "copied")
    assert "candidate=3/8" in page.evaluate("navigator.clipboard.readText()")
    page.context.set_offline(True)
    marker(page, 2).click()
    share.click()
    expect(share).to_have_attribute("data-copy", "failed")


def test_a_stepper_steps_from_what_has_just_been_typed(visit):
    page = visit("/")
    page.evaluate(SLOW, 300)
    field(page, "a").fill("0.1")
    page.get_by_label("Raise a").click()
    judged(page)
    expect(field(page, "a")).to_have_value("1/4")


def test_a_double_click_does_not_press_the_button_that_the_reply_puts_there(visit):
    page = visit("/")
    page.locator("#hint").hover()
    for click_count in (1, 2):
        page.mouse.down(click_count=click_count)
        page.mouse.up(click_count=click_count)
        judged(page)
    expect(page.locator("p.hint")).to_have_count(1)
