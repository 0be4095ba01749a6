import pytest

from app.learn.board.fields import PANELS
from tests.support import HTMX
from tests.walkthrough import GUIDE, solve_next_problem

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
    assert not student.edit(ONE).select("#sheet")
    page = student.open(TWO)
    assert len(page.select(".page-links [href]")) == 1
    assert not page.select("[rel=next], [rel=prev]")
    teacher.set("pace=")
    assert student.open(ONE).path == ONE


CLOSINGS = {"paused=on": "paused=off", "pace=guide/2": "pace="}


@pytest.mark.parametrize(("close", "reopen"), CLOSINGS.items())
def test_work_on_a_closed_page_is_recorded_at_once(teacher, student, close, reopen):
    teacher.set(close)
    reply = student.edit(ONE, "t=3/8", *GUIDE["guide/1"])
    assert "Your work is saved." in reply.words("#receipt")
    watched = teacher.look("/students/1/guide/1")
    assert (watched.value("t"), watched.places) == ("1/4", "SSNNNNNN")
    assert teacher.attempts()[:2] == [("t", "3/8", "wrong"), ("class", "unique", "correct")]
    assert (len(teacher.attempts()), teacher.statuses(1)[0]) == (5, "done")
    teacher.set(reopen, reopen)
    assert (student.open(ONE).audit, len(teacher.attempts())) == ("pass", 5)


def test_sixty_who_finish_in_a_pause_have_their_scores_after_a_restart(teacher, make_app):
    teacher.set_homework()
    students = [teacher.admit(f"Student {number}") for number in range(60)]
    teacher.set("paused=on")
    for student in students:
        student.edit(ONE, *GUIDE["guide/1"])
    teacher.set("paused=off")
    teacher.restart(make_app())
    assert [row["Score"] for row in teacher.export("scores")] == ["10"] * 60


def test_a_pause_changes_nothing_that_the_same_edits_earn(teacher, student):
    """Where no whole markers fit, the right share builds the witness too."""
    teacher.add_problem(a="3/4", b="1/4", r="13/32")
    teacher.set_homework()
    edits = ("class=unique", "t=5/16", "posterior=15/26", "check")
    student.edit("/class/problems/1", *edits)
    teacher.set("paused=on")
    teacher.admit("Kim").edit("/class/problems/1", *edits)
    assert [row["Score"] for row in teacher.export("scores")] == ["10", "10"]


def test_no_page_shows_a_verdict_a_tick_or_a_score_for_work_done_in_a_pause(teacher, student):
    teacher.set_homework()
    teacher.set("paused=on")
    form = {"tab": "a", "stamp": "old"}
    form |= {
        f"edit.{number}.0.{edit.partition('=')[0]}": edit.partition("=")[2]
        for number, edit in enumerate(GUIDE["guide/1"], 1)
    }
    for page in (student.post(ONE, form, HTMX), student.open(ONE)):
        assert (page.audit, page.value("t")) == ("stale", "1/4")
        assert not page.select("[data-verdict=correct], #takeaway, .page-links .credited")
        assert not page.select_one("#sheet")["data-credited"]
        assert "after the pause" in page.words("#homework")
    assert not student.open("/class/guide/summary").select("[data-verdict=correct]")
    assert not student.open("/class/score").select("#score")
    teacher.set("paused=off")
    assert student.open(ONE).select(".page-links .credited")
    assert student.score() == "10 of 82"


def test_a_pause_leaves_the_verdicts_of_a_student_who_does_not_work_in_it(teacher, student):
    teacher.set("paused=on")
    student.edit(ONE, *GUIDE["guide/1"])
    teacher.set("paused=off", "paused=on")
    assert student.edit(ONE).audit == student.open(ONE).audit == "pass"


def test_practice_does_not_move_on_from_a_problem_that_was_solved_in_a_pause(teacher, student):
    teacher.do("/plan", add="practice")
    teacher.set("paused=on")
    path = solve_next_problem(student).path
    assert student.open("/class/practice").path == path
    teacher.set("paused=off")
    assert student.open("/class/practice").path != path


def test_a_hint_button_does_not_give_a_verdict_away_in_a_pause(teacher, student):
    teacher.do("/plan", add="labs/decisions")
    teacher.set("paused=on")
    page = student.edit("/class/labs/decisions", "threshold=1/3", "regret=4/25")
    assert not page.select('[value^="hint="]')
    teacher.set("paused=off")
    assert student.open("/class/labs/decisions").select('[value^="hint="]')


def test_one_who_worked_in_a_pause_can_wait_for_the_homework_to_open(teacher, student):
    teacher.set("paused=on")
    student.edit("/class/guide/1", "t=1/4")
    teacher.set_homework(zone="UTC", opens="2080-01-01T12:00")
    assert student.open("/class").select("#coming")


def test_writing_that_arrives_after_the_class_has_moved_on_counts(teacher, student):
    teacher.set("pace=guide/conclusion", "paused=on")
    student.edit("/class/guide/conclusion", "source=Known")
    teacher.set("pace=guide/summary", "paused=off")
    student.post("/class/guide/conclusion", {"revision": 1, "marginal": "Seen"})  # with no scripts
    (row,) = teacher.export("students")
    assert (row["Source characterization"], row["Deployment marginal"]) == ("Known", "Seen")
    assert row["Conclusion: tasks done"].count(";") == 1


@pytest.mark.parametrize("help", ["hint=1", "solution=open"])
def test_help_that_a_pause_hides_is_not_recorded_as_seen(teacher, student, help):
    teacher.set("paused=on")
    assert "The class is paused" in student.edit(ONE, help).words(".refusal")
    teacher.set("paused=off")
    assert teacher.statuses(1)[0] == "not started"


def test_a_poll_is_empty_until_the_pacing_changes(teacher, student):
    stamp = student.open(ONE).value("stamp")
    teacher.set("results=on", "joining=off")
    assert poll(student, "guide/1", stamp).status_code == 204
    teacher.set("paused=on")
    assert "The class is paused" in poll(student, "guide/1", stamp).text
    teacher.set("pace=guide/2")
    assert poll(student, "guide/1", stamp).headers["HX-Redirect"] == TWO


def test_a_sheet_comes_with_the_bar_only_if_that_is_out_of_date(teacher, student):
    form = {"tab": "a", "stamp": student.open(ONE).value("stamp")}
    assert not student.post(ONE, form, HTMX).select("#pacing")
    teacher.set("paused=on")
    reply = student.post(ONE, form, HTMX)
    assert "The class is paused" in reply.words("#pacing")
    assert poll(student, "guide/1", reply.value("stamp")).status_code == 204


@pytest.mark.parametrize("spoiler", ["solution", *(panel.name for panel in PANELS)])
@pytest.mark.whole_page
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
    assert teacher.edit(TWO, "t=3/8").audit == "stale"
    teacher.set("paused=off")
    assert teacher.edit(TWO, "t=3/8").verdict("t") == "wrong"
    assert "0 students" in teacher.look().words("#roster h2")
    assert not teacher.look("?page=guide/2").select(".tally, #mistakes li")


@pytest.mark.whole_page
@pytest.mark.own_language  # an error names the ids that a plan file may use
def test_a_plain_problem_is_added_before_the_summary(teacher, student):
    other = teacher.admit("Other")
    refused = teacher.do("/scenarios/new", sensitivity="3/4", specificity="1:3", rate="2")
    assert (refused.status, refused.value("sensitivity")) == (400, "3/4")
    assert "odds" in refused.words("#note-specificity")
    teacher.add_problem(a="75%", b="½", r="19/32")
    for _ in range(3):
        teacher.add_problem()
    assert (
        student.open("/class/guide/conclusion").select_one("[rel=next]")["href"]
        == "/class/problems/1"
    )
    page = student.edit("/class/problems/1", "t=3/8", "posterior=9/19", "check")
    assert page.verdict("t") == page.verdict("posterior") == "correct"

    def own(browser):
        return [browser.open(f"/class/problems/{n}").words(".lead") for n in (2, 3, 4)]

    assert own(student) == own(student) != own(other)


def test_a_withdrawn_problem_closes_and_keeps_its_work(teacher, student):
    teacher.add_problem(a="3/4", b="1/2", r="19/32")
    student.edit("/class/problems/1", "t=3/8", "check")
    teacher.set("pace=problems/1")
    assert "held to Problem 1" in teacher.do("/plan", drop="problems/1").words("#plan-error")
    teacher.set("pace=")
    teacher.do("/plan", drop="problems/1")
    assert poll(student, "problems/1", "").headers["HX-Redirect"] == "/class/problems/1"
    page = student.open("/class/problems/1")
    assert (page.path, "has withdrawn Problem 1" in page.words(".banner")) == ("/class/guide", True)
    late = student.edit("/class/problems/1", "posterior=9/19", "check")
    assert "has withdrawn this page" in late.words("#receipt")
    assert teacher.look("/projector").status == 200
    assert teacher.export("students")[0]["Problem 1: attempts"] == "2"
    teacher.do("/plan", add="problems/1")
    assert student.open("/class/problems/1").value("t") == "3/8"


@pytest.mark.whole_page
def test_a_tab_from_before_a_lab_was_assigned_does_not_get_round_the_class(teacher, student):
    student.edit("/labs/response", "price=3")
    teacher.do("/plan", add="labs/response")
    page = student.edit("/labs/response", "price_c=3/5", "solution=open")
    assert "own copy" in page.words(".refusal")
    assert not page.select("#sheet")
    assert "Your own is kept" in student.open("/labs/response").words(".banner")
    teacher.set("solutions=off")
    assert student.edit("/class/labs/response", "price_setup=solution=open").select(".refusal")
    student.sign_out()
    page = student.open("/labs/response")
    assert (page.value("price_c"), page.verdict("price")) == ("3/5", "correct")
