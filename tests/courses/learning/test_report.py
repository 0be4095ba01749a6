import pytest

from tests.courses.learning.answering import practise, take_check
from tests.support import HTMX, Teacher


@pytest.fixture
def course(app):
    teacher = Teacher(app, start="three-weeks")
    for title in ("Check before", "Homework 1", "Homework 2", "Check after"):
        teacher.at(title).set("state=open")
    return teacher


@pytest.fixture
def students(course):
    """Ann learns two ideas, Bob keeps a mistake, Cy slips, and Di takes only one check."""
    before, after = course.at("Check before"), course.at("Check after")
    ann, bob, cy, di = found = [course.admit(name) for name in ("Ann", "Bob", "Cy", "Di")]
    take_check(ann, before, mistaken=["forecast", "moved"])
    take_check(bob, before, mistaken=["forecast", "rise"])
    take_check(cy, before, unsure=["proof"])
    take_check(di, before, mistaken=["forecast", "blind"])
    for student, mistaken in ((ann, [1]), (bob, [1, 2]), (cy, [])):
        practise(
            student, course.at("Homework 1").page("ideas/positive-result"), "forecast", mistaken
        )
    take_check(ann, after)
    take_check(bob, after, mistaken=["forecast"])
    take_check(cy, after, mistaken=["blind"], unsure=["proof"])
    take_check(di, after, count=7)
    return found


def test_only_those_who_took_both_checks_are_compared(course, students):
    course.do("/preview")
    for title in ("Check before", "Check after"):
        take_check(course, course.at(title))
    page = course.look("/learning")
    assert "the 3 students who took both" in page.words("#ideas h2")
    assert page.words("#limits").startswith("4 finished the check before, and 3 the check after.")
    assert "not a validated instrument" in page.words("#limits")
    assert {row["id"][5:]: row.words(".shares") for row in page.select("[id^=idea-]")} == {
        "positive-result": "33% → 67% 1 up, 0 down",
        "positive-share": "100% → 100% 0 up, 0 down",
        "old-forecast": "67% → 100% 1 up, 0 down",
        "blind-test": "100% → 67% 0 up, 1 down",
        "impossible-count": "100% → 100% 0 up, 0 down",
        "weak-test": "67% → 100% 1 up, 0 down",
        "fit": "67% → 67% 0 up, 0 down",
    }
    assert page.words("#idea-positive-result .remains").startswith("1 Gave the sensitivity")
    assert page.words("#idea-fit .remains") == "1 student did not know."
    assert page.words('#weeks [data-idea="positive-result"] td') == "25% of 4 33% of 3 75% of 4"


def test_a_mistake_in_two_assignments_is_listed_with_its_answers(course, students):
    rows = course.look("/learning").select("#help [data-mistake]")
    assert [row.words("bdi, .good") for row in rows] == [
        "Bob Check before Homework 1 Check after",
        "Ann Check before Homework 1 right since then",
    ]
    assert "2 students have repeated" in course.look("/schedule").words("#needs")
    evidence = course.look("/learning/2").select(".evidence li")
    assert [it.words("a") for it in evidence] == [
        "Check before",
        *["Homework 1"] * 2,
        "Check after",
    ]
    for each in evidence:
        sensitivity = next(word for word in each.words("div .fine").split() if word.endswith("%"))
        assert each.words(".mark b") == f"About {sensitivity}"
    assert "not made the same mistake" in course.look("/learning/3").text


def test_the_file_has_each_students_results(course, students):
    ann, bob, cy, di = course.export("learning")
    cells = ("positive-result: before", "positive-result: after", "fit: after")
    assert [[row[it] for it in cells] for row in (ann, cy, di)] == [
        ["wrong", "right", "right"],
        ["right", "right", "unknown"],
        ["wrong", "", ""],
    ]
    still = "Repeated mistake ids, not right since"
    assert (ann[still], bob[still]) == ("", ann["Repeated mistake ids"])


def test_one_button_suggests_practice_to_only_those_who_need_it(course, students):
    ann, bob, *_ = students
    page = course.look("/learning")
    assert page.words("#idea-positive-result button") == "Suggest practice to 1 student"
    first, second = (course.submit(page, "/suggest", idea="positive-result") for _ in range(2))
    assert "1 more student now has" in first.words(".banner")
    assert "Everyone who needs" in second.words(".banner")
    address = bob.open("/class/course").select_one("#suggested a")["href"]
    assert not ann.open("/class/course").select("#suggested")
    assert ann.open(address).path == "/class/course"
    practise(bob, bob.open(address).path, "forecast")
    page = course.look("/learning")
    assert page.words("#idea-positive-result .suggest") == "1 of 1 have practised"
    assert (len(course.schedule()), bob.open("/class/course").select("#suggested")) == (7, [])


def test_before_the_second_check_it_shows_where_the_class_stands(course):
    assert course.look("/learning").select("#no-comparison")
    take_check(course.admit("Ann"), course.at("Check before"), mistaken=["blind"])
    page = course.look("/learning")
    assert (page.words("#idea-blind-test .shares"), "→" in page.words("#ideas")) == ("0%", False)


def test_a_student_who_has_stopped_working_is_listed(course):
    ann, bob = course.admit("Ann"), course.admit("Bob")
    take_check(bob, course.at("Check before"), count=1)
    practise(ann, course.at("Homework 1").page("ideas/positive-result"), "forecast")
    take_check(ann, course.at("Check after"), count=1)
    assert course.look("/learning").words("[id^=absent-]").startswith("Bob Has done no work since")


def test_the_guide_and_the_checks_name_the_same_mistake(teacher):
    check = teacher.add("check", "Check before", "checks/before")
    check.set("state=open")
    student = teacher.admit("Sam")
    student.edit("/class/guide/1", "t=3/8")
    take_check(student, check, mistaken=["base-rate"])
    assert "positive share for the base rate" in teacher.look("/learning").words("#student-1")
    assert "3/8" in teacher.look("/learning/1").words(".evidence")


def test_a_merged_student_has_taken_both_checks(course):
    take_check(course.admit("Ann"), course.at("Check before"), mistaken=["proof"])
    take_check(course.admit("Ann's phone"), course.at("Check after"), mistaken=["proof"])
    course.merge()
    page = course.look("/learning")
    assert "the 1 student who took both" in page.words("#ideas h2")
    assert "Took a fit as proof" in course.look("/learning/1").text


def test_a_vote_on_a_checks_question_is_no_answer_to_the_check(course):
    check, student = course.at("Check before"), course.admit("Ann")
    check.set("vote=first checks/before proof")
    asked = student.open(check.page("vote")).value("asked")
    assert student.post(check.page("vote"), {"asked": asked, "answer": "yes"}, HTMX).select(
        "#counted"
    )
    check.set("vote=")
    take_check(student, check)
    assert course.export("learning")[0]["fit: before"] == "right"
