"""A student who has lost their resume code is let back in, from their own device."""

import pytest

from app.courses.roster.queries import requests
from tests.support import HTMX, Browser, Teacher
from tests.walkthrough import GUIDE

STEP = "/class/guide/1"


@pytest.fixture
def phone(app, teacher):
    """It is waiting to be let in as Sam, who has 10 points."""
    teacher.set_homework()
    teacher.admit("Sam Lee").edit(STEP, *GUIDE["guide/1"])
    browser = Browser(app)
    browser.post("/join/ask", {"code": teacher.code, "name": "lee, sam"})
    return browser


def approve(staff):
    page = staff.look("/students")
    student = page.select_one("[name=student] [selected]")["value"]
    return staff.submit(page, "/requests", student=student)


def test_a_request_opens_nothing_until_it_is_approved(teacher, phone):
    code = phone.open("/join/waiting").words("[data-request-code]")
    assert teacher.look("/students").words(".decision .code") == code
    assert (phone.open(STEP).path, phone.open("/join/waiting", headers=HTMX).status) == (
        "/join",
        204,
    )
    approve(teacher)
    assert "You are back in" in phone.open("/join/waiting").words(".banner")
    assert (phone.open(STEP).value("t"), phone.score()) == ("1/4", "10 of 82")


def test_a_device_that_an_assistant_lets_in_works_but_shows_no_score_until_confirmed(
    app, teacher, phone
):
    teacher.do("/scores/1", note="A private note", **{"points-total": "61.25"})
    approve(teacher.assistant())
    phone.open("/join/waiting")
    other = Browser(app)
    other.post("/join", {"resume": phone.open("/class/seat").words("[data-resume-code]")})
    for device in (phone, other):
        pages = [device.open(it) for it in (STEP, "/class/score", "/class/course", "/sign-out")]
        pages += [device.open("/class/pacing?page=guide/1", headers=HTMX)]
        pages += [device.post(STEP, {"tab": "a", "stamp": "old"}, HTMX)]
        assert [it.path for it in pages if "61.25" in it.source or "private" in it.text] == []
    assert phone.edit(STEP, "t=1/7").value("t") == "1/7"
    teacher.submit(teacher.look("/students"), "/devices", confirm="")
    assert phone.score() == "61.25 of 82"


def test_an_instructor_signs_out_a_device_that_an_assistant_let_in(teacher, phone):
    approve(teacher.assistant())
    phone.open("/join/waiting")
    teacher.submit(teacher.look("/students"), "/devices")
    assert phone.open(STEP).path == "/join"


def test_a_declined_request_is_told_so_and_cannot_be_approved_from_an_old_page(teacher, phone):
    page = teacher.look("/students")
    teacher.submit(page, "/requests", decline="")
    assert "no longer waiting" in teacher.submit(page, "/requests", student="1").text
    assert "not approved" in phone.open("/join/waiting").words(".banner")


def test_another_course_cannot_approve_it(app, teacher, phone):
    other = Teacher(app)
    other.admit("Kim")
    request = teacher.look("/students").value("request")
    assert other.do("/students/requests", request=request, student="1").status == 400
    assert phone.open("/join/waiting").select("[data-request-code]")


def test_asking_twice_makes_one_request_and_there_is_a_limit(app, teacher, phone, monkeypatch):
    monkeypatch.setattr(requests, "MAX_WAITING", 1)
    assert phone.post("/join/ask", {"code": teacher.code, "name": "lee, sam"}).status == 200
    page = Browser(app).post("/join/ask", {"code": teacher.code, "name": "Kim"})
    assert "Too many requests" in page.words("#note-code")
    assert len(teacher.look("/students").select(".decision")) == 1


def test_a_student_who_joins_a_long_course_again_is_asked_first(app, teacher, student):
    teacher.add("lecture", "Week 2", "20")
    teacher.admit("Sam Lee")
    page = student.post("/join", {"code": teacher.code, "name": "sam lee"})
    assert (page.words("h1"), len(teacher.export("students"))) == ("Is this you?", 1)
    assert student.submit(page, "/join", not_number="0").path.startswith("/class/")
