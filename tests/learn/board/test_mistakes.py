import re
from fractions import Fraction as F

import pytest

from app.core.mixture import Channel, Problem
from app.engine.mistake import Mistake
from app.learn.board import mistakes
from app.learn.board.audit import audit
from app.learn.guide.wrap_up import INTERVAL, INVARIANCE, sensitivity_question
from app.learn.lesson.rules import LESSON
from app.learn.story import Story
from tests.walkthrough import play

# With t = 3/8 and P(S|+) = 9/19, nearly every wrong rule gives a number of its own.
APART = "3/4 1/2 19/32"
CASES = [
    (APART, "t", "19/32", "R_FOR_T"),
    (APART, "t", "0.594", "R_FOR_T"),
    (APART, "t", "0.59", "R_FOR_T"),
    (APART, "t", "1/2", "SOURCE_FRACTION"),
    (APART, "t", "5/8", "OTHER_STATE"),
    (APART, "t", "3/32", "UNSCALED MARKERS_OF_CASES"),
    (APART, "t", "19/24", "NO_FALSE_POSITIVES"),
    ("1/4 1/4 1/4", "t", "1/2", "BLIND_HALF ONE_WITNESS"),
    ("1/4 1/4 1/4", "t", "1/8", "ONE_WITNESS"),
    ("3/4 1/4 1/8", "t", "0", "CLAMPED"),
    ("3/4 1/4 7/8", "t", "100%", "CLAMPED"),
    ("3/4 1/4 7/8", "t", "5/4", "RAW_INVERSE"),
    ("3/4 1/4 3/8", "t", "2", "MARKER_COUNT"),
    ("3/4 1/4 5/16", "t", "1", "MARKER_COUNT"),
    ("3/4 1/4 3/8", "t", "8", "CASE_COUNT"),
    ("19/20 1/20 59/1000", "t", "100", "CASE_COUNT"),
    ("3/4 1/4 3/8", "posterior", "6", "CASE_COUNT"),
    ("3/4 1/4 3/8", "t", "2/6", "ODDS"),
    ("19/20 1/20 59/1000", "posterior", "95/495", "ODDS"),
    ("3/4 1/4 5/8", "t", "6/32", "MARKERS_OF_CASES"),
    ("3/4 1/4 3/8", "kind", "not identified", "SAME_SHARE_TWICE"),
    (APART, "posterior", "3/5", "SOURCE_POSTERIOR"),
    (APART, "posterior", "3/4", "A_FOR_POSTERIOR"),
    (APART, "posterior", "9/32", "JOINT"),
    (APART, "posterior", "3/8", "T_FOR_POSTERIOR"),
    (APART, "posterior", "19/32", "R_FOR_POSTERIOR"),
    (APART, "posterior", "1/4", "DIFFERENCE"),
    (APART, "posterior", "1/2", "SPECIFICITY"),
    ("1/2 1/2 1/2", "posterior", "1/2", "ONE_WITNESS"),
    ("0 0 0", "posterior", "0", "ZERO_FOR_UNDEFINED"),
    ("1/2 1/2 1/2", "kind", "incompatible", "SWAPPED"),
    ("1/2 1/2 3/8", "t", "not identified", "SWAPPED"),
    ("1/2 1/2 1/2", "posterior", "undefined", "UNDEFINED_WITH_MASS"),
    ("1/2 1/2 1/2", "t", "undefined", "UNDEFINED_T"),
    ("3/4 1/4 0", "posterior", "undefined", "UNDEFINED_WITHOUT_TABLE"),
    ("3/4 0 0", "posterior", "incompatible", "INCOMPATIBLE_FOR_UNDEFINED"),
    ("1/4 3/4 3/8", "kind", "incompatible", "REVERSED_REFUSED"),
    ("3/4 1/4 13/32", "t", "no solution", "NO_WHOLE_MARKER"),
    ("3/4 1/4 3/8", "posterior", "3/4", "A_FOR_POSTERIOR SOURCE_POSTERIOR SPECIFICITY"),
]


def judge(givens, field, text):
    a, b, r = map(F, givens.split())
    return getattr(audit(Story(Problem(Channel(a, b), r)), None, **{field: text}), field)


@pytest.mark.parametrize(("givens", "field", "text", "names"), CASES)
def test_a_wrong_rule_is_named(givens, field, text, names):
    check = judge(givens, field, text)
    assert check.mistakes == tuple(getattr(mistakes, name) for name in names.split())
    assert all(mistake.looks_like in check.message for mistake in check.mistakes)


@pytest.mark.parametrize(
    ("givens", "text", "advised"),
    [
        ("3/4 1/4 3/8", "25", True),
        ("3/4 1/4 3/8", "2", False),
        ("3/4 1/4 7/8", "5/4", False),
        ("3/4 1/4 7/8", "1.25", False),
        ("3/4 1/4 3/8", "9/7", False),
        ("3/4 1/4 3/8", "130%", False),
    ],
)
def test_only_what_could_be_a_percent_is_told_to_add_the_sign(givens, text, advised):
    assert ("add %" in judge(givens, "t", text).message) == advised


@pytest.mark.parametrize(
    ("givens", "field", "advice"),
    [
        *(
            (givens, field, "and then all in state S.")
            for givens in ("3/4 1/4 7/8", "1/2 1/2 3/8", "3/4 1/4 0", "19/20 1/20 1/100")
            for field in ("t", "posterior")
        ),
        ("0 0 0", "posterior", "How many of those are there?"),
        ("3/4 0 0", "posterior", "How many of those are there?"),
    ],
)
def test_a_number_where_none_fits_is_not_told_how_to_count(givens, field, advice):
    assert judge(givens, field, "1/7").message.endswith(advice)
    for text in (f"{n}/32" for n in range(33)):
        message = judge(givens, field, text).message
        assert not re.search("Count the|Look only at|Compare that rise", message), message


def test_a_wrong_number_where_one_fits_is_told_how_to_count():
    assert "Count the flagged S cases" in judge("1 1/4 7/8", "posterior", "1/7").message


def test_every_mistake_has_a_case():
    known = {name for name, value in vars(mistakes).items() if isinstance(value, Mistake)}
    tested = {name for *_, names in CASES for name in names.split()}
    elsewhere = {
        "SENSITIVITY_AS_INTERVAL": INTERVAL.judge("yes"),
        "FIT_AS_PROOF": INVARIANCE.judge("yes"),
        "DELTA_R_FOR_DELTA_T": sensitivity_question("weak").judge("1/8"),
        "DELTA_R_MULTIPLIED": sensitivity_question("weak").judge("1/32"),
        "ONE_BRANCH": play(LESSON, "branches=9/16").checks["branches"],
    }
    assert known - tested == elsewhere.keys()
    for name, check in elsewhere.items():
        assert check.mistakes == (getattr(mistakes, name),)


def test_a_close_answer_that_is_a_wrong_rule_is_named_too():
    check = judge("1 1/100 0.33", "t", "0.33")
    assert (check.verdict, check.mistakes[0]) == ("close", mistakes.R_FOR_T)


def test_any_other_wrong_answer_gets_a_general_hint():
    check = judge(APART, "t", "1/7")
    assert check.mistakes == ()
    assert "Count the S cases out of all" in check.message


@pytest.mark.parametrize(
    ("text", "echo"),
    [
        ("2 of 8", "Your answer equals 1/4."),
        ("8/32", "Your answer equals 1/4."),
        ("1/4", "We read it as 1/4."),
        ("0,25", "We read it as 1/4."),
    ],
)
def test_a_fraction_in_lower_terms_is_not_called_a_reading(text, echo):
    assert judge("3/4 1/4 3/8", "t", text).message == echo
