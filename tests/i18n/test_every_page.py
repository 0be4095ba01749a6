"""Every page and beat in the pseudo-language, between two visits in other languages.

The students share one application, so a cache that kept a language would show here too.
"""

import re

import pytest

from app.courses.plans.file import write_plan
from app.courses.plans.kinds.question.rules import OwnQuestion
from app.courses.plans.kinds.scenario.rules import OwnScenario
from app.courses.plans.plan import Plan
from app.engine.field import Kind
from app.learn.practice.rules import PRACTICE, PracticeProblem
from tests.authored import CHOICE, NUMBER, PLAN_PAGES, SCENARIO, TEXT
from tests.courses.test_access import STAFF_ROUTES, routes
from tests.support import Browser, Teacher

pytestmark = pytest.mark.own_language

OWN = [OwnScenario.read(SCENARIO), *map(OwnQuestion.read, (CHOICE, NUMBER, TEXT))]
PLAN = Plan().following([*PLAN_PAGES, *OWN])
ACTIVITIES = {id: PLAN.activity(id) for id in PLAN.names if id != PRACTICE}
ACTIVITIES["practice/7"] = PracticeProblem(7)
WRONG = ("0.123", "7", "1/", "incompatible")
CHINESE_OR_PSEUDO = re.compile(r"[\u4e00-\u9fffａ-ｚ]")


def edits_for(activity):
    """Each beat as it opens, with its help, and after each kind of wrong answer."""
    answers = [it for it in activity.fields.values() if it.kind is Kind.ANSWER]
    for beat in activity.beats or [None]:
        yield from [f"beat={beat.id}"] if beat else []
        for each in answers:
            if not beat or each.name == beat.answer:
                yield from (f"{each.name}={text}" for text in each.options or WRONG if text)
        yield from ("hint=2", "solution=open")
    if activity.beats:
        yield "layout=whole"


def speaking(browser, tag):
    browser.open(f"/learn?lang={tag}")
    return browser


def chinese_in(page):
    text = page.source.replace("中文 (简体)", "")
    return [
        text[found.start() - 20 : found.end() + 20] for found in CHINESE_OR_PSEUDO.finditer(text)
    ]


@pytest.fixture
def course(app, pseudo_language):
    teacher = Teacher(app)
    assert teacher.load_plan(write_plan(PLAN.outline)).status == 200
    pseudo_language.note_typed(*(str(each.entries) for each in OWN))
    return teacher


@pytest.mark.parametrize("id", ACTIVITIES)
def test_every_beat_and_wrong_answer_is_in_each_students_own_language(course, id):
    chinese, pseudo, english = map(course.admit, ("Li", "Sam", "Kim"))
    students, path = (speaking(chinese, "zh"), pseudo, speaking(english, "en")), f"/class/{id}"
    assert [each.open(path).status for each in students] == [200] * 3
    for edit in edits_for(ACTIVITIES[id]):
        first, second, third = (each.edit(path, edit) for each in students)
        assert (first.status, second.status, chinese_in(third)) == (200, 200, []), edit
        assert chinese_in(first)
        assert not re.search(r"[\u4e00-\u9fff]", second.source), edit


@pytest.mark.parametrize("tag", ["en-US", "es", "zh"])
def test_every_page_without_an_id_opens(app, pseudo_language, tag):
    visitor, opened = speaking(Browser(app), tag), 0
    for rule in app.url_map.iter_rules():
        if "GET" in rule.methods and not rule.arguments:
            status = visitor.open(rule.rule).status
            assert status < 500, rule
            opened += status == 200
    assert opened > 25


@pytest.mark.parametrize("tag", ["en-US", "es", "zh"])
def test_every_page_of_the_staff_opens(app, course, tag):
    course.admit("Sam").edit("/class/guide/1", "t=3/8")
    pages = [path for method, path in routes(app, STAFF_ROUTES, course.id) if method == "GET"]
    speaking(course, tag)
    statuses = [course.client.get(path, follow_redirects=True).status_code for path in pages]
    assert (max(statuses) < 500, statuses.count(200) > 20) == (True, True)


def test_unmarked_text_would_be_noticed(app, pseudo_language, monkeypatch):
    monkeypatch.setattr("app.web.errors._described", lambda _error: "Left out 7.125")
    Browser(app).open("/nothing")
    assert [*pseudo_language.faults] == ["in “Left out 7.125”: Left out 7.125"]
    pseudo_language.faults.clear()
