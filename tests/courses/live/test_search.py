import pytest

from tests.support import HTMX
from tests.walkthrough import GUIDE


@pytest.fixture
def teacher(teacher):
    teacher.admit("Zoë Adams").edit("/class/guide/1", *GUIDE["guide/1"])
    teacher.admit("Émile Zola").edit("/class/guide/3", "t=1/2", "t=1/4", "t=1/8")
    teacher.admit("ada Byron")
    return teacher


def names(page):
    return [name.text.split()[0] for name in page.select("#roster tbody bdi")]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", ["Zoë", "Émile", "ada"]),
        ("search=ZO", ["Zoë", "Émile"]),
        ("search=zola,+emile+", ["Émile"]),
        ("search=3", ["ada"]),
        ("search=%25", []),
        ("order=name", ["ada", "Émile", "Zoë"]),
        ("order=behind", ["Émile", "ada", "Zoë"]),
        ("order=ahead&search=ada", ["Zoë", "ada"]),
        ("order=nonsense&stuck=on", ["Émile"]),
    ],
)
def test_the_roster_is_searched_sorted_and_filtered(teacher, query, expected):
    assert names(teacher.look(f"?{query}")) == expected


def test_a_stuck_students_name_leads_to_where_they_are_stuck(teacher):
    page = teacher.look("?stuck=on")
    assert page.select_one("#name-2")["href"].endswith("/students/2/guide/3")
    assert page.words("#roster h2").startswith("1 of 3 students")


def test_a_page_without_answers_explains_the_signs_and_leads_to_the_stuck_page(teacher):
    teacher.set("pace=guide/summary")
    page = teacher.look()
    assert "stuck" in page.words(".status-counts")
    assert page.select_one("#name-2")["href"].endswith("/students/2/guide/3")
    assert page.select_one("#name-1")["href"].endswith("/students/1/guide/summary")


def test_a_marker_sees_the_questions_that_the_student_saw_and_an_example(teacher):
    teacher.admit("Kim").edit("/class/guide/conclusion", "source=The rates")
    page = teacher.look("/writing?page=guide/conclusion")
    assert page.words("#student-4 dl").startswith("What was known before? The rates")
    assert "In the old factory" in page.words("#example")


def test_the_filter_outlasts_a_poll_a_control_and_a_change_of_page(teacher):
    stamp = teacher.look().value("stamp")
    assert names(teacher.open(f"{teacher.root}?stuck=on&stamp={stamp}", headers=HTMX)) == ["Émile"]
    page = teacher.post(teacher.root, {"set": "paused=on", "stuck": "on"}, HTMX)
    assert (
        names(teacher.open(page.select_one("#roster thead a")["href"])) == names(page) == ["Émile"]
    )
