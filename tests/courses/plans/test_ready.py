"""What is copied from a ready plan or course, in each language."""

import time

import pytest

from app.courses.assignment import Kind
from app.courses.course import MAX_TITLE
from app.courses.plans.file import read_plan, write_plan
from app.courses.plans.ready import EXAMPLE_SCENARIOS, READY_PLANS, copy_outline
from app.courses.queries import pruning
from app.courses.schedule.ready import READY_COURSES
from app.i18n import languages, using
from tests.pseudo_language import offer
from tests.support import Browser, Teacher

pytestmark = pytest.mark.own_language

# How the pseudo-language writes a word of a ready question.
VILLAGE = "ｖｉｌｌａｇｅ"


def assignments():
    return [each for course in READY_COURSES.values() for each in course.assignments()]


def outlines():
    examples = copy_outline(list(EXAMPLE_SCENARIOS.values()))
    plans = (each.outline for each in READY_PLANS.values())
    return [examples, *plans, *(each.plan.outline for each in assignments())]


def own_pages():
    return [each for outline in outlines() for each in outline if not isinstance(each, str)]


@pytest.mark.parametrize("language", languages().values(), ids=languages())
def test_the_editor_accepts_every_ready_page_in_each_language(language):
    with using(language):
        assert max(len(each.title) for each in assignments()) <= MAX_TITLE
        for each in own_pages():
            assert read_plan(write_plan([each])) == [each]


def test_the_english_leaves_a_translation_30_percent_of_room():
    words = {"title", "story", "cases", "detector", "s", "n", "positive", "negative"}
    words |= {"prompt", "explanation", *(f"option_{letter}" for letter in "abcd")}
    assert max(len(each.title) for each in assignments()) * 1.3 <= MAX_TITLE
    for each in own_pages():
        texts = {name: text for name, text in each.entries.items() if text and name in words}
        longer = {name: text + "x" * round(0.3 * len(text)) for name, text in texts.items()}
        assert each.read(each.entries | longer).entries == each.entries | longer


def test_a_copy_has_its_languages_words_and_the_same_ids_and_marking(pseudo):
    english = assignments()
    with using(pseudo):
        translated = assignments()
    for one, other in zip(english, translated, strict=True):
        assert one.policy == other.policy
        # The titles of checks and of numbered homework are translated when they are shown.
        is_ours = one.kind is Kind.CHECK or one.title.startswith("Homework ")
        assert (one.title == other.title) == is_ours
        for page, copy in zip(one.plan.pages, other.plan.pages, strict=True):
            assert (page.id, page.kind.marking(page)) == (copy.id, copy.kind.marking(copy))
            if page.content and page.id.startswith(("scenarios", "questions")):
                assert page.title != copy.title


def test_a_copied_question_stays_in_the_language_that_it_was_taken_in(app, monkeypatch, pseudo):
    offer(monkeypatch, pseudo)
    teacher = Teacher(app)
    teacher.open("/learn?lang=en-US")
    teacher.do("/plan/ready", ready="50")
    assert VILLAGE in teacher.admit("Sam").open("/class/questions/1?lang=en").source


def test_a_ready_plan_keeps_its_pages_when_it_is_chosen_again_in_another_language(
    app, monkeypatch, pseudo
):
    offer(monkeypatch, pseudo)
    teacher = Teacher(app, start="50")
    teacher.open("/learn?lang=en-US")
    teacher.do("/plan/ready", ready="90")
    own = [id for id in teacher.plan() if id.startswith(("scenarios", "questions"))]
    assert own == ["scenarios/1", "questions/1", "questions/2", "questions/3"]


def test_pruning_knows_a_ready_plan_in_another_language(app, db, monkeypatch, pseudo):
    offer(monkeypatch, pseudo)
    browser = Browser(app)
    browser.open("/learn?lang=en-US")
    browser.post("/teach", {"title": "Forgotten", "start": "50"})
    later = time.time() + 31 * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    assert pruning.prune_courses(db, 30) == 1
