from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.engine.activity import Refused
from app.workshop import markers
from app.workshop.board import BoardActivity
from app.workshop.guide import UNSEEN, guide_page
from app.workshop.steps import STEPS
from tests.walkthrough import GUIDE, play

FREE = BoardActivity()


@given(st.fractions(0, 1), st.lists(st.sampled_from("SN"), min_size=8, max_size=8))
def test_markers_picture_any_candidate_with_at_most_one_split(candidate, before):
    places = markers.arrange(candidate, before)
    assert markers.candidate_of(tuple(places)) == candidate
    assert sum(place not in "SN" for place in places) <= 1


def test_typing_a_candidate_moves_as_few_markers_as_it_can():
    assert "".join(markers.arrange(F(3, 8), "NNSNNNNS")) == "SNSNNNNS"


def test_a_witness_between_markers_passes():
    state = play(FREE, "r=13/32", "candidate=5/16", "class=unique", "t=5/16", "posterior=15/26")
    assert FREE.board(state).outcome == "pass"


def test_answers_are_judged_against_the_problem_and_not_the_candidate():
    audit = FREE.board(play(FREE, "class=unique", "t=1/4", "posterior=1/2")).audit
    assert [check.verdict for check in audit] == ["wrong", "correct", "correct", "correct"]


@pytest.mark.parametrize("r", ["3/8", "1/2", "0"])
def test_the_witness_is_not_judged_before_a_class_is_chosen(r):
    assert FREE.board(play(FREE, f"r={r}")).audit.witness.verdict == "empty"


def test_nothing_is_judged_while_a_given_is_unreadable():
    board = FREE.board(play(FREE, "t=1/4", "a=3/"))
    assert {check.verdict for check in board.audit} == {"empty"}
    assert list(board.errors) == ["a"]


@pytest.mark.parametrize("edit", ["marker-1=up", "marker-9=S", "readable-a=2", "class=x", "hint=9"])
def test_an_edit_outside_the_rules_is_refused(edit):
    with pytest.raises(Refused):
        play(FREE, edit)


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.id)
def test_a_step_needs_each_of_its_edits(step):
    edits = GUIDE[step.id]
    assert step.review(play(step, *edits)).complete
    for left_out in range(len(edits)):
        state = play(step, *edits[:left_out], *edits[left_out + 1 :])
        assert not step.review(state).complete, edits[left_out]


def test_right_answers_to_another_problem_earn_no_credit():
    step = STEPS[0]
    state = play(step, "r=1/2", "class=unique", "t=1/2", "posterior=3/4", "forecast=no")
    assert step.board(state).outcome == "pass"
    assert not step.review(state).complete
    assert step.apply(state, "reset", "") == step.load({})


def test_only_a_witness_can_be_kept():
    with pytest.raises(Refused, match="Only a witness"):
        play(STEPS[2], "r=3/8", "keep")


def test_the_unseen_problem_judges_only_what_was_checked():
    unseen = guide_page(UNSEEN, "someone")
    assert unseen.board(play(unseen, "class=unique")).audit.kind.verdict == "empty"
    assert unseen.board(play(unseen, "class=unique", "check")).audit.kind.verdict == "correct"
    changed = play(unseen, "class=unique", "check", "class=incompatible")
    assert unseen.board(changed).audit.kind.verdict == "empty"
