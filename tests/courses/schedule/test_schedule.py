"""The staff's schedule: adding, ordering, dating, copying and deleting assignments."""

from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy.exc import IntegrityError

from app.courses.schedule import queries as schedule
from app.db import schema
from tests.authored import SCENARIO
from tests.support import Browser, Teacher, everything_stored
from tests.walkthrough import GUIDE


def test_one_lecture_needs_no_schedule_and_a_second_assignment_brings_it(teacher):
    assert "Schedule" not in teacher.look().words("main nav")
    assert teacher.admit("Sam").open("/courses").path == "/class/guide"
    teacher.add("homework", "Homework 1", "homework")
    assert "Schedule" in teacher.look().words("main nav")
    assert teacher.open("/teach").select_one(".links a")["href"] == f"{teacher.root}/schedule"


def test_a_form_that_is_sent_twice_adds_one_and_titles_stay_apart(teacher):
    form = teacher.look("/schedule/lecture")
    for page in (form, form, teacher.look("/schedule/lecture")):
        teacher.submit(page, "/lecture", title="Week 2", start="20")
    assert list(teacher.schedule()) == ["Statistics 201", "Week 2", "Week 2 (2)"]
    assert "has this title" in teacher.do("/homework", title="week 2").words("#note-title")


def test_an_arrow_that_is_pressed_twice_moves_once(teacher):
    last = [teacher.add("lecture", title, "20") for title in "BC"][-1]
    page = teacher.look("/schedule")
    for _ in range(2):
        teacher.submit(page, "/move", move=page.select_one(f"#up-{last.id}")["value"])
    assert list(teacher.schedule()) == ["Statistics 201", "C", "B"]


def test_there_is_a_limit(teacher, monkeypatch):
    monkeypatch.setattr(schedule, "MAX_ASSIGNMENTS", 1)
    page = teacher.do("/schedule/lecture", title="Week 2", start="20")
    assert (page.status, "can have 1" in page.words("#schedule-error")) == (400, True)


def test_the_same_page_in_two_assignments_has_separate_work(teacher):
    student = teacher.admit("Sam")
    homework = teacher.add("homework", "Again", "guide")
    homework.set("state=open")
    student.edit("/class/guide/1", *GUIDE["guide/1"])
    assert student.open(homework.page("guide/1")).value("t") == ""
    student.edit(homework.page("guide/1"), "t=1/7")
    assert (student.open("/class/guide/1").value("t"), student.score(homework.page())) == (
        "1/4",
        "0 of 82",
    )


def test_an_assignment_with_work_cannot_be_deleted_but_can_be_hidden(teacher):
    student, week = teacher.admit("Sam"), teacher.add("homework", "Week 2", "guide")
    week.set("state=open")
    student.edit(week.page("guide/1"), "t=1/7")
    assert "cannot be deleted" in teacher.do("/schedule/delete", assignment=week.id).words(
        ".banner"
    )
    week.do("/state", state="draft")
    assert student.open(week.page("guide/1")).path == week.page("course")
    assert "Week 2" not in student.open("/class/course").text


def test_the_first_assignment_can_be_deleted_like_any_other(teacher):
    student, week = teacher.admit("Sam"), teacher.add("lecture", "Week 2", "20")
    teacher.do("/schedule/delete", assignment=teacher.id)
    assert (list(week.schedule()), teacher.look().status) == (["Week 2"], 200)
    assert student.edit("/class/guide/1", "t=1/4").status == 410
    week.set("state=open")
    assert student.open("/courses").path == week.page("guide")
    assert student.open("/class/seat").select("[data-resume-code]")


def test_a_lecture_that_starts_ends_the_one_before_and_frees_its_pages(teacher):
    student, week = teacher.admit("Sam"), teacher.add("lecture", "Week 2", "20")
    teacher.set("pace=guide/1", "paused=on")
    assert week.do("/state", state="open").path == week.root
    assert teacher.look("/schedule").words(".live .name a") == "Week 2"
    assert student.edit("/class/guide/2", *GUIDE["guide/2"]).audit == "pass"


def test_next_terms_copy_moves_every_date_by_the_clock_and_has_nobody_in_it(app):
    old = Teacher(app, start="three-weeks")
    homework = old.at("Homework 1")
    homework.do("/scenarios/new", **SCENARIO)
    old.do("/homework", zone="Europe/Berlin", opens="2027-03-01T09:00")
    homework.do(
        "/homework", opens="2027-03-03T12:00", due="2027-03-30T23:59", hint_percent="5", give=""
    )
    old.admit("Sam")
    old.use_list(b"Email\nsam@example.edu")
    old.invite("co-teacher")
    form = old.open(f"/teach?copy={old.id}")
    assert "Monday 1 Mar" in form.words("#begins")
    assert old.submit(form, "/teach", title="Autumn", start=old.id).status == 400
    made = old.submit(form, "/teach", title="Autumn", start=old.id, begins="2027-10-04")
    titles, plan, old.root = (
        list(old.schedule()),
        homework.plan(),
        made.path.removesuffix("/schedule"),
    )
    page = old.at("Homework 1").look("/homework")
    assert [page.value(it) for it in ("opens", "due", "hint_percent", "zone")] == [
        *("2027-10-06T12:00", "2027-11-02T23:59", "5", "Europe/Berlin")
    ]
    assert (list(old.schedule()), old.at("Homework 1").plan()) == (titles, plan)
    assert (old.export("grades"), list(old.staff())) == ([], ["Owner"])
    assert made.words("[data-join-code]") != old.code
    assert not old.look("/list").select("#places")


def test_the_course_has_one_time_zone(teacher):
    week = teacher.add("homework", "Week 2", "guide")
    week.set_homework(zone="Europe/Berlin", due="2080-01-01T23:59")
    teacher.do("/manage", zone="tokyo")
    assert "23:59 (Tokyo time)" in week.look("/homework").words("#state")
    assert teacher.look("/homework").value("zone") == "Asia/Tokyo"


def test_the_schedule_says_what_needs_the_staff(app, teacher):
    assert "Nothing is waiting" in teacher.look("/schedule").words("#needs")
    teacher.set_homework()
    teacher.admit("Sam").edit("/class/guide/conclusion", "source=Some words")
    teacher.add("homework", "Week 2", "guide").do("/homework", zone="UTC", opens="2020-01-01T09:00")
    Browser(app).post("/join/ask", {"code": teacher.code, "name": "Sam"})
    assert [it.text for it in teacher.look("/schedule").select("#needs a")] == [
        "1 student is waiting to be let in",
        "1 written answer to mark in Statistics 201",
        "Week 2 should have begun, but students cannot see it",
    ]


@pytest.mark.parametrize(
    ("table", "column"),
    [
        ("assignments", "course_id"),
        ("enrollments", "course_id"),
        ("staff", "course_id"),
        ("members", "enrollment_id"),
        ("members", "assignment_id"),
        ("workspaces", "learner"),
        ("events", "assignment_id"),
    ],
)
def test_the_database_refuses_a_row_that_belongs_to_nothing(db, teacher, table, column):
    teacher.admit("Sam").edit("/class/guide/1", "t=1/7")
    before = everything_stored(db)
    with pytest.raises(IntegrityError), db.write() as connection:
        connection.execute(schema.metadata.tables[table].update().values({column: "nothing"}))
    assert everything_stored(db) == before


def test_a_new_zone_changes_no_score(teacher):
    now = datetime.now(UTC)
    earlier, later = (f"{now + timedelta(hours=it):%Y-%m-%dT%H:%M}" for it in (-3, 2))
    teacher.set_homework(zone="UTC", due=earlier)
    week, student = teacher.add("homework", "Week 2", "guide"), teacher.admit("Sam")
    week.set_homework(due=later, give="")
    teacher.do("/scores/1", extension=later)
    for each in (teacher, week):
        student.edit(each.page("guide/1"), *GUIDE["guide/1"])
    teacher.add("homework", "Week 3", "guide").set_homework(zone="Asia/Tokyo")
    assert teacher.export("grades")[0]["Total"] == "20"
    page = teacher.do("/manage", zone="America/Los_Angeles")
    assert "Check them: Statistics 201, Week 2." in page.words(".banner")
    assert teacher.export("grades")[0]["Total"] == "20"


def test_homework_that_has_not_opened_stays_hidden_when_it_becomes_a_lecture(teacher):
    week = teacher.add("homework", "Week 2", "guide")
    week.set_homework(zone="UTC", opens="2080-01-01T09:00", give="")
    week.do("/homework", kind="lecture")
    assert teacher.admit("Sam").open(week.page("guide/1")).path == week.page("course")


def test_an_old_schedule_does_not_start_a_lecture_that_has_ended(teacher):
    week = teacher.add("lecture", "Week 2", "20")
    page = teacher.look("/schedule")
    for _ in range(2):
        assert teacher.submit(page, f"{week.id}/state", state="open").path == week.root
    week.set("state=ended")
    assert "out of date" in teacher.submit(page, f"{week.id}/state", state="open").words(".banner")
    assert not teacher.look("/schedule").select(".live")


@pytest.mark.own_language
@pytest.mark.parametrize("tag", ["en", "es", "zh-Hans"])
def test_a_title_that_begins_with_its_kind_is_not_tagged_with_it(app, tag):
    teacher = Teacher(app, start="three-weeks")
    id = teacher.schedule()["Homework 1"]
    assert not teacher.look(f"/schedule?lang={tag}").select(f"[data-assignment='{id}'] .name .tag")
