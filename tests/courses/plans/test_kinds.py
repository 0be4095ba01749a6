from fractions import Fraction

import pytest

from app.courses.plans.kinds.question.rules import OwnQuestion, QuestionPage
from app.courses.plans.kinds.scenario.numbers import MAX_VERSIONS, versions
from app.courses.plans.kinds.scenario.rules import OwnScenario
from app.engine.entries import Invalid
from app.learn.board.audit import questions
from app.learn.story import Story
from tests.authored import CHOICE, NUMBER, RANGES, SCENARIO, TEXT


def errors(kind, entries):
    with pytest.raises(Invalid) as raised:
        kind.read(entries)
    return raised.value.errors


@pytest.mark.parametrize(
    "typed",
    [
        {},
        {"sensitivity": "0.9", "specificity": " 9/10 ", "rate": "0,05"},
        {"sensitivity": "90 %", "specificity": "９０％", "rate": "5 of 100"},
        {"rate": "14%", "rate_kind": "observed"},
        {"rate_to": "0.05"},
    ],
)
def test_the_numbers_of_the_field_give_the_problem(typed):
    (problem,) = versions(OwnScenario.read(SCENARIO | typed).numbers)
    assert (*problem.channel, problem.r) == (Fraction(9, 10), Fraction(1, 10), Fraction(14, 100))


@pytest.mark.parametrize(
    ("typed", "name", "cause"),
    [
        ({"title": " \u200b"}, "title", "Type a title"),
        ({"title": "x" * 81}, "title", "The limit is 80"),
        ({"story": "x" * 501}, "story", "The limit is 500"),
        ({"cases": "x" * 25}, "cases", "The limit is 24"),
        ({"n": "Infected"}, "n", "must differ"),
        ({"negative": "reactive"}, "negative", "must differ"),
        ({"sensitivity": "90"}, "sensitivity", "For a percent, add %"),
        ({"specificity": ""}, "specificity", "Type a number"),
        ({"rate": "1"}, "rate", "1% or 100%"),
        ({"rate_kind": "other"}, "rate_kind", "Choose one"),
        ({"rate_to": "2%"}, "rate_to", "must be the larger"),
        ({"rate_to": "1/3"}, "rate_to", "percents"),
        ({"rate": "1%", "rate_to": "9%", "rate_kind": "observed"}, "numbers", "must lie between"),
        ({"sensitivity": "99.9%", "specificity": "99.9%", "rate_to": "9%"}, "numbers", "mistake"),
    ],
)
def test_a_fault_in_a_scenario_is_named(typed, name, cause):
    assert cause in errors(OwnScenario, SCENARIO | typed)[name]


RARE = {"sensitivity": "90%", "sensitivity_to": "99%", "specificity": "90%"}
RARE |= {"specificity_to": "97%", "rate": "0.5%", "rate_to": "2%"}


@pytest.mark.parametrize("ranges", [RANGES, RARE])
def test_every_version_is_in_range_and_no_wrong_rule_passes_in_it(ranges):
    scenario = OwnScenario.read(SCENARIO | ranges)
    assert (
        20 < len(set(versions(scenario.numbers))) == len(versions(scenario.numbers)) <= MAX_VERSIONS
    )
    for problem in versions(scenario.numbers):
        (a, b), r = problem
        t = (r - b) / (a - b)
        for quantity, value in {"sensitivity": a, "specificity": 1 - b, "rate": t}.items():
            low, high = scenario.numbers.ends(quantity)
            assert low <= value <= high
        asked = questions(Story.of_values(problem))
        wrong_t, wrong_forecast = (r, r - b, r / a, 1 - t), (a, a * t, t, r, a - b, 1 - b)
        for question, values in ((asked.t, wrong_t), (asked.posterior, wrong_forecast)):
            for value in values:
                for typed in (str(value), f"{100 * float(value):.2g}%", f"{float(value):.3g}"):
                    assert not question.judge(typed).passed, (problem, typed)


def test_a_student_keeps_their_version_in_every_release():
    scenario = OwnScenario.read(SCENARIO | RANGES)
    (a, b), r = scenario.story_for("scenarios/1", "someone").problem
    assert [str(a), str(b), str(r)] == ["43/50", "1/10", "22/125"]
    theirs = {scenario.story_for("scenarios/1", f"student {n}") for n in range(1000)}
    assert (len(theirs), scenario.story_for("scenarios/1", "") in theirs) == (
        MAX_VERSIONS - 1,
        False,
    )


def test_empty_choices_are_left_out_and_the_right_one_follows():
    question = OwnQuestion.read(CHOICE | {"option_a": " ", "option_f": "None of them"})
    assert question.options == ("The predictive value", "The specificity", "None of them")
    assert question.right_option == "A"


@pytest.mark.parametrize(
    ("entries", "name", "cause"),
    [
        (TEXT | {"prompt": ""}, "prompt", "Type a question"),
        (TEXT | {"prompt": "x" * 301}, "prompt", "The limit is 300"),
        (TEXT | {"explanation": "x" * 401}, "explanation", "The limit is 400"),
        (TEXT | {"kind": "essay"}, "kind", "Choose one"),
        (CHOICE | {"option_d": "x" * 101}, "option_d", "The limit is 100"),
        (CHOICE | {"option_a": "", "option_c": ""}, "options", "at least two"),
        (CHOICE | {"option_d": "The specificity"}, "option_d", "same as an earlier"),
        (CHOICE | {"right_option": "E"}, "right_option", "is empty"),
        (NUMBER | {"right_number": "1,000"}, "right_number", "comma"),
        (NUMBER | {"right_number": "many"}, "right_number", "number"),
        (NUMBER | {"right_number": "16%", "tolerance": "1"}, "tolerance", "both numbers"),
        (NUMBER | {"right_number": "", "tolerance": "1"}, "tolerance", "needs a right answer"),
    ],
)
def test_a_fault_in_a_question_is_named(entries, name, cause):
    assert cause in errors(OwnQuestion, entries)[name]


@pytest.mark.parametrize(
    ("right", "tolerance", "typed", "verdict"),
    [
        ("19/118", "", "0.161", "correct"),
        ("19/118", "", "0.16", "close"),
        ("16.1%", "", "16%", "correct"),
        ("99.4%", "", "99.4", "unreadable"),
        ("150%", "", "1.5", "correct"),
        ("590", "", "590", "correct"),
        ("590", "", "591", "wrong"),
        ("-2", "", "−2", "correct"),
        ("16%", "1%", "0.17", "correct"),
        ("16%", "1%", "17.1%", "wrong"),
        ("16%", "1%", "undefined", "wrong"),
    ],
)
def test_a_number_is_judged_exactly_or_within_its_tolerance(right, tolerance, typed, verdict):
    own = OwnQuestion.read(NUMBER | {"right_number": right, "tolerance": tolerance})
    assert QuestionPage("questions/1", own).question.judge(typed).verdict == verdict
