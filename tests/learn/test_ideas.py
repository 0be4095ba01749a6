"""The short questions in another language."""

from dataclasses import replace

import pytest

from app.i18n import using
from app.learn.ideas.pages import BEFORE, CheckPage
from app.learn.ideas.problems import PROBLEMS, Rise
from app.learn.ideas.stories import ILLNESS


@pytest.fixture
def spaced(pseudo):
    return replace(pseudo, locale="spaced", percent_pattern="{} %")


@pytest.mark.parametrize("problem", PROBLEMS, ids=lambda each: each.name)
def test_what_is_stored_and_the_order_of_the_options_are_the_same_in_any_language(problem, spaced):
    for numbers in problem.versions[:10]:
        english = problem.ask("q", ILLNESS, numbers)
        with using(spaced):
            other = problem.ask("q", ILLNESS, numbers)
        assert (other.problem_id, other.truth) == (english.problem_id, english.truth)
        assert [it.value for it in other.options] == [it.value for it in english.options]
        shown = " ".join((other.context, *(it.text for it in other.options)))
        assert shown.count(" %") >= english.context.count("%") > 0


def test_one_percentage_point_is_singular():
    questions = (Rise().ask("q", ILLNESS, numbers) for numbers in Rise().versions)
    texts = {option.text for each in questions for option in each.options}
    assert {"By 1 percentage point", "By 0.2 percentage points"} <= texts


def test_each_room_gets_a_shared_pages_questions_in_its_own_language(pseudo):
    page = CheckPage(BEFORE, "")
    with using(pseudo):
        assert not page.room_questions["forecast"].prompt.isascii()
    assert page.room_questions["forecast"].prompt.isascii()
