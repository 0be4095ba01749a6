import re
import time

import pytest

from app.courses import course
from app.courses.codes import ALPHABET
from tests.support import HTMX, Browser, Teacher

STEP = "/class/guide/1"


def resume_code(student):
    return student.open("/class/seat").words("[data-resume-code]")


def names(teacher):
    return [name.text for name in teacher.look().select(".roster bdi")]


def test_a_code_has_no_look_alikes(teacher):
    assert re.fullmatch(f"[{ALPHABET}]{{3}}-[{ALPHABET}]{{3}}", teacher.code)
    assert not set(ALPHABET) & set("0O1IL2Z5S6G8BUV")


@pytest.mark.parametrize(
    "retype",
    [
        str.lower,
        lambda code: f" {' '.join(code)}\u00a0",
        lambda code: code.replace("-", ""),
        lambda code: code.replace("-", "–") + "\u200b",
        lambda code: "".join(chr(ord(char) + 0xFEE0) for char in code),
    ],
)
def test_case_spaces_and_hyphens_do_not_matter(teacher, student, retype):
    assert student.post("/join", {"code": retype(teacher.code), "name": "A"}).path == "/class/guide"


@pytest.mark.parametrize(
    ("code", "name", "field", "cause"),
    [
        ("", "A", "code", "Type the code"),
        ("ACD", "A", "code", "That is 3"),
        ("ACD-EF0", "A", "code", "No code contains “0”"),
        ("AAAAAA", "A", "code", "No course has that code"),
        (None, " \u200b\u3164 ", "name", "Type a name"),
        (None, "x" * 61, "name", "61 characters. The limit is 60"),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_the_text(teacher, student, code, name, field, cause):
    code = teacher.code if code is None else code
    page = student.post("/join", {"code": code, "name": name})
    assert page.status == 400
    assert cause in page.words(f"#note-{field}")
    assert (page.value("code"), page.value("name")) == (code, name)
    assert names(teacher) == []


@pytest.mark.own_language
def test_any_script_works_and_stays_text(teacher):
    given = ["李小龍", "مریم\u200cبانو", "अनुष्का", "O'Néil & <b>Co</b>", "🙂"]
    for name in [*given, " Zoe\u0308\n\tA\u202e\x00 "]:
        teacher.admit(name)
    assert names(teacher) == [*given, "Zoë A"]


def test_namesakes_stay_apart(teacher):
    first, second = teacher.admit("Sam"), teacher.admit("Sam")
    first.edit(STEP, "t=1/4")
    assert second.open(STEP).value("t") == ""
    assert [teacher.statuses(n)[0] for n in (1, 2)] == ["working", "not started"]


def test_a_double_click_or_a_second_scan_joins_once(teacher, student):
    student.open("/join")
    form = {"code": teacher.code, "name": "Sam"}
    with student.losing_replies():
        student.post("/join", form)
    student.post("/join", form)
    student.post("/join", form)
    assert names(teacher) == ["Sam"]


def test_a_namesake_on_the_same_browser_is_asked_and_gets_work_of_their_own(teacher):
    browser = teacher.admit("Sam")
    browser.edit(STEP, "t=1/4")
    question = browser.post("/join", {"code": teacher.code, "name": "Sam"})
    assert question.words("h1") == "Is this you?"
    number = question.select_one("[name=not_number]")["value"]
    with browser.losing_replies():
        browser.submit(question, "/join", not_number=number)
    for _ in range(2):
        browser.submit(question, "/join", not_number=number)
    assert (names(teacher), browser.open(STEP).value("t")) == (["Sam", "Sam"], "")


def test_a_join_whose_reply_is_lost_does_not_hand_its_place_to_the_next_person(teacher, student):
    student.open("/join")
    with student.losing_replies():
        student.post("/join", {"code": teacher.code, "name": "First"})
    assert "Second" in student.post("/join", {"code": teacher.code, "name": "Second"}).words(
        ".whoami"
    )


@pytest.mark.parametrize(
    ("action", "status", "told"),
    [
        ("/manage/delete", 410, "has deleted th"),
        ("/students/1/remove", 410, "has removed"),
        ("/students/1/reissue", 403, "has replaced"),
    ],
)
def test_a_student_who_is_shut_out_is_told_why(teacher, action, status, told):
    student = teacher.admit("Sam")
    code = resume_code(student)
    teacher.do(action, sure="on")
    for reply in (student.edit(STEP, "t=1/4"), student.open("/class/pacing", headers=HTMX)):
        assert (reply.status, told in reply.text, "cookie" in reply.text) == (status, True, False)
    assert told in student.open(STEP).words(".banner")
    assert told in student.post("/join", {"resume": code}).words("#note-resume")


def test_a_resume_code_goes_on_elsewhere_until_it_is_reissued(app, teacher):
    phone, laptop = teacher.admit("Sam"), Browser(app)
    phone.edit("/class/guide/2", "t=3/4")
    old = resume_code(phone)
    teacher.set("joining=off")
    assert laptop.post("/join", {"resume": old.lower()}).value("t") == "3/4"

    new = teacher.do("/students/1/reissue").words("[data-resume-code]")
    assert phone.open(STEP).path == "/join"
    assert laptop.edit(STEP, "t=1").status == 403
    assert laptop.post("/join", {"resume": old}).status == 400
    assert laptop.post("/join", {"code": new}).value("t") == "3/4"


def test_joining_can_be_closed_and_a_class_can_be_full(teacher, student, monkeypatch):
    form = {"code": teacher.code, "name": "Late"}
    teacher.set("joining=off")
    assert "Joining is closed" in student.post("/join", form).words("#note-code")
    teacher.set("joining=on")
    teacher.admit("Early")
    monkeypatch.setattr(course, "MAX_STUDENTS", 1)
    assert "This course is full" in student.post("/join", form).words("#note-code")


def test_the_guide_leads_to_the_class_until_the_student_signs_out(teacher):
    student = teacher.admit("Sam")
    assert student.open("/guide/2").path == "/class/guide/2"
    student.sign_out()
    assert student.open("/guide/2").path == "/guide/2"


def guess(browser, code="AAAAAA"):
    form = {"csrf_token": browser.token, "code": code, "name": "X"}
    return browser.client.post("/join", data=form).status_code


def test_a_guesser_is_slowed_even_when_right_and_then_forgiven(teacher, student, monkeypatch):
    assert [guess(student) for _ in range(11)] == [400] * 10 + [429]
    assert guess(student, teacher.code) == 429
    later = time.time() + 7
    monkeypatch.setattr(time, "time", lambda: later)
    assert guess(student, teacher.code) == 303


def test_a_clock_that_is_set_back_does_not_lengthen_a_guessers_wait(teacher, student, monkeypatch):
    assert [guess(student) for _ in range(11)] == [400] * 10 + [429]
    now = time.time() - 7200
    monkeypatch.setattr(time, "time", lambda: now)
    page = student.post("/join", {"code": teacher.code, "name": "Sam"})
    assert "Try again in 6 s" in page.words("#note-code")
    now += 6.1
    assert guess(student, teacher.code) == 303


@pytest.mark.slow
def test_a_hall_behind_one_address_gets_in_but_dropping_cookies_has_a_limit(
    app, teacher, student, monkeypatch
):
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now)

    def newcomer():
        with student.client.session_transaction() as session:
            session.pop("learner")
            session.pop("resume", None)
        return student

    assert {(guess(newcomer()), guess(student, teacher.code)) for _ in range(300)} == {(400, 303)}
    assert len(names(teacher)) == 300
    assert [guess(newcomer()) for _ in range(301)] == [400] * 300 + [429]


def test_a_server_password_guards_creating_classes(make_app, monkeypatch):
    monkeypatch.setenv("BASERATE_PASSWORD", "chalk ünd talk")
    browser = Browser(make_app())
    page = browser.post("/teach", {"title": "Mine", "password": "chalk"})
    assert (page.status, page.value("title"), page.value("password")) == (400, "Mine", "")
    page = browser.post("/teach", {"title": "Mine", "password": "chalk ünd talk"})
    assert page.select("[data-join-code]")
    tries = [browser.post("/teach", {"title": "M", "password": "x"}).status for _ in range(10)]
    assert tries == [400] * 9 + [429]


def test_the_address_is_one_that_a_phone_can_reach(make_app, teacher):
    page = teacher.look()
    assert "Only this machine can reach" in page.words(".invite")
    assert not page.select(".qr")
    page = Teacher(make_app(public_url="https://stats.example.edu/")).look()
    assert page.words(".address") == "https://stats.example.edu/join"
    assert page.select(".qr svg")


def test_joining_is_closed_and_opened_for_the_whole_course_under_students(teacher):
    closed = teacher.do("/students/joining", set="joining=off")
    assert ("Go to" in closed.text, "whole course" in closed.words(".invite")) == (False, True)
    assert "Go to" not in teacher.look().words(".invite")
    opened = teacher.do("/students/joining", set=closed.select_one("#set-joining")["value"])
    assert "Go to" in opened.words(".invite")


def test_a_preview_leaves_the_instructor_their_own_guide(teacher):
    teacher.do("/preview")
    assert teacher.open("/guide/2").path == "/guide/2"
