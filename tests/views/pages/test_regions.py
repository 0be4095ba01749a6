"""A reply leaves out the regions that a page already shows. The page must still end up right."""

from random import Random

import pytest

from app.classes.plans.file import write_plan
from app.classes.plans.pages import BUILT_IN, PRACTICE
from app.classes.plans.plan import Plan
from app.engine.beat import IN_BEATS, WHOLE
from app.engine.command import UNDO
from app.workshop.authored.question import OwnQuestion
from app.workshop.authored.scenario import OwnScenario
from app.workshop.board import FREE_BOARD, BoardActivity
from app.workshop.examples import EXAMPLES
from app.workshop.practice import PracticeProblem
from tests.authored import CHOICE, NUMBER, SCENARIO
from tests.support import HTMX, Browser
from tests.walkthrough import GUIDE, LABS

OWN_PAGES = [OwnScenario.read(SCENARIO), OwnQuestion.read(CHOICE), OwnQuestion.read(NUMBER)]
PLAN = Plan().following([*BUILT_IN, *OWN_PAGES])
ACTIVITIES = {
    "/": FREE_BOARD,
    "/class/practice/7": PracticeProblem(7),
    "/examples/screening": EXAMPLES["examples/screening"],
    **{f"/class/{id}": PLAN.activity(id) for id in PLAN.names if id != PRACTICE},
}
WITH_REGIONS = [
    *((path, IN_BEATS) for path, each in ACTIVITIES.items() if each.beats),
    *((path, WHOLE) for path, each in ACTIVITIES.items() if isinstance(each, BoardActivity)),
]
TEXTS = ["", "0", "1", "3", "1/4", "1/2", "3/8", "0.25", "5%", "x"]
EDITS = 40


def ask(browser, path, shown=(), **form):
    form |= {"tab": browser.tab, "shown": " ".join(shown)}
    return browser.post(path, form, HTMX).select_one("#sheet")


def versions(sheet):
    return [each["data-region"] for each in sheet.select("[data-region]")]


def morphed(old, new):
    """As the page does it: a region that is left out keeps what was inside it."""
    for region in new.select("[data-unchanged]"):
        del region["data-unchanged"]
        region.clear()
        region.extend(list(old.find(id=region["id"]).contents))
    return new


def random_edits(activity, id, rng):
    """Mixed with the edits that finish the page, so that its later states are reached too."""
    declared = {**activity.fields, **activity.commands}
    names = [name for name in declared if name not in ("layout", "link", "setup", "reset")]
    names += [*activity.answer_names] * 3 + ["hint", UNDO] * 2
    finishing = list((GUIDE | LABS).get(id, []))
    for number in range(EDITS):
        if finishing and number > EDITS // 2:
            yield finishing.pop(0).partition("=")[::2]
        name = rng.choice(sorted(names))
        options = declared[name].options if name in declared else [""]
        yield name, rng.choice(sorted(options or TEXTS))


@pytest.mark.parametrize(("path", "layout"), WITH_REGIONS)
def test_a_page_that_gets_only_the_changes_equals_a_fresh_one(teacher, path, layout):
    teacher.load_plan(write_plan(PLAN.outline))
    teacher.set_homework(zone="UTC", hint_percent="10")
    student, activity, rng = teacher.admit("Sam"), ACTIVITIES[path], Random(path + layout)
    student.client.set_cookie("layout", layout)
    page = ask(student, path)
    assert versions(page)
    for number, (name, value) in enumerate(random_edits(activity, activity.id, rng), 1):
        if rng.random() < 0.1:
            teacher.set(f"{rng.choice(['paused', 'solutions'])}={rng.choice(['on', 'off', 'off'])}")
        edit = {f"{rng.choice(['edit', 'edit', 'typing'])}.{number}.0.{name}": value}
        page, fresh = morphed(page, ask(student, path, versions(page), **edit)), ask(student, path)
        for each in (page, fresh):
            each.find(id="receipt").decompose()
            del each["data-pacing"]  # an edit that changes the score changes it afterwards
        assert str(page).split() == str(fresh).split(), (name, value)


@pytest.mark.parametrize("path", ["/", "/guide/1"])
def test_a_marker_leaves_the_answers_out_and_an_answer_the_picture(newcomer, path):
    def left_out(reply):
        return {each["id"] for each in reply.select("[data-unchanged]") if not each.find()}

    newcomer.edit(path, "t=1/3", "marker-8=S")
    page = ask(newcomer, path)
    reply = ask(newcomer, path, versions(page), **{"edit.8.9.marker-1": "N"})
    assert "answers" in left_out(reply)
    assert "picture" not in left_out(reply)
    page = morphed(page, reply)
    reply = ask(newcomer, path, versions(page), **{"edit.9.9.t": "1/5"})
    assert {"picture", "ask-class", "ask-posterior"} <= left_out(reply)
    assert reply.select_one("[name=t]")["value"] == "1/5"


def test_a_reworded_question_reaches_a_page_that_is_open(teacher):
    teacher.do("/questions/new", **CHOICE)
    student, path = teacher.admit("Sam"), "/class/questions/1"
    page = ask(student, path)
    teacher.do("/questions/1", **CHOICE | {"option_a": "The recall"})
    assert "The recall" in morphed(page, ask(student, path, versions(page))).text


def test_an_untouched_page_follows_each_browsers_layout_and_holds_no_one_elses_work(app, student):
    assert not student.open("/guide/1").select("#beat")
    student.edit("/guide/1", "t=mine")
    assert student.open("/guide/1").value("t") == "mine"
    assert Browser(app).open("/guide/1").value("t") == ""
    assert Browser(app, newcomer=True).open("/guide/1").select("#beat")
