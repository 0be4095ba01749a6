"""Each staff member has a name, a role and a link of their own."""

import pytest

from app.courses.queries import staff
from tests.support import Browser, everything_stored

REPORT, MARKING = "/class/guide/conclusion", "/writing/1?page=guide/conclusion"


def opens(app, link):
    return Browser(app).post("/teach/open", {"key": link}).status == 200


def test_a_form_that_is_sent_twice_makes_one_link_which_is_not_stored(app, db, teacher):
    form, entries = teacher.look("/manage"), {"name": "Kim", "role": "assistant"}
    first, second = (teacher.submit(form, "/manage/staff", **entries) for _ in range(2))
    link = first.words("[data-staff-link]")
    assert (second.words("[data-staff-link]"), list(teacher.staff())) == (link, ["Owner", "Kim"])
    assert link.partition("#")[2] not in repr(everything_stored(db))
    teacher.change_staff("Kim", remove="")
    assert "out of date" in teacher.submit(form, "/manage/staff", **entries).words(".banner")
    assert (opens(app, link), list(teacher.staff())) == (False, ["Owner"])


@pytest.mark.parametrize(("button", "words"), [("remove", "revoked"), ("new_link", "replaced")])
def test_one_link_ends_alone(teacher, button, words):
    kim, alex = (teacher.colleague("co-teacher", name) for name in ("Kim", "Alex"))
    kim.do("/preview")
    teacher.change_staff("Kim", **{button: ""})
    assert (kim.look().status, words in kim.look().text) == (403, True)
    assert kim.open("/class/guide/1").path == "/join"
    assert [each.look("/grades").status for each in (alex, teacher)] == [200, 200]


def test_a_new_role_holds_from_the_next_request(teacher):
    kim = teacher.colleague("assistant", "Kim")
    statuses = []
    for role in ("co-teacher", "assistant"):
        teacher.change_staff("Kim", new_role=role)
        statuses.append(kim.look("/grades").status)
    assert statuses == [200, 403]


def test_a_course_always_has_an_owner(teacher):
    for form in ({"remove": ""}, {"new_role": "co-teacher"}):
        assert "needs an owner" in teacher.change_staff("Owner", **form).words("#note-staff")
    heir = teacher.colleague("owner", "Kim")
    assert teacher.change_staff("Owner", remove="").path == "/teach"
    assert (teacher.look().status, list(heir.staff())) == (403, ["Kim"])


def test_two_staff_members_cannot_have_one_name_and_there_is_a_limit(teacher, monkeypatch):
    teacher.invite("assistant", "Kim")
    assert "has this name" in teacher.do("/manage/staff", name="KIM ", role="owner").words(
        "#note-name"
    )
    assert teacher.do("/manage/staff/name", own_name="kim").status == 400
    monkeypatch.setattr(staff, "MAX_STAFF", 2)
    assert "can have 2" in teacher.do("/manage/staff", name="Alex", role="owner").words(
        "#note-name"
    )


def test_the_owner_who_tries_a_colleagues_link_stays_the_owner(teacher):
    teacher.post("/teach/open", {"key": teacher.invite("assistant")})
    assert teacher.look("/manage").select("#invite")


def test_an_assistant_keeps_the_course_when_they_create_their_own(teacher):
    assistant = teacher.assistant()
    assistant.post("/teach", {"title": "Mine"})
    assert assistant.look().status == 200


def test_an_assistant_starts_and_ends_a_lecture_but_hides_nothing(teacher):
    lecture = teacher.add("lecture", "Week 2", "20").assistant()
    statuses = [lecture.do("/state", state=it).status for it in ("open", "ended", "draft")]
    assert statuses == [200, 200, 403]
    assert lecture.do("", set="state=draft").status == 403


def test_each_change_to_a_grade_names_who_made_it_even_after_they_have_gone(teacher):
    teacher.set_homework(zone="UTC", due="2080-01-01T12:00")
    teacher.do("/manage/staff/name", own_name="Sam's professor")
    teacher.admit("Sam").edit(REPORT, "source=Some words")
    teacher.admit("Sam again")
    kim, alex = teacher.colleague("co-teacher", "Kim"), teacher.colleague("assistant", "=Alex")
    for _ in range(2):  # a second press changes nothing
        alex.submit(alex.look(MARKING), MARKING, level="good")
        kim.do("/scores/1", **{"points-total": "6.1"})
    kim.do("/scores/1", extension="2080-01-02T12:00")
    teacher.do("/scores/1", **{"points-total": ""})
    teacher.merge()
    teacher.change_staff("Kim", remove="")
    names = ("Changed by", "What", "Before", "After")
    rows = [[row[name].removeprefix("'") for name in names] for row in teacher.export("changes")]
    assert teacher.export("changes")[0]["Changed by"] == "'=Alex"
    assert rows == [
        ["=Alex", "mark", "", "Good"],
        ["Kim", "points", "", "6.1"],
        ["Kim", "extension", "", "2080-01-02 12:00 UTC"],
        ["Sam's professor", "points", "6.1", ""],
        ["Sam's professor", "merge", "Sam again (2)", "Sam (1)"],
    ]
    assert "none → 6.1 Kim" in teacher.look("/students/1").words("#history")
    assert not alex.look("/students/1").select("#history")


@pytest.mark.parametrize(("kind", "start"), [("homework", "20"), ("check", "checks/before")])
def test_an_assistant_holds_up_nothing_but_a_lecture(teacher, kind, start):
    work = teacher.add(kind, "Check before", start)
    work.set("state=open")
    assistant = work.assistant()
    page = "guide" if kind == "homework" else start
    for control in (f"pace={page}", "paused=on", "solutions=off", f"vote=first {page} guess"):
        assert assistant.do("", set=control).status == 403
    for path in ("", "/projector"):
        assert not assistant.look(path).select("[name=set]")


def test_a_refusal_leads_an_assistant_back_to_the_course(teacher):
    assistant = teacher.assistant()
    [back, _front_page] = assistant.look("/grades").select("main a")
    assert assistant.open(back["href"]).select("#roster")


def test_the_schedule_shows_what_is_held_up(teacher):
    homework = teacher.add("homework", "Week 2", "20")
    homework.set("state=open", "pace=guide/1", "paused=on")
    tags = teacher.look("/schedule").words(f"[data-assignment='{homework.id}'] .warning")
    assert tags == "Held to Step 1 Paused"
