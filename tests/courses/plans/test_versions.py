"""Drawing a scenario's versions is slow, so it is done only where its numbers are needed."""

import pytest

from app.courses.plans.kinds.scenario import inverse, numbers
from tests.authored import RANGES, SCENARIO


@pytest.fixture
def forget(teacher):
    teacher.do("/scenarios/new", **SCENARIO | RANGES)
    teacher.admit("Zoë").edit("/class/scenarios/1", "t=1/2", "check")

    def forget():
        numbers.versions.cache_clear()
        inverse.scenario_page.cache_clear()
        numbers.forward_versions.cache_clear()

    return forget


def test_saving_homework_and_scoring_draw_no_versions(teacher, forget):
    teacher.do("/scenarios/new", **SCENARIO | RANGES, asks="second-test")
    forget()
    teacher.set_homework(zone="UTC")
    assert teacher.look("/scores").words("#scores tbody bdi") == "Zoë"
    assert numbers.versions.cache_info().misses == numbers.forward_versions.cache_info().misses == 0


@pytest.mark.parametrize("dropped", ["guide/1", "scenarios/1"])
def test_a_merge_draws_them_before_it_takes_the_lock(teacher, forget, db, monkeypatch, dropped):
    teacher.admit("Zoe").edit("/class/scenarios/1", "t=1/3", "check")
    teacher.do("/plan", drop=dropped)
    forget()
    write, drawn_by_then = db.write, []

    def spy():
        drawn_by_then.append(numbers.versions.cache_info().misses)
        return write()

    monkeypatch.setattr(db, "write", spy)
    assert teacher.preview_merge().select("#confirm")
    assert drawn_by_then[-1] == numbers.versions.cache_info().misses == 1
