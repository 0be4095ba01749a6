import time
from datetime import UTC, datetime

import pytest

from app.db.schema import events
from app.engine.idea import Idea
from app.learn.ideas.pages import idea_practice
from app.learn.labs import LABS
from tests import walkthrough
from tests.authored import CHOICE, RANGES, SCENARIO
from tests.support import HTMX, Browser
from tests.walkthrough import GUIDE, solve_next_problem

STEP, WRAP_UP = "/class/guide/1", "/class/guide/wrap-up"
PAST, FUTURE = "2020-01-01T12:00", "2090-01-01T12:00"


@pytest.fixture
def sam(teacher):
    teacher.set_homework()
    return teacher.admit("Sam")


def test_a_class_has_no_scores_until_it_is_homework(teacher):
    sam = teacher.admit("Sam")
    sam.edit(STEP, *GUIDE["guide/1"])
    assert not sam.open(STEP).select("#homework")
    assert "no score" in sam.open("/class/score").words(".banner")
    assert "Score" not in teacher.export("students")[0]
    teacher.set_homework()
    assert sam.score() == "10 of 82"
    assert (teacher.export("students")[0]["Score"], teacher.export("scores")[0]["Step 1"]) == (
        "10",
        "10",
    )
    teacher.set_homework(is_on="no")
    assert not sam.open(STEP).select("#homework")


def test_the_student_sees_their_score_what_is_left_and_when_it_is_due(teacher, sam):
    teacher.set_homework(zone="london", due="2090-07-01T23:59")
    stamp = sam.open(STEP).value("stamp")
    sam.edit(STEP, "marker-3=N", "marker-4=N")
    bar = sam.open(f"/class/pacing?page=guide/1&stamp={stamp}", headers=HTMX)
    assert (
        bar.words("#homework") == "Your score: 3.33 of 82 points Due Sat 1 Jul, 23:59 (London time)"
    )
    page = sam.open("/class/score")
    assert "Saturday 1 July 2090 at 23:59 (London time)" in page.words("#due")
    assert "Still to do: Give the three answers" in page.words('[data-page="guide/1"]')
    assert "not a secure exam" in page.text
    assert (
        sam.open(f"/class/pacing?page=guide/1&stamp={bar.value('stamp')}", headers=HTMX).status
        == 204
    )


def test_undo_and_reset_take_no_points_away(sam):
    sam.edit(STEP, *GUIDE["guide/1"], "undo", "reset")
    assert sam.score() == "10 of 82"


def test_the_question_that_replaces_a_missed_prediction_earns_its_points(sam):
    sam.edit("/class/guide/2", *GUIDE["guide/2"][1:])
    assert sam.score() == "7.5 of 82"
    assert sam.edit("/class/guide/2", "prediction=rise").audit == "pass"
    assert sam.score() == "10 of 82"


def test_no_page_gives_points_for_only_looking_at_it(teacher):
    teacher.do("/scenarios/new", **SCENARIO)
    for id in (*LABS, "lesson/edges"):
        teacher.do("/plan", add=id)
    teacher.set_homework()
    sam = teacher.admit("Sam")
    for id in teacher.plan():
        sam.edit(f"/class/{id}", "hint=1", "solution=open")
    assert sam.score() == "0 of 254"


def test_work_after_the_due_time_is_late_by_the_servers_clock(teacher, sam, db):
    sam.edit(STEP, *GUIDE["guide/1"])
    with db.write() as connection:
        connection.execute(
            events.update().values(at=datetime(2019, 12, 31, tzinfo=UTC).timestamp())
        )
    teacher.set_homework(zone="UTC", due=PAST, late_rule="once", late_percent="30%")
    assert "earns 70%" in sam.open("/class/score").words("#due")
    sam.edit(WRAP_UP, *GUIDE["guide/wrap-up"])
    sam.edit(STEP, "reset", *GUIDE["guide/1"])  # doing it again must not make it late
    assert sam.score() == "17 of 82"
    assert "late" in teacher.look("/scores").words("#student-1")


def test_a_due_time_across_a_change_of_daylight_saving(teacher, sam, db):
    """It is set in winter for 23:59 on the first day of summer time, which is 22:59 UTC."""
    teacher.set_homework(zone="Europe/London", opens="2020-03-01T09:00", due="2020-03-29T23:59")
    sam.edit(STEP, *GUIDE["guide/1"])
    for at, expected in (("22:59:59", "10 of 82"), ("23:00:00", "0 of 82")):
        with db.write() as connection:
            moment = datetime.fromisoformat(f"2020-03-29 {at}+00:00").timestamp()
            connection.execute(events.update().values(at=moment))
        assert sam.score() == expected
    assert teacher.look("/homework").value("due") == "2020-03-29T23:59"


def test_work_in_a_pause_is_on_time_although_the_pause_ends_late(teacher, sam, monkeypatch):
    teacher.set_homework(zone="UTC", due=FUTURE)
    teacher.set("paused=on")
    sam.edit(STEP, *GUIDE["guide/1"])
    assert teacher.export("scores")[0]["Score"] == "10"
    monkeypatch.setattr(time, "time", lambda: datetime(2090, 6, 1, tzinfo=UTC).timestamp())
    teacher.set("paused=off")
    assert sam.score() == "10 of 82"


def test_an_extension_is_for_one_student_and_counts_for_work_already_done(teacher, sam):
    teacher.set_homework(zone="UTC", due=PAST)
    kim = teacher.admit("Kim")
    for student in (sam, kim):
        student.edit(STEP, *GUIDE["guide/1"])
    refused = teacher.do("/scores/1", extension="2019-01-01T12:00")
    assert (refused.status, refused.value("extension")) == (400, "2019-01-01T12:00")
    teacher.do("/scores/1", extension=FUTURE)
    assert (sam.score(), kim.score()) == ("10 of 82", "0 of 82")
    assert "your extension" in sam.open("/class/score").words("#due")
    teacher.do("/scores/1", extension=FUTURE, no_extension="")
    assert sam.score() == "0 of 82"


def test_an_extension_is_not_shown_once_the_class_is_due_later(teacher, sam):
    teacher.set_homework(zone="UTC", due=PAST)
    teacher.do("/scores/1", extension="2080-01-01T12:00")
    assert "due Mon 1 Jan" in teacher.look("/scores").words("#student-1")
    teacher.set_homework(zone="UTC", due=FUTURE)
    assert "due" not in teacher.look("/scores").words("#student-1")


def test_a_new_page_says_that_it_has_no_points_yet(teacher, sam):
    assert "no points yet" in teacher.do("/questions/new", **CHOICE).text


def test_before_it_opens_students_see_only_when_it_does(teacher, sam):
    sam.open(STEP)
    teacher.set_homework(zone="UTC", opens=FUTURE)
    for path in ("/class", STEP, "/class/score"):
        assert "Sun 1 Jan" in sam.open(path).words("#coming")
    poll = sam.client.get("/class/pacing?page=guide/1", headers=HTMX)
    assert poll.headers["HX-Redirect"] == "/class/course"
    late_edits = sam.edit(STEP, "t=1/7", "solution=open")
    assert (len(late_edits.select(".refusal")), late_edits.select("#sheet")) == (1, [])
    assert teacher.do("/preview").path == "/class/guide"
    teacher.set("pace=guide/1")
    assert sam.open("/class").value("t") == "1/7"


@pytest.mark.whole_page
def test_the_cost_of_help_is_on_its_button_and_in_the_score(teacher, sam):
    teacher.set_homework(hint_percent="10", solution_percent="50")
    page = sam.open(WRAP_UP)
    assert (
        page.words("#hint, #reveal")
        == "Hint (costs up to 1 point) Show the solution (costs up to 5 points)"
    )
    # One request has all of these, so only their order tells them apart.
    edits = ("separated=1/4", "hint=1", "weak=1/2", "solution=open", "interval=no", "invariance=no")
    sam.edit(WRAP_UP, *edits)
    assert sam.score() == "7 of 82"  # 2.5 + 2.25 + 2 × 1.125
    assert "cost 3 points" in sam.open("/class/score").words('[data-page="guide/wrap-up"]')


@pytest.mark.whole_page
def test_help_that_is_paid_for_opens_again_at_no_cost(teacher, sam):
    teacher.set_homework(hint_percent="10", solution_percent="50")
    page = sam.edit(WRAP_UP, "hint=1", "hint=", "solution=open", "solution=")
    assert page.words("#hint, #reveal") == "Hint Show the solution"
    assert "costs up to" in sam.edit(WRAP_UP, "separated=1/4", "beat=weak").words("#hint")


@pytest.mark.parametrize("id", LABS)
def test_in_a_lab_help_costs_only_on_its_own_task(teacher, id):
    teacher.do("/plan", add=id)
    teacher.set_homework(hint_percent="20", solution_percent="50")
    sam = teacher.admit("Sam")
    guess = next(each for each in LABS[id].beats if each.prediction)  # it has no help
    assert sam.edit(f"/class/{id}", f"beat={guess.id}", "hint=1", "solution=open").select(
        ".refusal"
    )
    beat = next(each for each in LABS[id].beats if not each.optional)
    page = sam.edit(f"/class/{id}", f"beat={beat.id}", f"hint={len(beat.hints)}")
    assert "up to 2.5 points" in page.words("#reveal")
    sam.edit(f"/class/{id}", "solution=open", *walkthrough.LABS[id])
    first_task = 5 * (1 - 0.2 * len(beat.hints)) * 0.5
    assert sam.score() == f"{first_task + 15:g} of 102"


def test_a_scenario_is_scored_on_the_students_own_numbers(teacher, db):
    teacher.do("/scenarios/new", **SCENARIO | RANGES)
    teacher.set_homework()
    students = [teacher.admit(f"Student {number}") for number in range(8)]
    assignment, members = teacher.stored(db)
    keys = [assignment.activity("scenarios/1", each.id).story.answers for each in members]
    other = next(number for number, key in enumerate(keys) if key.t != keys[0].t)
    edits = [f"candidate={keys[0].t}", *walkthrough.answers("unique", keys[0].t, keys[0].posterior)]
    for student in (students[0], students[other]):
        student.edit("/class/scenarios/1", *edits, "check")
    assert students[0].score() == "10 of 92"
    assert float(students[other].score().split()[0]) < 5


def test_practice_earns_its_points_by_mastery_and_not_by_problems_solved(teacher):
    teacher.do("/plan", add="practice")
    teacher.set_homework()
    sam = teacher.admit("Sam")
    for _ in range(3):
        page = solve_next_problem(sam, "solution=open")
    assert "master 2 skills" in page.words("#class-goal")
    assert (sam.score(), sam.open("/practice").path[:15]) == ("0 of 92", "/class/practice")
    assert not sam.open(STEP).select('[data-page="practice"].credited')
    for _ in range(2):
        solve_next_problem(sam)
    assert sam.score() == "10 of 92"
    sam.edit(sam.open("/class/practice?skill=base-rate").path, "solution=open")
    assert sam.score() == "10 of 92"


def test_a_vote_earns_a_questions_points_and_a_wrong_answer_on_its_page_does_not(teacher):
    teacher.do("/questions/new", **CHOICE)
    teacher.set_homework()
    sam, kim = teacher.admit("Sam"), teacher.admit("Kim")
    kim.edit("/class/questions/1", "answer=A")
    teacher.set("vote=first questions/1 answer")  # which counts Kim's answer as a first vote
    sam.vote("A")
    teacher.set("vote=")
    assert (sam.score(), kim.score()) == ("2 of 84", "0 of 84")


def test_a_student_who_answered_on_the_page_is_asked_to_vote_for_the_points(teacher):
    teacher.do("/questions/new", **CHOICE)
    teacher.set_homework()
    kim = teacher.admit("Kim")
    kim.edit("/class/questions/1", "answer=A")
    teacher.set("vote=first questions/1 answer")
    ballot = kim.open("/class/vote")
    assert "Vote here too" in ballot.words("#own-votes")
    assert not ballot.select("#counted, [aria-pressed=true]")
    assert kim.vote(ballot.select_one("#keep-vote")["value"]).select("#counted")
    teacher.set("vote=")
    assert kim.score() == "2 of 84"


def test_an_override_is_shown_to_the_student_with_its_note(teacher, sam):
    sam.edit(STEP, *GUIDE["guide/1"])
    refused = teacher.do("/scores/1", **{"points-guide/2": "11", "note": "Kept"})
    assert ("from 0 to 10" in refused.text, refused.value("note"), sam.score()) == (
        True,
        "Kept",
        "10 of 82",
    )
    teacher.do("/scores/1", **{"points-guide/2": "7,5", "note": "<b>On paper</b>"})
    assert (sam.score(), sam.open("/class/score").words("#note bdi")) == (
        "17.5 of 82",
        "<b>On paper</b>",
    )
    teacher.do("/scores/1", **{"points-total": "40"})
    assert sam.score() == "40 of 82"
    assert not teacher.look("/scores").select("#over-maximum")
    teacher.set_homework(**{"points-guide/2": "5"})
    assert teacher.look("/scores").select("#over-maximum")
    teacher.set_homework(**{"points-guide/2": "10"})
    teacher.do("/scores/1", **{"points-total": "", "points-guide/2": ""})
    assert sam.score() == "10 of 82"


@pytest.mark.parametrize(
    ("change", "at_fault"),
    [
        ({"due": FUTURE, "zone": ""}, "zone"),
        ({"zone": "Europe/London", "due": "2027-03-28T01:30"}, "due"),
        ({"zone": "UTC", "opens": FUTURE, "due": PAST}, "due"),
        ({"late_rule": "daily", "late_percent": ""}, "late_percent"),
        ({"points-guide/1": "lots"}, "points-guide/1"),
    ],
)
def test_a_faulty_setting_saves_nothing_and_keeps_what_was_typed(teacher, sam, change, at_fault):
    page = teacher.do("/homework", **change, **{"points-guide/2": "55"})
    assert [each["name"] for each in page.select("[aria-invalid]")] == [at_fault]
    assert (page.status, page.value("points-guide/2"), sam.score()) == (400, "55", "0 of 82")


def test_a_new_page_changes_nobodys_score_until_it_has_points(teacher, sam):
    sam.edit(STEP, *GUIDE["guide/1"])
    teacher.do("/plan", add="labs/shift")
    teacher.set_homework()
    assert sam.score() == "10 of 82"
    teacher.do("/plan", drop="guide/1")
    teacher.set_homework()
    assert sam.score() == "0 of 72"
    teacher.do("/plan", add="guide/1")
    assert sam.score() == "10 of 82"


def test_a_copy_has_the_points_and_rules_but_no_times(app, teacher):
    for _ in range(2):
        teacher.do("/questions/new", **CHOICE)
    teacher.do("/plan", drop="questions/1")
    teacher.set_homework(zone="UTC", due=FUTURE, hint_percent="5", **{"points-questions/2": "7"})
    copy = teacher.do("/schedule/copy", assignment=teacher.id).path.removesuffix("/homework")
    page = teacher.open(f"{copy}/homework")
    assert [page.value(name) for name in ("points-questions/1", "hint_percent", "due")] == [
        "7",
        "5",
        "",
    ]
    assert Browser(app).open(f"{copy}/homework").status == 403


def test_a_pause_takes_no_choice_that_could_cost_points(teacher, sam):
    page = f"ideas/{next(iter(Idea))}"
    teacher.do("/plan", add=page)
    teacher.set_homework(**{f"points-{page}": "3"})
    questions = idea_practice(next(iter(Idea)), "").names
    options = [it["value"] for it in sam.open(f"/class/{page}").select(f"[name={questions[0]}]")]
    teacher.set("paused=on")
    assert "when the pause is over" in sam.open(f"/class/{page}").words("#pacing")
    for option in options:
        assert "choose again" in sam.edit(f"/class/{page}", f"{questions[0]}={option}").text
    teacher.set("paused=off")
    assert (teacher.attempts(), teacher.export("scores")[0]["Score"]) == ([], "0")
    sam.edit(f"/class/{page}", f"{questions[0]}={options[0]}")
    assert len(teacher.attempts()) == 1
