import json
import math
import re

import pytest

from app.display.chart import Axis
from app.learn.labs import LABS
from app.learn.labs.samples.model import Sampling
from app.web import templating
from tests import walkthrough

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


# What Python prints for a float that is not a number, and for a value that is missing.
NOT_A_NUMBER = re.compile(r"(?<![a-z])(nan|NaN|inf|Infinity|None)(?![a-z])")


def non_numbers(page):
    """In the HTML as it was sent, whose attributes hold the coordinates of the charts."""
    return NOT_A_NUMBER.findall(page.source)


@pytest.mark.slow
@pytest.mark.whole_page
@every_lab
@pytest.mark.parametrize("value", ["0", "1", "1/2", "1e-30", "1000000000"])
def test_extreme_settings_get_words_and_never_nan(student, id, value):
    for beat in LABS[id].beats:
        edits = [f"{it.name}={value}" for it in beat.fields.values() if it.options is None]
        for some in (edits[:1], edits[1:2], edits[2:3], edits[::2], edits[1::2]) if edits else ():
            restart = beat.name_for("restart=all")
            page = student.edit(f"/{id}", f"beat={beat.id}", restart, *some, "solution=open")
            assert (page.status, non_numbers(page)) == (200, [])


@pytest.mark.whole_page
@pytest.mark.own_language
def test_a_nan_in_the_text_would_be_noticed(student, monkeypatch):
    monkeypatch.setattr(Sampling, "coverage", math.nan)
    assert "nan" in non_numbers(student.edit("/labs/samples", "beat=weakened"))


@every_lab
def test_a_nan_in_a_chart_would_be_noticed(student, id, monkeypatch):
    monkeypatch.setattr(Axis, "position", lambda axis, value: math.nan)
    templating.cached.cache_clear()
    assert "nan" in non_numbers(student.edit(f"/{id}", "hint="))
    templating.cached.cache_clear()


def test_the_list_of_labs_has_a_still_picture_of_each(student):
    page = student.open("/labs")
    assert (len(page.select(".stop figure")), page.select("[data-handle]")) == (len(LABS), [])
    assert page.select_one('a[href="/lesson/shift"]')


def test_the_handle_that_climbs_the_curve_points_up_and_down(student):
    assert (
        student.open("/labs/scores").select_one("[data-handle]")["aria-orientation"] == "vertical"
    )


@pytest.mark.parametrize("id", LABS)
def test_a_handle_that_is_left_anywhere_spoils_no_later_beat(student, id):
    lab = LABS[id]
    for beat in (each for each in lab.beats if each.obstacle or each.given):
        for handle in student.edit(f"/{id}", f"beat={beat.id}").select("[data-handle]"):
            stops = json.loads(handle["data-stops"])
            for edit, *_ in stops[:: max(1, len(stops) // 4)]:
                after = lab.apply(lab.opened_at(beat), *edit.split("=", 1))
                assert all(each.works(after) for each in lab.beats if each is not beat), edit
