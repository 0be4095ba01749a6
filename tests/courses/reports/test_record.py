"""The record holds what the student meant, and nothing else."""

import time

import pytest

from app.learn.labs import LABS
from tests.walkthrough import GUIDE, answers

ONE, TWO, FOUR = (f"/class/guide/{step}" for step in (1, 2, 4))


@pytest.fixture
def student(teacher):
    return teacher.admit("Sam")


def test_half_typed_text_is_kept_and_judged_but_not_recorded(teacher, student):
    assert student.type(ONE, "t=3").verdict("t") == "unfinished"
    assert student.type(ONE, "t=3/4", "t=3/40", "t=3/8").verdict("t") == "wrong"
    assert (teacher.attempts(), teacher.statuses(1)[0]) == ([], "working")
    student.edit(ONE, "marker-1=N", "hint=1")
    assert teacher.attempts() == []
    student.edit(ONE, "t=3/8")
    assert teacher.attempts() == [("t", "3/8", "wrong")]


def test_a_whole_number_is_called_wrong_once_it_is_committed(student):
    student.type(ONE, "t=3")
    assert student.edit(ONE, "t=3").verdict("t") == "wrong"


def test_correct_text_needs_no_commit_but_a_correct_option_may_be_passed(teacher, student):
    student.type(ONE, "t=1/4", "class=unique", "class=incompatible")
    assert teacher.attempts() == [("t", "1/4", "correct")]


def test_an_option_that_finishes_the_page_needs_no_commit(teacher, student):
    student.type(ONE, *GUIDE["guide/1"])
    assert teacher.attempts()[-1] == ("forecast", "no", "correct")


def test_an_answer_that_had_to_wait_keeps_its_time(teacher, student, monkeypatch):
    teacher.set("paused=on")
    monkeypatch.setattr(time, "time", lambda: 1_900_000_000)
    student.edit(ONE, "t=3/8")
    monkeypatch.setattr(time, "time", lambda: 1_900_000_600)
    student.edit(ONE, "marker-1=N")
    teacher.set("paused=off")
    assert teacher.export("attempts")[0]["Time (UTC)"] == "2030-03-17 17:46:40"


@pytest.mark.parametrize("change", ["r=3/8", "step=r-8-down", "preset=weak", "undo", "reset"])
def test_changing_the_problem_records_nothing(teacher, student, change):
    student.edit(FOUR, *answers("not identified"))
    before = teacher.attempts()
    student.edit(FOUR, change)
    assert (len(before), teacher.attempts()) == (3, before)


def test_undo_does_not_commit_a_draft_that_it_brings_back(teacher, student):
    student.type(ONE, "t=3", "t=1/4")
    assert student.edit(ONE, "undo").value("t") == "3"
    assert teacher.attempts() == [("t", "1/4", "correct")]


def test_mistakes_on_another_problem_do_not_count_under_the_step(teacher, student):
    student.edit(ONE, "r=5/8", "t=5/8", "t=1/2", "t=1/4")
    assert [question for question, _, _ in teacher.attempts()] == ["t (another problem)"] * 3
    assert not teacher.look().select("#mistakes li")
    (row,) = teacher.export("students")
    assert (row["Step 1: status"], row["Step 1: wrong"]) == ("working", "0")


@pytest.mark.whole_page
def test_a_prediction_is_a_vote_and_never_wrong(teacher, student):
    student.edit(TWO, "prediction=fall")
    assert teacher.attempts() == [("prediction", "fall", "vote")]
    page = student.edit(TWO, "preset=reversed", "prediction=stay", "t=1/2")
    assert "which was “fall”" in page.words("#note-prediction")
    assert teacher.attempts() == [("prediction", "fall", "vote"), ("t", "1/2", "wrong")]
    (row,) = teacher.export("students")
    assert (row["Step 2: status"], row["Step 2: wrong"]) == ("working", "1")
    bars = teacher.look("?page=guide/2").bars(".tally")
    assert [bars[label] for label in ("rise", "stay the same", "fall")] == [[0], [0], [1]]
    assert "First votes: 1 student" in teacher.look("?page=guide/2").words(".tally")


def test_every_prediction_in_a_lab_is_declared_as_one():
    questions = [each for lab in LABS.values() for each in lab.questions(lab.snapshot())]
    assert [each.prediction for each in questions] == [
        each.prompt.startswith("Predict") for each in questions
    ]


def test_a_student_is_idle_only_on_the_page_where_they_are(teacher, student, monkeypatch):
    start = time.time()
    student.edit(ONE, "marker-1=N")
    monkeypatch.setattr(time, "time", lambda: start + 200)
    student.edit(TWO, "marker-1=N")
    assert teacher.statuses(1)[:2] == ["working", "working"]
    monkeypatch.setattr(time, "time", lambda: start + 400)
    assert teacher.statuses(1)[:2] == ["working", "stuck"]
