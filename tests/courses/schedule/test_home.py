"""A student's home in a course, and one identity across its assignments."""

import pytest

from app.courses.routes import signed_in
from tests.support import HTMX, Browser, Teacher
from tests.walkthrough import GUIDE

HOME, STEP = "/class/course", "/class/guide/1"


def homework(teacher, title, **settings):
    added = teacher.add("homework", title, "guide")
    added.set_homework(zone="UTC", give="", **settings)
    return added


def poll(student, page):
    """What the open page would ask next. Gives where it is sent, if anywhere."""
    address = page.select_one("[hx-get]")["hx-get"]
    return student.client.get(address, headers=HTMX).headers.get("HX-Redirect")


def test_it_says_what_is_due_next_what_is_coming_and_what_was_earned(teacher):
    teacher.set("state=ended")
    homework(teacher, "Later", due="2080-02-01T12:00")
    sooner = homework(teacher, "Sooner", due="2080-01-01T12:00")
    homework(teacher, "Coming", opens="2080-03-01T09:00")
    past = homework(teacher, "Past")
    teacher.add("homework", "Secret draft", "guide")
    student = teacher.admit("Sam")
    student.edit(sooner.page("guide/1"), *GUIDE["guide/1"])
    student.edit(past.page("guide/conclusion"), "source=Some words")
    past.submit(past.look("/writing/1?page=guide/conclusion"), "conclusion", level="good")
    past.set_homework(due="2020-01-01T12:00")
    page = student.open("/courses")
    assert (page.path, page.words(".to-do h2"), page.words("#coming bdi")) == (
        HOME,
        "Sooner Later",
        "Coming",
    )
    assert page.words(f"#to-do-{sooner.id} .earned") == "10 of 82 points"
    assert (
        page.words("#earlier li")
        == "Past Read the feedback 0 of 82 points Review Statistics 201 Review"
    )
    assert "Secret" not in page.text
    assert student.open(page.select("#earlier a")[-1]["href"]).path == "/class/guide"


def test_a_lecture_that_starts_takes_a_student_along_once(teacher):
    teacher.set("state=ended")
    own, lecture = homework(teacher, "Homework"), teacher.add("lecture", "Week 2", "20")
    student = teacher.admit("Sam")
    pages = [student.open(path) for path in (HOME, own.page("guide/1"), STEP)]
    assert [poll(student, each) for each in pages] == [None] * 3
    lecture.set("state=open", "pace=guide/1")
    assert [poll(student, each) for each in pages] == [lecture.page()] * 3
    assert student.open(lecture.page()).path == lecture.page("guide/1")
    assert [poll(student, student.open(path)) for path in (HOME, own.page("guide/2"))] == [None] * 2


def test_pacing_a_lecture_does_not_touch_the_homework(teacher):
    own, student = homework(teacher, "Homework"), teacher.admit("Sam")
    teacher.set("pace=guide/2", "paused=on", "vote=first guide guess")
    assert student.edit(own.page("guide/1"), *GUIDE["guide/1"]).audit == "pass"


def test_one_resume_code_opens_every_assignment(app, teacher):
    student, own = teacher.admit("Sam"), homework(teacher, "Homework")
    student.edit(STEP, "t=1/5")
    student.edit(own.page("guide/1"), "t=1/7")
    phone = Browser(app)
    phone.post("/join", {"resume": student.open(own.page("seat")).words("[data-resume-code]")})
    assert [phone.open(it).value("t") for it in (STEP, own.page("guide/1"))] == ["1/5", "1/7"]


def test_a_browser_holds_several_courses(app, teacher):
    other, student = Teacher(app, "Biology"), teacher.admit("Sam")
    student.edit(STEP, "t=1/5")
    assert student.post("/join", {"code": other.code, "name": "Sammy"}).path == other.page("guide")
    student.edit(other.page("guide/1"), "t=1/7")
    assert student.open("/courses").words("#courses bdi") == "Statistics 201 Sam Biology Sammy"
    assert student.open(STEP).value("t") == "1/5"
    assert student.open(other.page("guide/1")).value("t") == "1/7"


def test_edits_from_a_course_that_was_left_do_not_go_to_the_next_one(app, teacher):
    other, student = Teacher(app), teacher.admit("Sam")
    edit = {"owner": student.open(STEP).select_one("#activity")["data-owner"], "tab": "a"}
    edit |= {"edit.1.0.t": "1/5"}
    code = student.open("/class/seat").words("[data-resume-code]")
    student.sign_out()
    student.post("/join", {"code": other.code, "name": "Sam"})
    assert (student.post(STEP, edit, HTMX).status, other.attempts()) == (403, [])
    student.post("/join", {"resume": code})
    assert student.post(STEP, edit, HTMX).status == 200
    assert (len(teacher.attempts()), other.attempts()) == (1, [])


def test_there_is_a_limit_and_no_course_is_dropped_for_it(app, teacher, monkeypatch):
    monkeypatch.setattr(signed_in, "MAX_SEATS", 1)
    student = teacher.admit("Sam")
    page = student.post("/join", {"code": Teacher(app).code, "name": "Sam"})
    assert ("Leave one first" in page.words("#note-code"), student.open(STEP).path) == (True, STEP)


@pytest.mark.parametrize("page", ["guide/1", "score", "vote"])
def test_a_draft_shows_nothing_of_itself(teacher, page):
    student, draft = teacher.admit("Sam"), teacher.add("homework", "Secret", "guide")
    draft.set("vote=first guide guess")
    shown = student.open(draft.page(page))
    assert (shown.path, "Secret" in shown.text) == (draft.page("course"), False)


def test_a_merge_joins_the_work_of_every_assignment(teacher):
    weeks = [homework(teacher, title) for title in ("One", "Two")]
    laptop, phone = teacher.admit("Sam"), teacher.admit("Sam's phone")
    laptop.edit(weeks[0].page("guide/1"), *GUIDE["guide/1"])
    for week in weeks:
        phone.edit(week.page("guide/2"), *GUIDE["guide/2"])
    for device in (laptop, phone):
        device.edit(weeks[1].page("guide/conclusion"), f"source={device.tab}")
    preview = teacher.preview_merge()
    assert not preview.select("#confirm")
    choice = preview.select("[type=radio]")[-1]
    teacher.merge(**{choice["name"]: choice["value"]})
    assert [(it["One"], it["Two"], it["Total"]) for it in teacher.export("grades")] == [
        ("20", "10", "30")
    ]
    assert laptop.open(weeks[1].page("guide/conclusion")).value("source") == phone.tab
    assert phone.score(weeks[0].page()) == "20 of 82"


def test_it_says_what_is_paused(teacher):
    own, student = homework(teacher, "Week 1"), teacher.admit("Sam")
    assert not student.open(HOME).select(".to-do h2 .tag")
    own.set("paused=on")
    assert "Paused" in student.open(HOME).words(".to-do h2 .tag")
