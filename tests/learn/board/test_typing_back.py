"""A value is right when it is typed just as a page writes it."""

from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.core.mixture import POSITIVES, S_ROW, Channel, Problem
from app.display import numbers
from app.engine.question import TypedQuestion
from app.engine.state import State
from app.i18n import languages, using
from app.learn.board.audit import questions
from app.learn.board.board import FREE_BOARD
from app.learn.board.fields import WHAT_IF
from app.learn.board.pictures.mix import MixPicture, Rows
from app.learn.generator import SEEDS, generate
from app.learn.guide import WRAP_UP
from app.learn.labs import LABS
from app.learn.lesson.rules import LESSON
from app.learn.lesson.shift import SHIFT_LESSON
from app.learn.scenarios import SCREENING
from app.learn.story import STORIES, Story
from app.parsing.answers import read
from app.parsing.vocabulary import KEYWORD_CAPTIONS
from tests.authored import NUMBER, SCENARIO
from tests.walkthrough import play

NEAR = st.integers(1, 10**12).map(lambda n: F(1, n + 1))
SHARES = st.fractions(0, 1, max_denominator=10**12) | NEAR | NEAR.map(lambda gap: 1 - gap)


def stated(question):
    return question.solution.removesuffix(question.why).strip().removesuffix(".")


@given(SHARES)
def test_a_share_is_right_in_every_way_that_it_is_written(share):
    question = TypedQuestion("t", "", share, "t")
    written = [
        *(numbers.as_percent(share), numbers.number(share)),
        *(notation.write(share) for notation in numbers.Notation),
        *(
            f"≈{numbers.rounded(share)}",
            f"{share.numerator}/{share.denominator} ≈ {numbers.rounded(share, 4)}",
        ),
        stated(question),
    ]
    assert [text for text in written if not question.judge(text).passed] == []


@given(st.fractions(-(10**7), 10**7, max_denominator=1000).filter(lambda value: value > -100))
def test_an_amount_is_right_as_it_is_written(amount):
    question = TypedQuestion("k", "", amount, probability=False)
    written = [numbers.roughly(amount), f"{numbers.roughly(amount)} euros", stated(question)]
    assert [text for text in written if not question.judge(text).passed] == []


@pytest.mark.parametrize("seed", [*STORIES, *range(60), *range(SEEDS, SEEDS + 10)])
def test_a_storys_counts_are_right_in_its_own_words(seed):
    story = STORIES.get(seed) or generate(seed).story
    _, t, posterior = questions(story)
    if not isinstance(t.truth, F) or not isinstance(posterior.truth, F):
        assert posterior.judge(posterior.solution).passed
        return
    table = story.problem.channel.table(t.truth)
    s, both, flagged = (story.count_in(table, cells) for cells in (S_ROW, ("s_pos",), POSITIVES))
    words, size = story.scenario, f"{story.size:,}"
    typed = [
        (t, f"{s} of {size} {words.cases}"),
        (t, f"{s} {words.s_cases} out of all {size} {words.cases}"),
        (posterior, f"{both} of the {flagged} flags"),
        (posterior, f"{both} of {flagged} {words.positive} {words.cases}"),
    ]
    whole = [(question, text) for question, text in typed if "about" not in text]
    assert [text for question, text in whole if not question.judge(text).passed] == []


@pytest.mark.parametrize("givens", [(), ("a=1",), ("a=95%", "b=5%", "r=10%")])
def test_every_stop_of_the_handle_can_be_typed_as_it_is_spoken(givens):
    board = play(FREE_BOARD, *givens).model
    for edit, spoken, *_ in MixPicture(board, "counts", Rows.TWO, True, True).handle.stops:
        dragged, typed = (play(FREE_BOARD, *givens, it) for it in (edit, f"candidate={spoken}"))
        assert (typed.model.candidate, typed.model.errors) == (dragged.model.candidate, {})


def test_every_fixed_question_takes_its_own_solution():
    asked = [*LESSON.fixed_questions, *SHIFT_LESSON.fixed_questions, *WRAP_UP.fixed_questions]
    asked += [each for lab in LABS.values() for each in lab.questions(lab.snapshot())]
    typed = [each for each in asked if isinstance(each, TypedQuestion)]
    assert len(typed) > 15
    for question in typed:
        assert question.judge(stated(question)).passed, question.name


def test_dividing_the_pictures_rounded_counts_is_not_an_attempt():
    channel = Channel(F(87, 100), F(13, 1000))
    story = Story.of_values(Problem(channel, channel.forward(F(7, 1000))), SCREENING)
    table = channel.table(story.answers.t)
    text = " of ".join(story.count_in(table, cells) for cells in (("s_pos",), POSITIVES))
    check = questions(story).posterior.judge(text)
    assert (text, check.verdict) == ("609 of about 1,900", "close")
    from_api = Story(story.problem, is_drawn=False)
    assert questions(from_api).posterior.judge("609/1900").verdict == "wrong"


def test_the_same_holds_for_a_problem_that_is_given_in_fractions():
    story = Story(Problem(Channel(F(1, 8), F(1)), F(29, 64)))
    table = story.problem.channel.table(story.answers.t)
    text = " of ".join(story.count_in(table, cells) for cells in (("s_pos",), POSITIVES))
    check = questions(story).posterior.judge(text)
    assert (text, check.verdict) == ("about 781 of about 4,531", "close")


@pytest.mark.parametrize("tag", languages())
def test_what_a_keywords_button_says_can_be_typed(tag):
    with using(languages()[tag]):
        many, none, _ = map(str, KEYWORD_CAPTIONS.values())
    assert (read(many), read(none)) == ("not identified", "incompatible")


def test_an_instructors_words_can_follow_a_number_and_still_build_the_mix(teacher):
    teacher.do("/scenarios/new", **SCENARIO)
    typed = ("class=unique", "t=50 of 1,000 cows", "posterior=45 of the 140 reactive cows")
    assert teacher.admit("Sam").edit("/class/scenarios/1", *typed, "check").audit == "pass"


@pytest.mark.parametrize("text", ["€0.12", "0.12 euros", "0,12 € per parcel"])
def test_a_cost_can_be_typed_as_money(student, text):
    assert student.edit("/labs/decisions", f"regret={text}").verdict("regret") == "correct"


def test_a_stored_setting_that_is_now_ambiguous_opens_with_a_question():
    state = FREE_BOARD.snapshot().state
    old = {WHAT_IF.name: "۰/۲۵"}
    stored = State({**state.text, **old}, {**state.last_valid, **old})
    values = FREE_BOARD.snapshot().with_state(stored).model.values
    assert (values[WHAT_IF], "decimal mark" in values.errors[WHAT_IF.name]) == (F(1, 2), True)


@pytest.mark.parametrize(
    ("right", "typed", "verdict"),
    [
        *(("8,910", typed, "correct") for typed in ("8,910", "8910", "8,910 patients")),
        ("8910", "about 8,910", "correct"),
        ("8,910", "8.91", "wrong"),
        ("8,910", "9,810", "wrong"),
        ("8,910", "9 thousand", "unreadable"),
        ("€0.12", "€0.12", "correct"),
        ("0.12", "$0.12", "correct"),
        ("€0.12", "12", "wrong"),
        ("1 of 4", "2 of 8", "correct"),
        ("about 65.9%", "about 65.9%", "correct"),
        ("90 patients", "90", "correct"),
        ("0.2", "20", "unreadable"),
        ("20", "20%", "unreadable"),
        ("20%", "0.2", "correct"),
    ],
)
def test_an_instructors_number_can_be_typed_as_it_is_written(teacher, right, typed, verdict):
    prompt = "Ten thousand (10,000) patients are tested. What do you expect?"
    teacher.do("/questions/new", **NUMBER | {"prompt": prompt, "right_number": right})
    page = teacher.admit("Sam").edit("/class/questions/1", f"answer={typed}")
    assert page.verdict("answer") == verdict
    assert len(teacher.attempts()) == (verdict != "unreadable")


def test_a_change_in_the_share_can_be_typed_as_two_counts():
    assert WHAT_IF.from_last_valid("1 of 32") == F(1, 32)


def test_an_instructor_is_asked_about_a_comma_that_the_question_does_not_explain(teacher):
    page = teacher.do("/questions/new", **NUMBER | {"right_number": "8,910"})
    assert (page.status, "thousands or for decimals" in page.text) == (400, True)
