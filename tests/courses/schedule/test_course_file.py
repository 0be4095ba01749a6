import io
import json

import pytest

from tests.authored import CHOICE, SCENARIO
from tests.support import ROOT, Teacher


def load(teacher, data):
    return teacher.do("/schedule/upload", file=(io.BytesIO(data), "course.json"))


def saved(teacher):
    return teacher.client.get(f"{teacher.root}/course.json").data


@pytest.fixture
def empty(app):
    return Teacher(app, "Empty", start="empty")


@pytest.mark.own_language  # a ready page is copied in its author's language
def test_a_file_carries_plans_points_rules_and_rubrics_and_no_dates_or_people(app, empty):
    old = Teacher(app, start="three-weeks")
    homework = old.at("Homework 2")
    homework.do("/scenarios/new", **SCENARIO | {"story": "Zoë's 牛"})
    for _ in range(2):
        homework.do("/questions/new", **CHOICE)
    homework.do("/plan", drop="questions/1")
    rules = {"late_rule": "daily", "late_percent": "15", "hint_percent": "5"}
    homework.do(
        "/homework", zone="UTC", due="2080-01-01T12:00", **rules, **{"points-questions/2": "2.5"}
    )
    rubric = "/writing/rubric?page=guide/conclusion"
    homework.fill_in(homework.look(rubric), "main form[action*=rubric]", **{"name-1": "Superb"})
    old.admit("Secret Name")
    data = saved(old)
    assert (b"Secret" in data, b"2080" in data) == (False, False)
    assert "7 assignments were added" in load(empty, data).words(".banner")
    page = empty.at("Homework 2").look("/homework")
    assert [page.value(it) for it in ("late_percent", "points-questions/1", "due")] == [
        "15",
        "2.5",
        "",
    ]
    assert empty.at("Homework 2").look(rubric).value("name-1") == "Superb"
    assert saved(empty) == data


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_has_saved_again_reads_the_same(teacher, empty, encoding):
    load(empty, saved(teacher).decode().replace("\n", "\r\n").encode(encoding))
    assert saved(empty) == saved(teacher)


def test_a_plan_file_of_version_1_becomes_a_lecture(teacher, empty):
    data = (ROOT / "tests/cases/plan-version-1.json").read_bytes()
    load(empty, data)
    teacher.load_plan(data)
    assert empty.at("Lecture").plan() == teacher.plan()


GOOD = {"title": "A", "kind": "homework", "pages": [{"page": "guide/1", "points": 2.5}]}


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"title": " "}, "title"),
        ({"title": ["A"]}, "must be a text"),
        ({"kind": "practice"}, "Its kind must be"),
        ({"kind": ["check"]}, "Its kind must be"),
        ({"kind": "check"}, "A check has one page"),
        ({"due": "2080"}, "“due” is not one of"),
        ({"rules": {"hint_percent": 101}}, "hint_percent"),
        ({"rules": {"opens": "2080-01-01"}}, "“opens” is not one of"),
        ({"pages": []}, "page"),
        ({"pages": [{"page": "checks/before"}]}, "no page called"),
        ({"pages": [{"page": "guide/1", "points": -1}]}, "points-guide/1"),
        ({"pages": [{"page": "guide/summary", "points": 5}]}, "points"),
        ({"pages": [{"page": "guide/conclusion", "rubric": [{"name": "Only"}]}]}, "fault"),
    ],
)
@pytest.mark.own_language  # the errors name a file's entries
def test_a_fault_is_named_and_nothing_is_added(empty, change, words):
    document = {
        "format": "base-rate-workshop-course",
        "version": 1,
        "assignments": [GOOD, GOOD | change],
    }
    error = load(empty, json.dumps(document).encode()).words("#schedule-error")
    assert error.startswith("Nothing was added. Assignment 2 of the file")
    assert (words in error, empty.schedule()) == (True, {}), error


@pytest.mark.own_language  # a ready page is copied in its author's language
def test_a_course_file_is_not_taken_for_a_plan(app, teacher):
    page = teacher.load_plan(saved(Teacher(app, start="three-weeks")))
    assert (page.status, "holds a whole course" in page.text) == (400, True)
