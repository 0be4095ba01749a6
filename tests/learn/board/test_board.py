from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.engine.edit import Refused
from app.learn.board import markers
from app.learn.board.board import FREE_BOARD, shown_audit
from tests.walkthrough import play


@given(st.fractions(0, 1), st.lists(st.sampled_from("SN"), min_size=8, max_size=8))
def test_markers_picture_any_candidate_with_at_most_one_split(candidate, before):
    places = markers.arrange(candidate, before)
    assert markers.candidate_of(tuple(places)) == candidate
    assert sum(place not in "SN" for place in places) <= 1


def test_typing_a_candidate_moves_as_few_markers_as_it_can():
    assert "".join(markers.arrange(F(3, 8), "NNSNNNNS")) == "SNSNNNNS"


def test_a_witness_between_markers_passes():
    edits = ("r=13/32", "candidate=5/16", "class=unique", "t=5/16", "posterior=15/26")
    assert shown_audit(play(FREE_BOARD, *edits)).passed


def test_answers_are_judged_against_the_problem_and_not_the_candidate():
    audit = shown_audit(play(FREE_BOARD, "class=unique", "t=1/4", "posterior=1/2"))
    assert [check.verdict for check in audit] == ["wrong", "correct", "correct", "correct"]


@pytest.mark.parametrize("r", ["3/8", "1/2", "0"])
def test_the_witness_is_not_judged_before_a_class_is_chosen(r):
    assert shown_audit(play(FREE_BOARD, f"r={r}")).witness.verdict == "empty"


def test_nothing_is_judged_while_a_given_is_unreadable():
    work = play(FREE_BOARD, "t=1/4", "a=3/")
    assert {check.verdict for check in shown_audit(work)} == {"empty"}
    assert list(work.model.errors) == ["a"]


def test_an_unreadable_given_keeps_its_last_value_however_long_that_is():
    long = "0." + "123456789" * 6
    assert play(FREE_BOARD, f"a={long}", "a=3/").model.problem.channel.a == F(long)


@pytest.mark.parametrize("edit", ["marker-1=up", "marker-9=S", "class=x", "hint=9", "preset=x"])
def test_an_edit_outside_the_rules_is_refused(edit):
    with pytest.raises(Refused):
        play(FREE_BOARD, edit)
