"""What a launch gives, and for how long."""

import time
from datetime import timedelta

import pytest
from sqlalchemy import update

from app.db import schema
from tests.support import HTMX, Browser
from tests.walkthrough import GUIDE

STEP = "/class/guide/1"


@pytest.fixture
def professor(app, lms):
    lms.connect(app)
    return lms.instructor(app, name="The professor")


@pytest.fixture
def hours_pass(monkeypatch):
    """Only for this server, so a platform's tokens need the real clock again."""

    def hours_pass(hours):
        later = time.time() + timedelta(hours=hours).total_seconds()
        monkeypatch.setattr(time, "time", lambda: later)

    return hours_pass


def test_a_non_editing_teacher_changes_no_grade_until_the_owner_promotes_them(app, lms, professor):
    student, teacher = lms.student(app, "s1"), Browser(app)
    assert "You are an assistant" in lms.launch(teacher, "t1", "staff", name="Kim").words(".banner")
    change = (f"{professor.root}/scores/1", {"points-total": "6.1"})
    assert (teacher.post(*change).status, student.score()) == (403, "0 of 82")
    assert lms.set_up(teacher, {"new": "guide"}, user="t1", link="another").status == 403
    professor.change_staff("Kim", new_role="co-teacher")
    assert (teacher.post(*change).status, student.score()) == (200, "6.1 of 82")
    assert professor.export("changes")[0]["Changed by"] == "Kim"


def test_a_teacher_who_has_left_the_platforms_course_is_out_after_12_hours(
    app, lms, professor, hours_pass
):
    teacher = Browser(app)
    lms.launch(teacher, "t1", "staff", name="Kim")
    professor.change_staff("Kim", new_role="co-teacher")
    teacher.post(f"{professor.root}/preview")
    for path in (f"{professor.root}/manage", "/sign-out"):
        assert "/teach/open#" not in teacher.open(path).source
    assert teacher.post(f"{professor.root}/manage/link").status == 403
    hours_pass(11.9)
    assert teacher.open(professor.root).status == 200
    hours_pass(0.2)
    assert (teacher.open(professor.root).status, teacher.open(STEP).path) == (403, "/join")


def test_a_suspended_student_earns_nothing_and_unsent_edits_wait(
    app, lms, professor, hours_pass, monkeypatch
):
    student = lms.student(app, "s1")
    assert not student.open("/class/seat").select("[data-resume-code]")
    with student.client.session_transaction() as session:
        code = session["resume"]
    hours_pass(12.1)
    refused = student.edit(STEP, *GUIDE["guide/1"])
    assert (refused.status, "sign-in has ended" in refused.text) == (
        403,
        True,
    )  # 410 would drop them
    assert Browser(app).post("/join", {"resume": code}).status == 400
    assert student.open("/class/course").path == "/join"
    monkeypatch.undo()
    assert professor.attempts() == []
    lms.launch(student, "s1")
    assert student.edit(STEP, *GUIDE["guide/1"]).audit == "pass"


def test_one_link_does_not_open_the_assignment_of_a_link_that_is_hidden(app, db, lms, professor):
    second = lms.instructor(app, link="homework-2")
    student = lms.student(app, "s1")
    assert "by its link in your course site" in student.open(second.page("guide/1")).words(
        ".banner"
    )
    assert student.edit(second.page("guide/1"), "t=1/4").status == 403
    lms.launch(student, "s1", link="homework-2")
    assert student.edit(second.page("guide/1"), "t=1/4").status == 200
    with db.write() as connection:  # the second link has been hidden since then
        connection.execute(update(schema.members).values(launched_at=time.time() - 13 * 3600))
    lms.launch(student, "s1")
    assert [student.edit(it.page("guide/1"), "t=1/5").status for it in (professor, second)] == [
        200,
        403,
    ]


def test_a_lecture_without_a_link_is_open_to_those_who_launched(app, lms, professor):
    student, lecture = lms.student(app, "s1"), professor.add("lecture", "Week 2", "20")
    lecture.set("state=open")
    poll = student.client.get("/class/course", headers=HTMX)
    assert student.open(poll.headers["HX-Redirect"]).path == lecture.page("guide")


def test_a_code_from_before_a_students_first_launch_ends_too(app, lms, professor, hours_pass):
    professor.set("joining=on")
    professor.code = professor.look().words("[data-join-code]")
    student = professor.admit("Sam")
    code = student.open("/class/seat").words("[data-resume-code]")
    lms.launch(student, "s1", name="Sam")
    hours_pass(12.1)
    assert Browser(app).post("/join", {"resume": code}).status == 400


def test_the_staff_cannot_give_a_platforms_student_a_way_around_it(app, lms, professor):
    student, code = lms.student(app, "s1", name="Sam"), professor.look().words("[data-join-code]")
    Browser(app).post("/join/ask", {"code": code, "name": "Sam"})
    assert professor.submit(professor.look("/students"), "/requests", student="1").status == 400
    form = professor.look("/students/1")
    for _ in range(2):
        page = professor.submit(form, "/reissue")
        assert ("signed out on every" in page.text, page.select("[data-resume-code]")) == (True, [])
    assert student.open(STEP).path == "/join"


def test_a_co_teacher_cannot_keep_a_way_in_by_another_course_site(app, lms, professor):
    teacher = Browser(app)
    lms.launch(teacher, "t1", "staff", name="Kim")
    professor.change_staff("Kim", new_role="co-teacher")
    lms.set(course="their own sandbox")
    page = lms.set_up(teacher, {"existing": professor.id}, user="t1", link="sandbox")
    assert (page.status, page.select("[name=existing]")) == (400, [])


@pytest.fixture
def link(db, professor):
    """The instructor link of a linked class of an earlier release."""
    link = professor.do("/manage/link").words("[data-instructor-link]")
    with db.write() as connection:  # as the migration leaves it
        connection.execute(update(schema.staff).values(person="", name="Owner"))
        connection.execute(schema.lti_contexts.delete())
    return link


def test_the_first_to_launch_after_an_upgrade_is_no_owner_and_is_told_the_way(
    app, lms, professor, link
):
    first = Browser(app)
    page = lms.launch(first, "t1", "staff")
    assert "ask for an owner's link" in page.words(".banner")
    assert page.select("[data-join-code]")
    assert first.open(f"{professor.root}/manage").status == 403


def test_a_holder_of_the_old_link_can_set_a_new_link_up_at_once(app, lms, professor, link):
    lms.student(app, "s1")
    holder = Browser(app)
    holder.post("/teach/open", {"key": link})
    assert lms.set_up(holder, {"new": "guide"}, link="another").path.endswith("/homework")


def test_a_linked_class_of_an_earlier_release_is_owned_only_by_those_who_hold_its_link(
    app, lms, professor, link
):
    first, second, holder = (Browser(app) for _ in range(3))
    holder.post("/teach/open", {"key": link})
    for user, browser in enumerate((first, second, holder)):
        lms.launch(browser, f"t{user}", "staff", name=f"Teacher {user}")
    roles = holder.open(f"{professor.root}/manage").select("[data-staff] .tag")
    assert [it.text for it in roles] == ["Assistant", "Assistant", "Owner"]
    assert Browser(app).post("/teach/open", {"key": link}).status == 200
    holder.post(
        f"{professor.root}/manage/staff/change",
        {"member": professor.staff()["Owner"], "remove": ""},
    )
    assert Browser(app).post("/teach/open", {"key": link}).status == 400
    assert holder.open(f"{professor.root}/manage").select("#invite")
