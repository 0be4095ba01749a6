import pytest

from app.engine.edit import Refused
from app.learn.board.board import shown_audit
from app.learn.guide import UNSEEN, guide_page
from app.learn.guide.steps import STEPS
from tests.walkthrough import GUIDE, play


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.id)
def test_a_step_needs_each_of_its_edits(step):
    edits = GUIDE[step.id]
    assert play(step, *edits).complete
    for left_out in range(len(edits)):
        assert not play(step, *edits[:left_out], *edits[left_out + 1 :]).complete, edits[left_out]


def test_right_answers_to_another_problem_earn_no_credit():
    step = STEPS[0]
    work = play(step, "r=1/2", "class=unique", "t=1/2", "posterior=3/4", "forecast=no")
    assert shown_audit(work).passed
    assert not work.complete
    assert step.apply(work, "reset", "").state == step.opening


def test_only_a_witness_can_be_kept():
    with pytest.raises(Refused, match="Only a witness"):
        play(STEPS[2], "r=3/8", "keep")


def test_the_unseen_problem_judges_only_what_was_checked():
    def verdict(*edits):
        return play(guide_page(UNSEEN, "someone"), *edits).checks["class"].verdict

    assert verdict("class=unique") == "empty"
    assert verdict("class=unique", "check") == "correct"
    assert verdict("class=unique", "check", "class=incompatible") == "empty"
