import pytest

from app.workshop.fields import PANELS
from tests.support import HTMX

ONE, TWO = "/class/guide/1", "/class/guide/2"


@pytest.fixture
def student(teacher):
    return teacher.admit("Sam")


def poll(student, page, stamp):
    query = {"page": page, "stamp": stamp}
    return student.client.get("/class/pacing", query_string=query, headers=HTMX)


def test_a_hold_closes_every_other_page(teacher, student):
    teacher.set("pace=guide/2")
    assert student.open(ONE).path == student.open("/guide/5").path == TWO
    assert student.edit(ONE, "t=1/4").status == student.edit(ONE).status == 423
    page = student.open(TWO)
    assert len(page.select(".page-links [href]")) == 1
    assert not page.select("[rel=next], [rel=prev]")
    teacher.set("pace=")
    assert student.open(ONE).value("t") == ""


def test_an_edit_refused_by_a_pause_is_taken_when_sent_again(teacher, student):
    form = {"tab": "a", "edit.1.0.t": "1/4"}
    teacher.set("paused=on")
    assert student.post(ONE, form, HTMX).status == 423
    assert "1/4" in student.post(ONE, {"revision": 0, "t": "1/4"}).words(".written")
    assert student.open(ONE).value("t") == ""
    teacher.set("paused=off")
    assert student.post(ONE, form, HTMX).verdict("t") == "correct"


def test_a_poll_is_empty_until_the_pacing_changes(teacher, student):
    stamp = student.open(ONE).value("stamp")
    teacher.set("results=on", "joining=off")
    assert poll(student, "guide/1", stamp).status_code == 204
    teacher.set("paused=on")
    assert "The class is paused" in poll(student, "guide/1", stamp).text
    teacher.set("pace=guide/2")
    assert poll(student, "guide/1", stamp).headers["HX-Redirect"] == TWO


@pytest.mark.parametrize("spoiler", ["solution", *(panel.name for panel in PANELS)])
def test_withholding_closes_what_is_open_and_refuses_to_open_it(teacher, student, spoiler):
    assert student.edit(ONE, f"{spoiler}=open").select(f"#{spoiler}")
    teacher.set("solutions=off")
    assert not student.open(ONE).select(f"#{spoiler}, #takeaway, #reveal, .explore")
    assert "Takeaway" not in student.open("/class/guide/summary").words(".summary")
    page = student.edit(TWO, f"{spoiler}=open")
    assert "withholding solutions" in page.words(".refusal")
    assert teacher.statuses(1)[1] == "not started"
    assert student.edit("/", f"{spoiler}=open").select(f"#{spoiler}")


def test_the_instructors_own_boards_are_not_counted(teacher):
    teacher.set("paused=on", "solutions=off", "pace=guide/2")
    board = teacher.edit(f"{teacher.root}/projector/guide/1", "t=3/8", "solution=open")
    assert board.select("#solution")
    assert teacher.do("/preview").path == TWO
    assert teacher.edit(TWO, "t=3/8").status == 423
    teacher.set("paused=off")
    assert teacher.edit(TWO, "t=3/8").verdict("t") == "wrong"
    assert "0 students" in teacher.look().words("#roster h2")
    assert not teacher.look().select(".tally, #mistakes li")


def test_added_problems_follow_step_five(teacher, student):
    other = teacher.admit("Other")
    refused = teacher.do("/problems", a="3/4", b="1:3", r="2")
    assert (refused.status, refused.value("a")) == (400, "3/4")
    assert "odds" in refused.words("#note-b")
    teacher.do("/problems", a="75%", b="½", r="19/32")
    for _ in range(3):
        teacher.do("/problems", generated="")
    assert student.open("/class/guide/5").select_one("[rel=next]")["href"] == "/class/problems/1"
    page = student.edit("/class/problems/1", "t=3/8", "posterior=9/19", "check")
    assert page.verdict("t") == page.verdict("posterior") == "correct"

    def own(browser):
        return [browser.open(f"/class/problems/{n}").words(".lead") for n in (2, 3, 4)]

    assert own(student) == own(student) != own(other)


def test_a_withdrawn_problem_closes_and_keeps_its_work(teacher, student):
    teacher.do("/problems", a="3/4", b="1/2", r="19/32")
    student.edit("/class/problems/1", "t=3/8", "check")
    teacher.set("pace=problems/1")
    assert "held to that page" in teacher.do("/withdraw", withdraw="problems/1").words(".note")
    teacher.set("pace=")
    teacher.do("/withdraw", withdraw="problems/1")
    assert student.open("/class/problems/1").path == "/class/guide"
    assert teacher.look("/projector").status == 200
    assert teacher.export("students")[0]["Problem 1: attempts"] == "1"
    teacher.do("/withdraw", restore="problems/1")
    assert student.open("/class/problems/1").value("t") == "3/8"


def test_a_tab_from_before_a_lab_was_assigned_does_not_get_round_the_class(teacher, student):
    student.edit("/labs/response", "yeses=19/50")
    teacher.do("/labs", lab="labs/response")
    assert student.edit("/labs/response", "solution=open").status == 423
    assert "Your own is kept" in student.open("/labs/response").words(".banner")
    teacher.set("solutions=off")
    assert student.edit("/class/labs/response", "setup=solution=open").select(".refusal")
    teacher.set("paused=on")
    assert "The class is paused" in student.open("/labs/response?c=1").words(".banner")
