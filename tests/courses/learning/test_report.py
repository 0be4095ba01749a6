import pytest

from tests.courses.learning.answering import QUESTIONS, practise, take_check
from tests.support import Teacher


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
    for check in (before, after):
        check.set("state=ended")
    return found


def test_only_those_who_took_both_checks_are_compared(course, students):
    course.do("/preview")
    for title in ("Check before", "Check after"):
        course.at(title).set("state=open")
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
    assert page.words("#summary b") == "5.3 6.0"
    assert page.words("#idea-positive-result .remains").startswith("1 Gave the sensitivity")
    assert page.words("#idea-fit .remains") == "1 student did not know."
    assert page.words('#weeks [data-idea="positive-result"] td') == "25% of 4 33% of 3 75% of 4"


def test_a_mistake_in_two_assignments_is_listed_with_its_answers(course, students):
    rows = course.look("/learning").select("#help [data-mistake]")
    assert [row.words("bdi, .good") for row in rows] == [
        "Bob Check before Homework 1 Check after",
        "Ann Check before Homework 1 right since then",
    ]
    assert "1 student keeps making" in course.look("/schedule").words("#needs")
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
    assert "1 student has been given" in first.words(".banner")
    assert "Everyone who needs" in second.words(".banner")
    address = bob.open("/class/course").select_one("#suggested a")["href"]
    assert not ann.open("/class/course").select("#suggested")
    assert ann.open(address).path == "/class/course"
    practise(bob, bob.open(address).path, "forecast")
    page = course.look("/learning")
    assert page.words("#idea-positive-result .suggest") == "1 of 1 have practised"
    assert "keeps making" not in course.look("/schedule").words("#needs")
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
    assert course.look("/learning").words("[id^=absent-]").startswith("Bob no. 2 Last worked on")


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


def test_an_ideas_page_names_who_did_what_and_who_would_get_practice(course, students):
    for idea, groups in [("positive-result", "1 Gave the sensitivity"), ("fit", "1 Did not know")]:
        page = course.look(f"/learning/{idea}")
        assert page.words("#groups .group").startswith(groups)
        assert (
            page.words("#groups bdi")
            == page.words("#practice bdi")
            == ("Cy" if idea == "fit" else "Bob")
        )
        assert course.open(page.select_one("#example a")["href"]).status == 200


def test_no_practice_is_suggested_from_a_check_that_is_still_open(course):
    student, check = course.admit("Ann"), course.at("Check before")
    take_check(student, check, mistaken=["forecast"], count=1)
    page = course.do("/learning/suggest", idea="positive-result")
    assert (
        "is still open" in page.words(".still-open"),
        student.open("/class/course").select("#suggested"),
    ) == (True, [])
    check.set("state=draft")
    assert "is hidden, but it has not been closed" in course.look("/learning").words(".still-open")
    check.set("state=open", "state=ended")
    assert course.look("/learning").select("#idea-positive-result button")


def test_a_second_sitting_of_a_check_adds_its_students_to_the_comparison(course, students):
    course.do("/schedule/copy", assignment=course.at("Check after").id)
    again = course.at("Check after (2)")
    again.set("state=open")
    take_check(students[0], again, mistaken=["forecast"], count=1)
    take_check(students[3], again)
    page = course.look("/learning")
    assert page.words("#idea-positive-result .shares") == "25% → 75% 2 up, 0 down"


@pytest.mark.parametrize("own_answers", [0, 2])
def test_a_merge_gives_no_second_attempt_at_a_check(course, own_answers):
    check, (laptop, phone) = course.at("Check before"), map(course.admit, ("Ann", "Ann's phone"))
    take_check(phone, check, mistaken=["forecast", "moved"])
    take_check(laptop, check, count=own_answers)
    course.merge()
    assert laptop.open(check.page()).words("h1") == "You have answered every question"
    laptop.edit(check.page("checks/before"), "moved=unknown", "give-moved")
    assert len(check.attempts()) <= 8 + own_answers
    page = course.look("/learning")
    assert page.words("#summary b") == "5.0"
    assert page.words('#weeks [data-idea="positive-share"] td') == "100% of 1"
    check.set("state=ended")
    assert "from your other record" in laptop.open(check.page()).words("#result")


@pytest.mark.parametrize(
    ("mistaken", "named"),
    [(["blind"], 1), (["blind", "proof"], 2), (["blind", "proof", "moved"], 0)],
)
def test_an_idea_is_not_called_weakest_by_breaking_a_tie(course, mistaken, named):
    take_check(course.admit("Ann"), course.at("Check before"), mistaken)
    assert course.look("/learning").words("#summary").count("“") == named


def test_the_dashboard_says_what_a_mistake_is_in_the_reports_words(course, students):
    shown = course.at("Check before").look().words("#mistakes")
    assert "Gave the sensitivity for the predictive value" in shown


def test_the_mean_number_of_ideas_is_rounded_only_once(course):
    for name, unsure in (("Ann", ()), ("Ben", ()), ("Cy", QUESTIONS)):
        take_check(course.admit(name), course.at("Check before"), unsure=unsure)
    assert course.look("/learning").words("#summary b") == "4.7"


def test_nothing_is_said_of_who_needs_practice_before_anyone_has_answered(teacher):
    teacher.admit("Sam")
    text = teacher.look("/learning").text
    assert ("No answers yet" in text, "Nobody needs it" in text) == (True, False)
