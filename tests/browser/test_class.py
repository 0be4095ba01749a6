import csv
import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    PHONE,
    SLOW,
    audit_is,
    by_mouse,
    by_touch,
    field,
    join,
    judged,
    meets_the_standards,
    press,
    teach,
)
from tests.support import wait_until
from tests.walkthrough import GUIDE


@pytest.mark.whole_page
def test_a_class_goes_through_the_whole_exercise(visit):
    teacher, code = teach(visit)
    projector = teacher.context.new_page()
    projector.goto(f"{teacher.url}/projector")
    students = [
        join(visit, code, "Zoë"),
        join(visit, code, "李", viewport=PHONE),
        join(visit, code, "007"),
    ]
    expect(projector.locator("#progress")).to_contain_text("0 of 3")
    first, second, third = students

    for step, edits in GUIDE.items():
        press(teacher, f"pace={step}")
        for student in students:
            student.wait_for_url(f"**/class/{step}")
        if step == "guide/1":
            by_mouse(first, "t=3/8")
            expect(teacher.locator("#mistakes")).to_contain_text("Gave the positive share")
            press(projector, "paused=on")
            expect(second.locator(".paused")).to_be_in_viewport()
            field(second, "t").fill("1/4")
            expect(second.locator("#notice")).to_contain_text("pause")
            press(teacher, "paused=off")
            expect(second.locator("#note-t")).to_contain_text("Correct")
        if step == "guide/2":
            third.context.set_offline(True)
            field(third, "t").fill("3/4")
            expect(third.locator("#notice")).to_contain_text("cannot be reached")
            third.context.set_offline(False)
            judged(third)
            expect(field(third, "t")).to_have_value("3/4")
        for number, student in enumerate(students, 1):
            by_mouse(student, *([f"candidate={number}/8"] if step == "guide/3" else []), *edits)
            audit_is(student, "pass")
        expect(projector.locator("#progress")).to_contain_text("3 of 3")
        if step == "guide/3":
            press(projector, "results=on")
            expect(projector.locator(".pool b")).to_have_text(["t = 1/8", "t = 1/4", "t = 3/8"])

    press(teacher, "pace=guide/conclusion")
    first.wait_for_url("**/conclusion")
    teacher.get_by_role("link", name="Written answers").click()
    field(first, "assumption").fill("The caméra stayed the same.")
    expect(teacher.locator("#student-1")).to_contain_text("The caméra stayed the same.")
    teacher.get_by_role("link", name="Export").click()
    with teacher.expect_download() as download:
        teacher.get_by_role("link", name="One row a student").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["Name"] for row in rows] == ["Zoë", "李", "'007"]
    assert {row[f"Step {n}: status"] for row in rows for n in range(1, 6)} == {"done"}
    assert rows[0]["Invariance assumption"] == "The caméra stayed the same."


@pytest.mark.whole_page
def test_pacing_wipes_nothing_that_is_being_typed(visit):
    teacher, code = teach(visit)
    press(teacher, "pace=guide/1")
    student = join(visit, code, "Sam")
    by_mouse(student, "solution=open")
    field(student, "t").press_sequentially("1/")
    press(teacher, "solutions=off")
    expect(student.locator("#solution")).to_have_count(0)
    student.keyboard.type("4")
    expect(student.locator("#note-t")).to_contain_text("Correct")

    press(teacher, "paused=on")
    expect(student.locator(".paused")).to_be_visible()
    field(student, "posterior").fill("1/2")
    press(teacher, "pace=guide/2")
    student.wait_for_url("**/guide/2")
    press(teacher, "paused=off")
    press(teacher, "pace=guide/1")
    student.wait_for_url("**/guide/1")
    expect(student.locator("#note-posterior")).to_contain_text("Correct")


@pytest.mark.whole_page
def test_text_typed_during_a_pause_is_stored_though_the_class_moves_on(visit):
    teacher, code = teach(visit)
    press(teacher, "pace=guide/conclusion")
    student, sent = join(visit, code, "Sam"), []
    press(teacher, "paused=on")
    expect(student.locator(".paused")).to_be_visible()
    field(student, "source").fill("First thought")
    expect(student.locator("#notice")).to_contain_text("Your work is saved")
    student.on("request", lambda request: request.method == "POST" and sent.append(request))
    student.wait_for_timeout(2500)
    assert sent == []

    press(teacher, "pace=guide/summary")
    field(student, "marginal").fill("Second thought")
    student.wait_for_url("**/summary")
    teacher.get_by_role("link", name="Written answers").click()
    for text in ("First thought", "Second thought"):
        expect(teacher.locator("#student-1")).to_contain_text(text, timeout=5000)


def class_without_polls(visit):
    """An instructor, and a student on step 1 whose polls all fail."""
    teacher, code = teach(visit)
    press(teacher, "pace=guide/1")
    student = join(visit, code, "Sam")
    student.route("**/pacing*", lambda route: route.abort())
    return teacher, student


def send_without_the_stamp(route):
    route.continue_(post_data=re.sub(r"&stamp=\w*", "", route.request.post_data))


@pytest.mark.whole_page
def test_work_is_judged_after_a_pause_that_ends_before_the_page_hears_of_it(visit):
    teacher, student = class_without_polls(visit)
    # With the stamp, the reply to the edit would bring the news of the pause.
    student.route("**/guide/1", send_without_the_stamp)
    press(teacher, "paused=on")
    expect(teacher.get_by_role("button", name="Resume")).to_be_visible()
    field(student, "t").fill("1/4")
    expect(student.locator("#notice")).to_contain_text("pause")
    expect(student.locator("#live .paused")).to_have_count(0)
    press(teacher, "paused=off")
    expect(teacher.get_by_role("button", name="Pause")).to_be_visible()
    student.unroute("**/pacing*")
    expect(student.locator("#note-t")).to_contain_text("Correct")


@pytest.mark.whole_page
def test_the_reply_to_an_edit_moves_a_student_on_without_a_poll(visit):
    teacher, student = class_without_polls(visit)
    press(teacher, "pace=guide/2")
    expect(teacher.locator("[value='pace=guide/2']")).to_have_attribute("aria-pressed", "true")
    field(student, "t").fill("1/4")
    student.wait_for_url("**/guide/2")
    student.unroute("**/pacing*")
    press(teacher, "pace=guide/1")
    student.wait_for_url("**/guide/1")
    expect(field(student, "t")).to_have_value("1/4")


@pytest.mark.whole_page
def test_the_reply_to_an_edit_shows_a_pause_and_its_end_without_a_poll(visit):
    teacher, student = class_without_polls(visit)
    press(teacher, "paused=on")
    expect(teacher.get_by_role("button", name="Resume")).to_be_visible()
    field(student, "t").fill("1/")
    expect(student.locator("#live .paused")).to_have_count(1)  # a failed poll may hide it
    press(teacher, "paused=off")
    expect(teacher.get_by_role("button", name="Pause")).to_be_visible()
    student.keyboard.type("4")
    expect(student.locator("#note-t")).to_contain_text("Correct")
    expect(student.locator(".paused")).to_have_count(0)
    expect(student.locator(".page-links")).to_have_count(1)


def answers_on_record(teacher):
    text = teacher.request.get(f"{teacher.url}/attempts.csv").body().decode("utf-8-sig")
    return [row["Typed"].removeprefix("'") for row in csv.DictReader(text.splitlines())]


@pytest.mark.whole_page
def test_a_slow_typist_and_the_arrow_keys_record_only_what_is_committed(visit):
    teacher, code = teach(visit)
    press(teacher, "pace=guide/1")
    student = join(visit, code, "Sam")
    field(student, "t").press_sequentially("3")
    expect(student.locator("#note-t")).to_contain_text("Keep typing")
    student.keyboard.type("/4")
    expect(student.locator("#note-t")).to_contain_text("Not correct")
    assert answers_on_record(teacher) == []

    field(student, "class").first.focus()
    for _ in range(2):
        student.keyboard.press("ArrowDown")
        judged(student)
    assert answers_on_record(teacher) == ["3/4"]
    student.keyboard.press("Space")
    field(student, "posterior").fill("1")
    judged(student)
    press(teacher, "pace=guide/2")  # the student did not choose to leave
    student.wait_for_url("**/guide/2")
    press(teacher, "pace=")
    student.wait_for_timeout(2500)
    assert answers_on_record(teacher) == ["3/4", "incompatible"]

    student.goto("/class/guide/1")
    field(student, "posterior").press("Tab")
    expect(student.locator("#note-posterior")).to_contain_text("Not correct")
    field(student, "t").fill("1")
    by_mouse(student, "t=undefined")  # the field's own button replaces what was half typed
    assert answers_on_record(teacher)[2:] == ["1", "undefined"]


@pytest.mark.whole_page
def test_a_move_commits_nothing_and_asks_nothing(visit):
    teacher, code = teach(visit)
    press(teacher, "pace=guide/1")
    student, dialogs = join(visit, code, "Sam"), []
    student.on("dialog", lambda dialog: (dialogs.append(dialog.type), dialog.accept()))
    field(student, "t").press_sequentially("0.2")  # on the way to 0.25
    expect(student.locator("#note-t")).to_contain_text("Not correct")
    press(teacher, "pace=guide/conclusion")
    student.wait_for_url("**/conclusion")
    field(student, "source").fill("x" * 5001)
    expect(student.locator("#notice")).to_contain_text("The limit is")
    press(teacher, "pace=guide/1")
    student.wait_for_url("**/guide/1")
    expect(field(student, "t")).to_have_value("0.2")
    assert (answers_on_record(teacher), dialogs) == ([], [])


@pytest.mark.whole_page
def test_a_reload_and_a_pause_commit_nothing_and_leaving_the_page_does(visit):
    teacher, code = teach(visit)
    student = join(visit, code, "Sam")
    student.goto("/class/guide/1")
    field(student, "t").press_sequentially("0.2")
    student.reload()
    expect(student.locator("#note-t")).to_contain_text("Not correct")
    field(student, "t").fill("0.1")
    press(teacher, "paused=on")
    expect(student.locator(".paused")).to_be_visible()
    press(teacher, "paused=off")
    expect(student.locator(".paused")).to_have_count(0)
    expect(student.locator("#note-t")).to_contain_text("Not correct")
    assert answers_on_record(teacher) == []
    student.goto("/class/guide/2")
    assert wait_until(lambda: answers_on_record(teacher)) == ["0.1"]


def leave_a_long_conclusion_behind(visit):
    teacher, code = teach(visit)
    press(teacher, "pace=guide/conclusion")
    student = join(visit, code, "Sam")
    field(student, "source").fill("x" * 5001)
    expect(student.locator("#notice")).to_contain_text("The limit is")
    press(teacher, "pace=guide/1")
    student.wait_for_url("**/guide/1")
    expect(student.locator("#notice")).to_contain_text("“Conclusion” is not saved")
    return teacher, student


@pytest.mark.whole_page
def test_the_notice_about_a_closed_page_can_be_put_off_without_losing_the_text(visit):
    teacher, student = leave_a_long_conclusion_behind(visit)
    student.get_by_role("button", name="Not now").click()
    by_mouse(student, "t=1/4")
    expect(student.locator("#notice")).to_be_hidden()
    press(teacher, "pace=guide/conclusion")
    student.wait_for_url("**/conclusion")
    expect(field(student, "source")).to_have_value("x" * 5001)
    expect(student.get_by_role("button", name="Not now")).to_be_hidden()


def test_nothing_says_that_a_deleted_class_keeps_work(visit):
    teacher, student = leave_a_long_conclusion_behind(visit)
    expect(student.locator(".held")).to_be_visible()
    delete_the_class(teacher)
    expect(student.locator("#notice")).to_contain_text("Nothing more can be saved")
    expect(student.locator(".held")).to_be_hidden()
    assert "xxx" not in student.evaluate("JSON.stringify(localStorage)")


def delete_the_class(teacher):
    teacher.goto(f"{teacher.url}/manage")
    teacher.check("[name=sure]")
    teacher.get_by_role("button", name="Delete the course").click()


@pytest.mark.whole_page
def test_a_deleted_class_is_named_as_the_cause(visit):
    teacher, code = teach(visit)
    press(teacher, "pace=guide/1")
    student = join(visit, code, "Sam")
    delete_the_class(teacher)
    expect(student.locator("#offline")).to_have_text(re.compile("has deleted this course"))
    expect(student.locator("#offline a")).to_be_hidden()
    field(student, "t").fill("1/4")
    expect(student.locator("#notice")).to_contain_text("Nothing more can be saved")
    assert "1/4" not in student.evaluate("JSON.stringify(localStorage)")


def test_a_dashboard_left_open_drops_a_deleted_class_and_stops_asking(visit):
    teacher, code = teach(visit)
    join(visit, code, "Sam")
    dashboard, polls = teacher.context.new_page(), []
    dashboard.goto(teacher.url)
    expect(dashboard.get_by_role("link", name="Sam")).to_be_visible()
    delete_the_class(teacher)
    expect(dashboard.locator("#offline")).to_contain_text("deleted")
    expect(dashboard.get_by_text("Sam")).to_be_hidden()
    dashboard.on("request", lambda request: polls.append(request))
    dashboard.wait_for_timeout(2500)
    assert polls == []


def test_a_slow_dashboard_still_updates_and_a_lost_control_is_reported(visit):
    teacher, code = teach(visit)
    teacher.evaluate(SLOW, 4500)
    teacher.wait_for_timeout(1500)
    join(visit, code, "Sam")
    expect(teacher.locator("#name-1")).to_be_visible(timeout=20_000)
    teacher.route("**/teach/*", lambda r: r.request.method == "POST" or r.fallback())  # it hangs
    press(teacher, "paused=on")
    expect(teacher.locator("#unconfirmed")).to_be_visible(timeout=20_000)


@pytest.mark.whole_page
def test_a_page_does_not_ask_about_the_pacing_while_it_awaits_a_reply(visit):
    teacher, code = teach(visit)
    press(teacher, "pace=guide/1")
    student, held, asked = join(visit, code, "Sam"), [], []
    student.route("**/class/guide/1", lambda route: held.append(route), times=1)
    with student.expect_request("**/class/guide/1"):
        field(student, "t").fill("1/4")
    student.on("request", lambda request: asked.append(request.url))
    student.wait_for_timeout(2800)  # a quiet page asks within 2.3 s
    assert not [url for url in asked if "/class/pacing" in url]
    held[0].continue_()
    expect(student.locator("#note-t")).to_contain_text("Correct")
    press(teacher, "paused=on")
    expect(student.locator(".paused")).to_be_visible()


@pytest.mark.whole_page
def test_the_dashboard_updates_without_losing_scroll_or_focus(visit):
    teacher, code = teach(visit)
    student = join(visit, code, "Sam")
    teacher.set_viewport_size({"width": 1366, "height": 300})
    teacher.focus("#name-1")
    scrolled = teacher.evaluate("scrollY")
    assert scrolled > 0
    student.goto("/class/guide/1")
    by_mouse(student, "t=3/8")
    expect(teacher.locator("#student-1 td").nth(1)).to_have_attribute("data-status", "working")
    expect(teacher.locator("#name-1")).to_be_focused()
    assert teacher.evaluate("scrollY") == scrolled


def test_a_held_and_paused_class_works_in_beats_on_a_phone(visit):
    teacher, code = teach(visit)
    student = join(visit, code, "Sam", viewport=PHONE, has_touch=True)
    by_touch(student, "guess=12")
    press(teacher, "pace=guide/1")
    student.wait_for_url("**/class/guide/1")
    by_touch(student, "marker-3=N", "marker-4=N", "beat=t", "t=3/8")
    for part in ("[data-picture]", "#title", "#note-t"):
        expect(student.locator(part)).to_be_in_viewport(ratio=1)
    expect(teacher.locator("#mistakes")).to_contain_text("Gave the positive share")
    press(teacher, "paused=on")
    expect(student.locator(".paused")).to_be_visible()
    by_touch(student, "t=1/4")
    expect(student.locator("#continue")).to_have_count(0)
    press(teacher, "paused=off")
    expect(student.locator("#continue")).to_be_in_viewport()
    meets_the_standards(student)


@pytest.mark.whole_page
def test_a_deleted_cookie_costs_one_click(visit):
    _, code = teach(visit)
    student = join(visit, code, "Sam")
    student.goto("/class/guide/1")
    student.context.clear_cookies(name=re.compile("^(?!layout)"))
    field(student, "t").fill("1/4")
    student.get_by_role("link", name="Come back with my resume code").click()
    student.wait_for_url("**/class/guide/1")
    expect(student.locator("#note-t")).to_contain_text("Correct")


def test_the_instructor_link_sends_its_key_in_no_address(visit):
    teacher, code = teach(visit)
    teacher.goto(f"{teacher.url}/manage")
    link = teacher.text_content("[data-instructor-link]")
    tablet, sent = visit("/"), []
    tablet.on("request", lambda request: sent.append(request.url + repr(request.headers)))
    tablet.goto(link, wait_until="commit")
    expect(tablet.locator("[data-join-code]")).to_have_text(code)
    assert link.partition("#")[2] not in "".join(sent) + tablet.url


@pytest.mark.whole_page
def test_every_page_meets_the_standards(visit):
    teacher, code = teach(visit)
    root, student = teacher.url, join(visit, code, "W" * 60)
    student.goto("/class/guide/3")
    by_mouse(student, "keep", "t=1/2")
    student.goto("/class/guide/conclusion")
    by_mouse(student, "source=" + "w" * 200)
    press(teacher, "pace=guide/3")
    press(teacher, "paused=on")
    student.wait_for_url("**/guide/3")
    expect(student.locator(".paused")).to_be_visible()
    meets_the_standards(student)
    for path in ("/class/seat", "/join", "/teach", "/teach/open"):
        student.goto(path)
        meets_the_standards(student)
    pages = "writing prepare notes worksheet key manage students/1 students/1/guide/3"
    pages += " projector/guide/1 scenarios/new questions/new"
    for path in ("", *(f"/{page}" for page in pages.split()), "/projector"):
        teacher.goto(root + path)
        meets_the_standards(teacher)
    press(teacher, "results=on")
    expect(teacher.locator("#pool")).to_be_visible()
    meets_the_standards(teacher)
