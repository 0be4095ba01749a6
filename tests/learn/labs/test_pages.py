import math
import re

import pytest

from app.display.chart import Axis
from app.learn.labs import LABS
from app.learn.labs.samples.model import Sampling
from app.learn.labs.states.grid import NAMES
from app.web import templating
from tests import walkthrough
from tests.support import Browser

every_lab = pytest.mark.parametrize("id", LABS)


@every_lab
@pytest.mark.whole_page
def test_an_assigned_lab_reaches_the_dashboard_and_the_export(teacher, id):
    student, lab, name = teacher.admit("Sam"), LABS[id], f"Lab {list(LABS).index(id) + 1}"
    assert student.open(f"/{id}").path == f"/{id}"
    teacher.do("/plan", add=id)
    assert student.open(f"/{id}").path == f"/class/{id}"
    assert student.edit(f"/class/{id}", *walkthrough.LABS[id]).audit == "pass"
    tasks = teacher.look(f"?page={id}").select("#tasks li")
    assert [task.select_one("b").text for task in tasks] == ["1"] * 4
    (row,) = teacher.export("students")
    assert (row[f"{name}: status"], row[f"{name}: wrong"]) == ("done", "0")
    exported = (task.text for task in lab.snapshot().tasks)
    assert row[f"{name}: tasks done"] == "; ".join(exported)
    teacher.set(f"pace={id}", "results=on")
    for path in (f"/students/1/{id}", "/projector", f"/projector/{id}", "/key"):
        assert teacher.look(path).status == 200
    teacher.set("pace=")
    assert lab.title in student.open("/class/guide/summary").words(".summary")


@every_lab
@pytest.mark.whole_page
def test_a_share_link_carries_the_settings_and_not_the_answers(app, student, id):
    assert student.open(f"/{id}").words("#audit") == "0 of 4 tasks done."
    mine = student.edit(f"/{id}", *walkthrough.LABS[id])
    link = mine.select_one("#share")["href"]
    theirs = Browser(app).open(link)
    assert theirs.select_one("#share")["href"] == link
    assert theirs.audit == "incomplete"
    own = student.open(link)
    assert (own.audit, own.words("[role=status].banner")) == ("pass", "")


@pytest.mark.whole_page
def test_a_link_changes_the_settings_and_leaves_the_ticks_and_answers(student):
    student.edit("/labs/response", "yeses=19/50", "c=3/4", "flip", "task=3", "c=2/3", "price=3")
    page = student.open("/labs/response?c=3/4")
    assert (page.value("c"), page.value("yeses")) == ("3/4", "19/50")
    assert page.words("#audit") == "2 of 4 tasks done."
    assert "ticks are kept" in page.words(".banner")
    assert student.edit("/labs/response", "undo").value("c") == "2/3"


@pytest.mark.whole_page
def test_a_link_neither_carries_nor_sets_the_students_own_rule(app, student):
    mine = student.edit("/labs/decisions", "g4=1", "g3=1/2", "own-threshold=37/63")
    assert not re.search(r"g\d=|threshold", mine.select_one("#share")["href"])
    page = Browser(app).open("/labs/decisions?budget=1/5&g4=1&g3=1/2")
    assert (page.value("g4"), page.words("#audit")) == ("0", "0 of 4 tasks done.")


# What Python prints for a float that is not a number, and for a value that is missing.
NOT_A_NUMBER = re.compile(r"(?<![a-z])(nan|NaN|inf|Infinity|None)(?![a-z])")


def non_numbers(page):
    """In the HTML as it was sent, whose attributes hold the coordinates of the charts."""
    return NOT_A_NUMBER.findall(page.source)


def extreme_edits(lab):
    """For each extreme value, the edits that type it everywhere. A lab of choices has one case."""
    typed = [field for field in lab.settings if field.options is None and field is not NAMES]
    values = ("0", "1", "1/2", "1e-30", "1000000000", "x")
    return sorted({tuple(f"{field.name}={value}" for field in typed) for value in values})


@pytest.mark.slow
@pytest.mark.whole_page
@pytest.mark.parametrize(
    ("id", "edits"), [(id, edits) for id, lab in LABS.items() for edits in extreme_edits(lab)]
)
def test_extreme_settings_get_words_and_never_nan(student, id, edits):
    for some in edits[::2], edits[1::2]:
        student.edit(f"/{id}", *some)
        for task in "1234":
            page = student.edit(f"/{id}", f"task={task}", "solution=open")
            assert page.select_one("#solution")
            assert non_numbers(page) == []
        student.edit(f"/{id}", "layout=beats")
        for beat in LABS[id].beats:
            # The settings are typed after the beat has set up its own.
            page = student.edit(f"/{id}", f"beat={beat.id}", *some)
            assert (page.status, non_numbers(page)) == (200, [])
        student.edit(f"/{id}", "layout=whole")


@pytest.mark.whole_page
def test_a_nan_in_the_text_would_be_noticed(student, monkeypatch):
    monkeypatch.setattr(Sampling, "coverage", math.nan)
    templating._drawn.cache_clear()
    assert "nan" in non_numbers(student.open("/labs/samples"))
    templating._drawn.cache_clear()


@pytest.mark.whole_page
@every_lab
def test_a_nan_in_a_chart_would_be_noticed(student, id, monkeypatch):
    monkeypatch.setattr(Axis, "position", lambda axis, value: math.nan)
    templating._drawn.cache_clear()
    assert "nan" in non_numbers(student.open(f"/{id}"))
    templating._drawn.cache_clear()


@pytest.mark.whole_page
def test_a_new_problem_opens_with_an_empty_answer_and_keeps_the_tick(student):
    student.edit("/labs/response", "c=9/10", "task=2", "t=3/20")
    assert student.edit("/labs/response", "c=0.90").value("t") == "3/20"
    page = student.edit("/labs/response", "c=3/4")
    assert (page.value("t"), page.words("#audit")) == ("", "1 of 4 tasks done.")
    assert student.edit("/labs/response", "t=13/40").words("#audit") == "0 of 4 tasks done."


@pytest.mark.whole_page
def test_no_verdict_stands_beside_an_unreadable_setting(student):
    page = student.edit("/labs/response", "task=2", "t=3/20", "c=3/")
    assert (page.value("c"), page.value("t"), page.verdict("t")) == ("3/", "3/20", "empty")
    assert "unfinished" in page.words("#note-c")


@pytest.mark.whole_page
def test_the_calculator_refuses_more_positives_than_reports(student):
    page = student.edit("/labs/samples", "task=4", "own-hits=4,000")
    assert "more than the 3,330 reports" in page.words("#note-own-hits")
    assert "estimate" not in page.words("#survey")


@pytest.mark.whole_page
def test_a_state_with_no_cases_is_explained(student):
    edits = ("cells=counts", "states=2", "names=", "m11=0", "m21=0", "m12=1", "m22=5", "mu1=1")
    assert "state A has no cases" in student.edit("/labs/states", *edits).words("#result")


@pytest.mark.whole_page
def test_hints_and_solutions_belong_to_the_open_task(student):
    page = student.edit("/labs/decisions", "hint=1", "solution=open")
    assert "g = (0, 0, 1/2, 1)" in page.words("#solution")
    assert "3/25" not in page.words("#solution")
    page = student.edit("/labs/decisions", "task=4")
    assert not page.select("#solution, #hint-1")
    assert "0, 0, 1/2, 1" not in page.words("#rules")
    assert "group A" in student.edit("/labs/decisions", "hint=1").words("#hint-1")


@pytest.mark.whole_page
def test_a_narrow_interval_keeps_its_width(student):
    counts = ("own-hits=500,000,000", "own-size=1e9", "own-a=0.9", "own-b=0.1")
    page = student.edit("/labs/samples", "task=4", "rates=known", *counts)
    assert "0.499961 to 0.500039" in page.words("#survey")
