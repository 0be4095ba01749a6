"""Rule 9: a tick comes from a committed edit to the goal's own controls, that meets the goal."""

import pytest

from app.learn.labs import LABS
from tests.learn.labs.screen import LabStudent


def test_a_link_earns_nothing_and_nor_does_the_fit_that_it_starts(lab):
    student = lab("learners", link="task=2&learner=logit&shape=bent&ratio=9")
    assert (student.screen.beat, student.open().tasks_done) == ("fit-logit", [])
    assert "already like this" in student.screen.said
    assert not student.enter("seed=2").is_done  # an unrelated field
    assert not student.enter("ratio=5").is_done  # its own, but the goal was met before
    assert student.press("#remedy").typed.items() >= {"ratio": "1", "seed": "2"}.items()
    assert student.do("ratio -> 3 times").tasks_done == [2]


def test_another_field_that_meets_the_goal_earns_nothing(lab):
    student = lab("samples", "weakened")
    assert not student.enter("b=0.7").is_done
    assert not lab("samples", "own-counts").enter("rates=known").tasks_done


def test_a_number_counts_only_once_it_is_committed(lab):
    student = lab("case-control", "matched")
    assert not student.enter("ratio=1", kind="typing").is_done
    assert not student.enter("ratio=10").is_done
    assert not student.edit("undo").is_done
    student.enter("ratio=4")
    student.enter("ratio=1", "ratio=1.0", kind="typing")
    assert "Press Enter" in student.open().said
    assert student.press("#remedy").is_green


def test_a_link_is_not_taken_for_the_number_that_was_being_typed(lab):
    student = lab("case-control", "matched")
    student.enter("ratio=1", kind="typing")
    student.open("beat=matched&ratio=1")
    assert not student.enter("ratio=1").is_done


def test_an_answer_counts_only_once_it_is_committed(teacher):
    teacher.do("/plan", add="labs/response")
    student = LabStudent(teacher.admit("Sam"), "labs/response", "/class")
    student.edit("traded_c=2/3")
    assert student.browser.type(student.path, "price=3").verdict("price") == "unfinished"
    student.edit("price=30")
    assert student.edit("undo").tasks_done == []
    assert teacher.attempts() == [("price", "30", "wrong")]
    assert student.edit("price=3").tasks_done == [3]


@pytest.mark.parametrize(
    ("name", "beat", "action", "why"),
    [
        ("shift", "reached", "reach -> 4 times", "Move the slider to 3 times"),
        ("shift", "made-outcome", "seek -> 0.25 times", "fewer people with glasses"),
        ("shift", "made-none", "q14 -> 20 yes", "the same percent"),
        ("states", "outside", "mu1 -> 0% apples, 100% bananas, 0% cherries", "Now 0% of the"),
        (
            "states",
            "cornered",
            "mu1 -> 0% apples, 100% bananas, 0% cherries",
            "Aim for these reports: 100% apples",
        ),
        (
            "states",
            "many",
            "m13 -> 30% apples, 70% bananas, 0% cherries",
            "Aim for these reports: 50% apples",
        ),
    ],
)
def test_a_goal_takes_only_what_it_asked_for(lab, name, beat, action, why):
    screen = lab(name, beat).do(action)
    assert not screen.is_done
    assert why in screen.said


@pytest.mark.parametrize("id", LABS)
def test_going_through_a_lab_meets_no_goal_and_closes_no_prediction(lab, id):
    student = lab(id.removeprefix("labs/"))
    for beat in LABS[id].beats:
        screen = student.go(beat.id)
        assert screen.is_done == beat.is_only_read
        assert beat.is_only_read or not screen.page.select("#reminder")
    assert student.screen.page.select_one("#undo")["aria-disabled"] == "true"


def test_a_tick_stays_and_has_no_failure_text_under_it(lab):
    screen = lab("response", "traded").enter("c=2/3", "c=9/10")
    assert (screen.is_done, screen.is_green) == (True, False)
    assert screen.page.words("#audit p") == (
        "You have already done this. The numbers have changed since then."
    )


def test_a_new_problem_opens_with_an_empty_answer_and_keeps_the_tick(lab):
    student = lab("response", "t")
    student.edit("t_c=9/10", "t=3/20")
    assert student.enter("c=0.90").page.value("t") == "3/20"
    assert student.enter("c=9/").tasks_done == [2]
    screen = student.enter("c=3/4")
    assert (screen.page.value("t"), screen.tasks_done) == ("", [2])
    assert student.edit("t=13/40").tasks_done == []


def test_an_edit_goes_to_the_beat_that_its_tab_showed(app, lab):
    student = lab("response", "biased")
    edit = student.screen.edit_for("c -> 1 in 2")
    student.go("tossed")  # as if in another tab
    assert (student.edit(edit).beat, student.go("tossed").is_done) == ("biased", False)


def test_a_paused_class_sees_no_tick(teacher):
    teacher.do("/plan", add="labs/response")
    student = LabStudent(teacher.admit("Sam"), "labs/response", "/class")
    teacher.set("paused=on")
    screen = student.edit("asked_flip")
    assert (screen.is_done, screen.tasks_done, screen.page.words("#audit")) == (False, [], "")
    teacher.set("paused=off")
    assert student.open().tasks_done == [1]


def test_one_undo_takes_back_a_typed_number_and_its_tick(lab):
    student = lab("shift", "reached")
    student.enter("reach=3", kind="typing")
    assert student.enter("reach=3").is_done
    assert (student.edit("undo").typed["reach"], student.screen.is_done) == ("1", False)


def test_the_menu_says_whether_the_tick_needs_the_open_screen(lab):
    student = lab("learners", "fit-soft")
    assert "needs this screen" in student.screen.page.words("#needed")
    assert "does not need" in student.go("fit-kernel").page.words("#needed")
