from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.core.mixture import Keyword
from app.engine.question import TypedQuestion
from tests.support import cases


def judge(text, truth):
    truth = F(truth) if truth[0].isdigit() else Keyword(truth)
    return TypedQuestion("t", "", truth, "t").judge(text)


@pytest.mark.parametrize("case", cases("answers.json"), ids=lambda case: ascii(case["typed"][:20]))
def test_the_shared_cases(case):
    assert judge(case["typed"], case["truth"]).verdict == case["check"]


def test_a_rounded_answer_is_shown_the_exact_one_and_a_close_one_is_not():
    assert "1/3" in judge("0.333", "1/3").message
    assert "1/3" not in judge("0.33", "1/3").message


def test_a_hair_above_one_is_still_out_of_range():
    assert judge("1.00000000000001", "1").verdict == "wrong"


@given(st.fractions(F(1, 1000), F(99, 100)), st.integers(3, 17))
def test_three_or_more_rounded_digits_are_correct(truth, digits):
    assert judge(f"{float(truth):.{digits - 1}e}", str(truth)).verdict == "correct"


@given(st.text() | st.text("0123456789/.,()%-e½²\\{}frac …= "))
def test_any_text_gets_a_verdict_and_only_a_reading_is_an_attempt(text):
    check = judge(text, "1/4")
    assert check.is_attempt == (check.verdict in ("correct", "wrong"))
    assert check.message or check.verdict == "empty"
