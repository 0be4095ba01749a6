"""Each of an instructor's actions is safe to send twice, and safe when its reply is lost."""

import pytest

from app.courses.routes.staff_keys import MAX_SPARE
from tests.authored import no_story
from tests.support import Browser

# Which requests' replies arrive. The second is a double click, and the third a lost reply.
sendings = pytest.mark.parametrize(
    "replies", [(True, True), (False, True), (False,), (False, False)]
)


def send(browser, replies, page, action, **values):
    for arrives in replies:
        if arrives:
            reply = browser.submit(page, action, **values)
        else:
            with browser.losing_replies():
                reply = browser.submit(page, action, **values)
        assert reply.status == 200
    return reply


def link(page):
    return page.words("[data-instructor-link]")


@sendings
def test_creating_makes_one_class_that_the_browser_holds(student, replies):
    send(student, replies, student.open("/teach"), "/teach", title="Mine")
    (only,) = student.open("/teach").select(".links a")
    assert student.open(only["href"]).status == 200


def test_a_form_that_is_filled_in_again_makes_another_class(student):
    page = student.open("/teach")
    assert len({student.submit(page, "/teach", title=title).path for title in "AB"}) == 2


@sendings
def test_replacing_the_link_never_locks_the_instructor_out(app, teacher, replies):
    page = teacher.look("/manage")
    shown = send(teacher, replies, page, "/manage/link")
    assert link(teacher.look("/manage")) == link(shown) != link(page)
    assert Browser(app).post("/teach/open", {"key": link(shown)}).path == teacher.root
    assert Browser(app).post("/teach/open", {"key": link(page)}).status == 400


def test_a_key_whose_reply_was_lost_outlasts_work_on_another_class(teacher):
    other = teacher.post("/teach", {"title": "Other"}).path
    send(teacher, [False], teacher.look("/manage"), "/manage/link")
    for _ in range(MAX_SPARE + 1):
        teacher.open(f"{other}/manage")
    assert teacher.look().status == 200


def test_a_form_whose_key_is_gone_creates_nothing_and_keeps_the_title(student):
    old_page = student.open("/teach")
    for _ in range(MAX_SPARE):
        student.open("/teach")
    page = student.submit(old_page, "/teach", title="Mine")
    assert (page.status, page.value("title"), page.select(".links a")) == (400, "Mine", [])


def test_an_old_form_does_not_bring_a_replaced_link_back(teacher):
    old_page = teacher.look("/manage")
    latest = teacher.submit(teacher.submit(old_page, "/manage/link"), "/manage/link")
    page = teacher.submit(old_page, "/manage/link")
    assert (link(page), "was not replaced" in page.words(".banner")) == (link(latest), True)


def test_a_copy_of_the_cookie_from_before_is_signed_out_too(app, teacher):
    cookie = teacher.client.get_cookie(app.config["SESSION_COOKIE_NAME"])
    teacher.submit(teacher.look("/manage"), "/manage/link")
    page = Browser(app, cookie=(cookie.key, cookie.value)).open(teacher.root)
    assert (page.status, "has been replaced" in page.text) == (403, True)


@sendings
@pytest.mark.parametrize("form", [no_story(), no_story("3/4", "1/2", "19/32")])
def test_adding_a_problem_adds_one(teacher, replies, form):
    page = send(teacher, replies, teacher.look("/scenarios/new"), "/scenarios/new", **form)
    assert len(page.select("[data-page^=problems]")) == 1
    again = teacher.submit(teacher.look("/scenarios/new"), "/scenarios/new", **form)
    assert len(again.select("[data-page^=problems]")) == 2


@sendings
def test_reissuing_gives_one_code_which_a_reload_shows_again(app, teacher, replies):
    teacher.admit("Sam")
    page = teacher.look("/students/1")
    code = teacher.submit(page, "/reissue").words("[data-resume-code]")
    again = send(teacher, replies, page, "/reissue")
    assert again.words("[data-resume-code]") == code
    assert "Sam" in Browser(app).post("/join", {"resume": code}).words(".whoami")

    newer = teacher.submit(again, "/reissue").words("[data-resume-code]")
    assert "no new code" in teacher.submit(page, "/reissue").words(".banner")
    assert "Sam" in Browser(app).post("/join", {"resume": newer}).words(".whoami")


@sendings
def test_removing_and_deleting_say_what_was_done_each_time(teacher, replies):
    teacher.admit("Sam")
    page = send(teacher, replies, teacher.look("/students/1"), "/remove", sure="on")
    assert "no longer in the course" in page.words(".banner")
    page = send(teacher, replies, teacher.look("/manage"), "/manage/delete", sure="on")
    assert "have been deleted" in page.words(".banner")


def test_a_preview_goes_on_when_the_reply_to_another_is_lost(teacher):
    teacher.do("/preview")
    with teacher.losing_replies():
        teacher.do("/preview")
    assert teacher.open("/class/guide/1").path == "/class/guide/1"
