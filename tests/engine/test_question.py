from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.core.mixture import Keyword
from app.engine.question import NOT_A_TRY, TypedQuestion
from app.i18n import N_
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


def test_a_close_decimal_is_not_told_that_its_percent_has_too_few_digits():
    question = TypedQuestion("t", "", F(95, 590), in_percents=True)
    assert question.judge("16%").passed
    assert "Type it as a percent" in question.judge("0.16").message


@pytest.mark.parametrize(
    ("text", "verdict"),
    [("Migrating: 60%", "correct"), ("local: 60%", "unreadable"), ("r = 60%", "unreadable")],
)
def test_a_word_of_the_question_may_label_its_answer(text, verdict):
    question = TypedQuestion("t", N_("Given r , what share is migrating?"), F(3, 5), "t")
    assert question.judge(text).verdict == verdict


@pytest.mark.parametrize(("text", "advice"), [("0 out of 0", "undefined"), ("8 (1/4)", "only the")])
def test_what_a_page_writes_that_is_not_one_number_gets_advice_that_fits(text, advice):
    assert advice in judge(text, "1/4").message


def test_a_hair_above_one_is_still_out_of_range():
    assert judge("1.00000000000001", "1").verdict == "wrong"


@given(st.fractions(F(1, 1000), F(99, 100)), st.integers(3, 17))
def test_three_or_more_rounded_digits_are_correct(truth, digits):
    assert judge(f"{float(truth):.{digits - 1}e}", str(truth)).verdict == "correct"


@given(st.text() | st.text("0123456789/.,()%-e½²\\{}frac …= "))
def test_any_text_gets_a_verdict_and_only_a_reading_is_an_attempt(text):
    check = judge(text, "1/4")
    is_judged = check.verdict in ("correct", "wrong") and NOT_A_TRY not in check.message
    assert check.is_attempt == is_judged
    assert check.message or check.verdict == "empty"


@pytest.mark.parametrize(
    ("text", "truth", "verdict"),
    [
        ("2850", "37000/13", "correct"),  # 2846.15
        ("2846", "37000/13", "correct"),
        ("2.85e3", "37000/13", "correct"),
        ("2840", "37000/13", "close"),
        ("2800", "37000/13", "close"),
        ("3000", "37000/13", "wrong"),
        ("2850.0", "37000/13", "wrong"),
        ("2,850", "37000/13", "correct"),
        ("2,950", "37000/13", "wrong"),
        ("2,850", "0", "unreadable"),
        ("2,850", "100", "unreadable"),
        ("−8,910", "-8910", "correct"),
        ("8 910", "8910", "correct"),
        ("1,234.5", "2469/2", "correct"),
        ("€0.12", "3/25", "correct"),
        ("0,12 €", "3/25", "correct"),
        ("-£0.12", "-3/25", "correct"),
        ("0.12 euros per parcel", "3/25", "correct"),
        ("12 cents", "12", "unreadable"),
        ("1€2", "12", "unreadable"),
        ("2 times", "2", "correct"),
        ("۱/۵", "1/5", "unreadable"),
        ("2,846", "37/13", "correct"),
        ("285000", "3700000/13", "correct"),
        ("1000", "1002", "correct"),
        ("1.00", "9997/10000", "correct"),
        ("1.0", "9997/10000", "close"),
        ("1", "9997/10000", "wrong"),
    ],
)
def test_other_quantities_get_the_allowance_at_any_size(text, truth, verdict):
    assert TypedQuestion("k", "", F(truth), probability=False).judge(text).verdict == verdict


@pytest.mark.parametrize(
    ("text", "truth", "nearly"),
    [
        ("1.00", "9997/10000", True),
        ("100%", "9997/10000", True),
        ("0", "1/1000", True),
        ("1", "3/5", False),
        ("1.000", "99/100", False),
    ],
)
def test_a_probability_of_0_or_1_gets_no_allowance_but_is_told_when_it_is_near(text, truth, nearly):
    check = judge(text, truth)
    assert (check.verdict, "nearly, but not exactly" in check.message) == ("wrong", nearly)


@pytest.mark.parametrize(
    ("text", "truth"),
    [
        ("20", "1/5"),
        ("37", "1/5"),
        ("65.9", "29/44"),
        ("1", "1/100"),
        ("0.1", "1/1000"),
        ("100", "1"),
        ("20", "incompatible"),
        ("about 20", "1/5"),
    ],
)
def test_a_percent_without_its_sign_is_told_so_and_is_no_attempt(text, truth):
    check = judge(text, truth)
    assert (check.verdict, check.is_attempt, "%" in check.message) == ("wrong", False, True)


def test_a_right_percent_without_its_sign_gets_the_same_words_as_a_wrong_one():
    assert judge("20", "1/5").message == judge("30", "1/5").message


@pytest.mark.parametrize("text", ["101", "-20", "3/2", "120%", "0.3"])
def test_any_other_wrong_number_is_an_attempt(text):
    assert judge(text, "1/5").is_attempt


@pytest.mark.parametrize(
    ("truth", "verdict"), [("1/16", "correct"), ("1/2", "correct"), ("1/4", "wrong")]
)
def test_a_fraction_of_the_markers_may_be_a_count_or_a_share(truth, verdict):
    assert judge("1/2 of 8 markers", truth).verdict == verdict


@pytest.mark.parametrize("text", ["1 marker", "1/2 marker", "2 markers", "1 1/2 tickets", "1 sick"])
@pytest.mark.parametrize("truth", ["1", "1/2", "1/8"])
def test_a_count_alone_is_not_taken_for_a_share(text, truth):
    check = judge(text, truth)
    assert (check.verdict, "This is a count" in check.message) == ("unreadable", True)


@pytest.mark.parametrize(
    "text", ["8,910 of the 10,000 people", "8910 out of 10000", "89.1% of 10,000", "8.910 people"]
)
def test_a_count_that_could_be_read_as_a_smaller_number_is_asked_about(text):
    question = TypedQuestion("k", "How many?", F(8910), probability=False)
    assert (question.judge(text).verdict, question.judge("8.5").verdict) == ("unreadable", "wrong")


@pytest.mark.parametrize(
    ("prompt", "text", "verdict"),
    [
        ("How many minutes are in 2 hours?", "2 hours", "unreadable"),
        ("How many minutes are in 120 seconds?", "120 seconds", "unreadable"),
        ("How many minutes does it take?", "2 minutes", "correct"),
        ("What is 2 - sensitivity?", "2 - sensitivity", "unreadable"),
        ("What is 6 / 3?", "2 /", "unreadable"),
        ("Take two tests, twice.", "2 twice", "unreadable"),
        ("What does it cost?", "2¢", "unreadable"),
    ],
)
def test_no_word_or_sign_that_may_change_the_value_is_dropped(prompt, text, verdict):
    assert TypedQuestion("k", N_(prompt), F(2), probability=False).judge(text).verdict == verdict
