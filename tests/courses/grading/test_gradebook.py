import csv
import io

import pytest

from app.courses.grading.queries import scores, summaries
from tests.authored import CHOICE
from tests.support import HTMX, Teacher, list_file, locked
from tests.walkthrough import GUIDE, solve_next_problem


@pytest.fixture
def weeks(teacher):
    """Two pieces of homework, of 82 and 22 points, and a lecture with none."""
    teacher.set_homework(title="Base rates")
    second = teacher.add("homework", "=Week 2", "20")
    second.set("state=open")
    teacher.add("lecture", "Lecture", "20")
    return teacher, second


def table(teacher):
    return [row.words("bdi, td") for row in teacher.look("/grades").select("#gradebook tbody tr")]


def test_it_has_a_column_for_each_assignment_with_points_and_a_total(weeks):
    first, second = weeks
    sam, kim = first.admit("Sam"), first.admit("<b>Kim</b>")
    for week in weeks:
        sam.edit(week.page("guide/1"), *GUIDE["guide/1"])
    kim.edit("/class/guide/conclusion", "source=Some words")
    second.do("/scores/2", **{"points-total": "2.25"})
    assert table(first) == ["11.13 5 6.13", "<b>Kim</b> 2.25 0? 2.25*", "Sam 20 10 10"]
    assert [[*row.values()][-3:] for row in first.export("grades")] == [
        ["10", "10", "20"],
        ["0", "2.25", "2.25"],
    ]
    assert list(first.export("grades")[0])[-2] == "'=Week 2"


def test_it_is_live(weeks):
    first, second = weeks
    sam, stamp = first.admit("Sam"), first.look("/grades").value("stamp")
    assert first.open(f"{first.root}/grades?stamp={stamp}", headers=HTMX).status == 204
    sam.edit(second.page("guide/1"), *GUIDE["guide/1"])
    assert (
        first.open(f"{first.root}/grades?stamp={stamp}", headers=HTMX).words("#student-1 td")
        == "10 0 10"
    )


def file(teacher, **query):
    reply = teacher.client.get(f"{teacher.root}/gradebook.csv", query_string=query)
    return [row[-3:] for row in csv.reader(io.StringIO(reply.data.decode("utf-8-sig")))]


def test_one_file_has_every_column_for_canvas_or_moodle(weeks):
    first, second = weeks
    first.use_list(list_file("canvas"))
    zoe = first.admit("Zoe", student_id="12345")
    for week in weeks:
        zoe.edit(week.page("guide/1"), *GUIDE["guide/1"])
    assert file(first) == [
        ["Section", "Base rates (4712)", "'=Week 2"],
        ["", "10", "22"],
        ["STAT 201-A", "1.22", "10"],
    ]
    first.do("/manage", language="en")
    only_total = file(first, chosen="yes", **{"with-total": "on"})
    assert [row[-1] for row in only_total] == ["Total of Statistics 201", "104", "20"]
    twice = first.look(f"/gradebook.csv?column-{second.id}=Base rates (4712)")
    assert (twice.status, "goes to this assignment too" in twice.text) == (400, True)
    first.use_list(list_file("moodle"))
    assert file(first)[1][1:] == ["12.2", "45.45"]


def test_a_kept_score_follows_everything_that_changes_a_score(app, db):
    teacher = Teacher(app, start="homework")
    sam, twin = teacher.admit("Sam"), teacher.admit("Sam's phone")
    marking, rubric = (f"/writing/{it}?page=guide/conclusion" for it in (1, "rubric"))
    teacher.do("/questions/new", **CHOICE)
    teacher.do("/plan", add="guide/1")
    teacher.set_homework(
        zone="UTC", skills="1", **{"points-questions/1": "3", "points-guide/1": "9"}
    )
    changes = [
        lambda: sam.edit("/class/guide/1", "hint=1", "marker-3=N", "marker-4=N"),
        lambda: teacher.set_homework(hint_percent="10"),
        lambda: (teacher.set("vote=first questions/1 answer"), sam.vote("A"), teacher.set("vote=")),
        lambda: sam.type("/class/guide/conclusion", "source=Some words"),
        lambda: teacher.submit(teacher.look(marking), marking, level="partly"),
        lambda: teacher.fill_in(
            teacher.look(rubric), "form[action*=rubric]", **{"percent-2": "40"}
        ),
        lambda: sam.edit("/class/guide/conclusion", "source=Other words"),
        lambda: [solve_next_problem(sam) for _ in range(6)],
        lambda: (twin.edit("/class/guide/1", *GUIDE["guide/1"]), teacher.merge()),
        lambda: teacher.set_homework(due="2020-01-01T12:00"),
        lambda: teacher.do("/scores/1", extension="2080-01-01T12:00"),
        lambda: teacher.do("/plan", drop="guide/1"),
        lambda: teacher.do("/scores/1", **{"points-total": "1"}),
    ]
    before = None
    for number, change in enumerate(changes):
        change()
        teacher.look("/grades")
        assignment, (member, *_) = teacher.stored(db)
        [kept] = summaries.of_assignments(db, [assignment])
        now = scores.of_student(db, assignment, member).summary
        assert kept.current[member.enrollment_id] == now != before, number
        before = now


@pytest.mark.slow
def test_it_opens_while_nothing_can_be_written(db, weeks):
    first, _ = weeks
    first.admit("Sam").edit("/class/guide/1", *GUIDE["guide/1"])
    first.set_homework(**{"points-guide/1": "20"})
    with locked(db):
        assert table(first)[1] == "Sam 20 20 0"


def test_what_students_have_not_been_given_is_not_in_the_total(weeks):
    first, second = weeks
    first.admit("Sam").edit(second.page("guide/1"), *GUIDE["guide/1"])
    first.add("homework", "Not given yet", "guide")
    second.do("/state", state="draft")  # its points still count
    assert first.look("/grades").words("thead .total") == "Total of 104"
    assert "10 of 104" in first.look("/students/1").words("#total")


def test_a_score_that_waits_for_a_mark_is_left_out_of_the_file(weeks):
    first, second = weeks
    first.use_list(list_file("canvas"))
    first.admit("Zoe", student_id="12345").edit("/class/guide/conclusion", "source=Some words")
    chosen = [first.id, "total", second.id]
    rows = [len(file(first, chosen="yes", **{f"with-{id}": "on"})[2:]) for id in chosen]
    assert (rows, file(first)[2:]) == ([0, 0, 1], [])
    marking = first.open(first.look("/grades").select_one("#unmarked a")["href"])
    assert "Some words" in marking.text
    path = "/writing/1?page=guide/conclusion"
    first.submit(first.look(path), path, level="good")
    assert len(file(first)[2:]) == 1


def test_both_students_who_claim_a_place_are_said_to_wait(weeks):
    first, _ = weeks
    first.use_list(list_file("canvas"))
    for name in ("Zoe", "Kim"):
        first.admit(name, student_id="12345")
    assert [row["Waiting for a place"] for row in first.export("grades")] == ["yes", "yes"]
    assert "leaves both out" in first.look("/students").words("#claim-2")
    assert "refuse the claim" in first.look("/grades").words("#disputed")


@pytest.mark.parametrize(
    ("title", "made_in", "heading"),
    [
        ("Homework 1", "es", "Tarea 1"),
        ("Homework 1", "en", "Homework 1"),
        ("Homework 1 (2)", "es", "Tarea 1 [2]"),
    ],
)
def test_a_new_column_is_in_the_courses_language_and_is_found_again(
    teacher, title, made_in, heading
):
    def last_heading(language, *columns):
        rows = [["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *columns]]
        rows += [["Points Possible", *[""] * 4, *["10" for _ in columns]]]
        rows += [["Lee, Zoe", "1", "12345", "zoe", "A", *["" for _ in columns]]]
        teacher.use_list("\n".join(",".join(f'"{it}"' for it in row) for row in rows).encode())
        teacher.do("/manage", language=language)
        return file(teacher)[0][-1]

    teacher.set_homework(title=title)
    assert last_heading(made_in) == heading
    assert last_heading("zh-Hans", f"{heading} (77)") == f"{heading} (77)"


def test_writing_that_waits_or_falls_short_does_not_look_untouched(weeks):
    first, _ = weeks
    sam, path = first.admit("Sam"), "/writing/1?page=guide/conclusion"

    def sign():
        page = sam.open("/class/score")
        return page.select_one("[data-page='guide/conclusion'] .mark")["data-verdict"]

    assert sign() == "empty"
    sam.edit("/class/guide/conclusion", "source=Some words")
    assert sign() == "waiting"
    first.submit(first.look(path), path, level="partly")
    assert sign() == "close"
