from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from app.courses.live.histogram import MOST_BARS, OTHERS, Given, histogram
from app.engine.question import ChoiceQuestion, Option, TypedQuestion

FORECAST = TypedQuestion("posterior", "?", Fraction(9, 11), "P(S|+)")
CHOICE = ChoiceQuestion(
    "q", "?", "no", [Option("yes", "Yes, it is"), Option("no", "No, it is not")]
)


def bars(question, *rounds, marked=True):
    judged = [[Given(text, question.judge(text).verdict) for text in each] for each in rounds]
    return histogram(question, judged, marked=marked)


def test_equal_answers_share_a_bar_and_are_shown_as_they_were_written():
    typed = ["0.818", "9/11", "81.82%", "9/11", "0.333", "1/3", "P(S|+) = 2/6", "0.3"]
    assert bars(FORECAST, typed) == [
        ("9/11 · 0.818 · 81.82%", "correct", (4,)),
        ("0.333 · 1/3 · P(S|+) = 2/6", "wrong", (3,)),
        ("0.3", "wrong", (1,)),
    ]


def test_two_roundings_share_a_bar_although_nobody_gave_the_fraction():
    assert [bar.counts for bar in bars(FORECAST, ["0.818", "81.82%"], marked=False)] == [(2,)]


def test_a_wrong_answer_never_joins_the_right_one():
    assert [bar.verdict for bar in bars(FORECAST, ["0.818", "0.818", "409/500"])] == [
        "correct",
        "wrong",
    ]


def test_every_choice_has_a_bar_with_its_wording_in_each_round():
    assert bars(CHOICE, ["yes", "yes"], ["yes"]) == [
        ("Yes, it is", "wrong", (2, 1)),
        ("No, it is not", "correct", (0, 0)),
    ]


def test_a_rare_right_answer_is_singled_out_only_once_it_is_marked():
    typed = [*(f"1/{n}" for n in range(2, 12) for _ in "ab"), "9/11"]
    assert "9/11" in [bar.label for bar in bars(FORECAST, typed)]
    unmarked = bars(FORECAST, typed, marked=False)
    assert "9/11" not in [bar.label for bar in unmarked]
    assert ({bar.verdict for bar in unmarked}, unmarked[-1].label) == ({"vote"}, OTHERS)


def test_texts_that_differ_only_in_case_and_spacing_share_a_bar():
    written = [Given(text, "vote") for text in ("Bayes rule", "bayes  rule.", "Odds")]
    assert [bar.counts for bar in histogram(None, [written])] == [(2,), (1,)]


ANSWERS = st.fractions(0, 1, max_denominator=12).flatmap(
    lambda it: st.sampled_from([str(it), f"{float(it):.3f}", f"{float(it):.0%}", "undefined"])
)


@given(st.lists(ANSWERS), st.lists(ANSWERS), st.booleans())
def test_every_answer_is_in_exactly_one_bar(first, second, marked):
    found = bars(FORECAST, first, second, marked=marked)
    assert len(found) <= MOST_BARS
    assert [sum(bar.counts[n] for bar in found) for n in (0, 1)] == [len(first), len(second)]
