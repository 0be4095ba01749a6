from fractions import Fraction as F

import pytest

from app.core.diagnosis import Diagnosis
from app.core.mixture import Channel
from app.learn.diagnosis.case import Case, Topic
from app.learn.diagnosis.pages import practice_page, random_case
from app.learn.diagnosis.questions import parts_of
from app.learn.scenarios import DIAGNOSTIC

VALUES, RATIOS, SECOND = Topic


def judge(topic, id, text, a=90, b=20, t=10):
    """With these numbers, the positive value is 1/3 and no two wrong rules agree."""
    case = Case(DIAGNOSTIC[0], Diagnosis(Channel(F(a, 100), F(b, 100)), F(t, 100)), topic)
    return next(it for it in parts_of(case) if it.id == id).question(case).judge(text)


@pytest.mark.parametrize(
    ("topic", "id", "text"),
    [
        *(
            (VALUES, "ppv", it)
            for it in ("19/118", "16%", "0.161", "95 of 590 people", "PPV = 16.1%")
        ),
        *((VALUES, "npv", it) for it in ("1881/1882", "99.9%", "99.95 %", "NPV = 9405/9410")),
        *(
            (RATIOS, "lr-positive", it)
            for it in ("19", "19:1", "19 to 1", "LR+ = 19", "95/5", "19 times")
        ),
        *((RATIOS, "lr-negative", it) for it in ("1/19", "0.053", "LR- = 0.0526", "LR− = 5/95")),
        (RATIOS, "ppv", "19/118"),
        *((SECOND, "twice", it) for it in ("361/460", "78%")),
        *((SECOND, "mixed", it) for it in ("1/100", "1%")),
    ],
)
def test_the_check_values_are_right_as_people_type_them(topic, id, text):
    assert judge(topic, id, text, a=95, b=5, t=1).verdict == "correct"


@pytest.mark.parametrize(
    ("topic", "id", "text", "mistake"),
    [
        (VALUES, "ppv", "90%", "a-for-posterior"),
        (VALUES, "ppv", "80%", "specificity"),
        (VALUES, "ppv", "10%", "t-for-posterior"),
        (VALUES, "ppv", "9%", "joint"),
        (VALUES, "ppv", "9/11", "prevalence-ignored"),
        (VALUES, "npv", "80%", "specificity-for-npv"),
        (VALUES, "npv", "90%", "prior-for-npv"),
        (VALUES, "npv", "67%", "complement-of-ppv"),
        (RATIOS, "lr-positive", "1.125", "unlike-rates"),
        (RATIOS, "lr-positive", "2/9", "likelihood-ratio-upside-down"),
        (RATIOS, "lr-negative", "0.5", "unlike-rates"),
        (RATIOS, "lr-negative", "8", "likelihood-ratio-upside-down"),
        (RATIOS, "ppv", "45%", "ratio-times-probability"),
        (RATIOS, "ppv", "1/2", "odds"),
        (RATIOS, "after-negative", "10%", "miss-rate-for-posterior"),
        (RATIOS, "after-negative", "72/73", "other-state"),
        (SECOND, "twice", "33%", "first-result-forgotten"),
        (SECOND, "twice", "2/3", "values-added"),
        (SECOND, "twice", "1/9", "values-multiplied"),
        (SECOND, "mixed", "1/73", "first-result-forgotten"),
        (SECOND, "mixed", "76/219", "values-added"),
        (SECOND, "mixed", "1/219", "values-multiplied"),
        (SECOND, "mixed", "1/3", "second-result-ignored"),
    ],
)
def test_each_wrong_rule_is_named(topic, id, text, mistake):
    check = judge(topic, id, text)
    assert (check.verdict, [it.id for it in check.mistakes]) == ("wrong", [mistake])
    assert "This may be" in check.message
    assert not set("{}") & set(check.message)
    assert "%(" not in check.message


@pytest.mark.parametrize("text", ["infinite", "Infinity", "∞", "inf."])
def test_a_test_with_no_false_alarms_has_an_infinite_ratio(text):
    assert judge(RATIOS, "lr-positive", text, b=0).verdict == "correct"
    assert judge(RATIOS, "lr-positive", text, a=0, b=0).verdict == "wrong"
    assert judge(RATIOS, "lr-positive", "undefined", a=0, b=0).verdict == "correct"
    assert judge(RATIOS, "lr-positive", text).verdict == "wrong"


def test_the_trees_counts_give_a_right_answer_or_no_try():
    assert judge(SECOND, "twice", "9025/11500", a=95, b=5, t=1).verdict == "correct"
    rare = {"a": F("99.7"), "b": F("1.5"), "t": F("0.1")}
    assert (
        "997 sick out of 15,982 positive people"
        in judge(VALUES, "ppv", "997/15982", **rare).message
    )
    assert judge(SECOND, "twice", "994/1219", **rare).verdict == "close"


@pytest.mark.parametrize(
    ("topic", "id", "text", "numbers"),
    [
        (SECOND, "twice", "57.8%", ("87", "4.7", "0.4")),
        (VALUES, "ppv", "7%", ("87", "4.7", "0.4")),
        (RATIOS, "lr-positive", "18.6", ("87", "4.7", "0.4")),
        (RATIOS, "lr-positive", "undefined", ("87", "0", "0.4")),
    ],
)
def test_a_right_method_with_rounded_steps_is_not_called_wrong(topic, id, text, numbers):
    check = judge(topic, id, text, *map(F, numbers))
    assert (check.verdict, check.is_attempt) == ("close", False)


@pytest.mark.parametrize("text", ["33", "50"])
def test_a_percent_without_its_sign_is_asked_about_whether_or_not_it_is_right(text):
    check = judge(VALUES, "ppv", text)
    assert (check.verdict, "add the % sign" in check.message) == ("unreadable", True)


def test_a_decimal_is_not_wrong_where_the_same_percent_is_right():
    verdicts = [judge(VALUES, "ppv", it, a=80, b=10, t=5).verdict for it in ("30%", "0.3", "0.4")]
    assert verdicts == ["correct", "close", "wrong"]


@pytest.mark.parametrize("topic", Topic)
def test_in_practice_no_wrong_rule_is_called_right_and_the_numbers_vary(topic):
    cases = {random_case(topic, str(seed)) for seed in range(60)}
    assert len(cases) > 40
    for case in cases:
        for question in (part.question(case) for part in parts_of(case)):
            assert question.judge(str(question.truth)).verdict == "correct"
            for _mistake, value in question.rules:
                typed = f"{float(100 * value):.2g}%" if value < 1 else f"{float(value):.3g}"
                assert question.judge(typed).verdict != "correct"


def test_a_seed_keeps_its_problems():
    pages = [practice_page(topic, f"diagnosis/{topic}/1") for topic in Topic]
    percents = [
        [int(100 * it) for it in (*case.diagnosis.channel, case.diagnosis.t)]
        for page in pages
        for case in page.cases
    ]
    assert percents == [
        [70, 10, 4],
        [75, 2, 2],
        [75, 20, 4],
        [75, 15, 10],
        [75, 20, 5],
        [70, 5, 4],
        [95, 2, 20],
        [95, 20, 2],
        [90, 4, 4],
    ]
