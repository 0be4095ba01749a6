"""A lab's work from the time when all its beats had one set of settings."""

from importlib import import_module
from types import SimpleNamespace

import pytest

from app.learn.labs import LABS
from app.web.activity.rows import StoredWorkspace, workspace_from
from tests.engine.test_activity import apply

MIGRATION = import_module("app.db.migrations.versions.0011_lab_beats")


def migrated(id, history=(), **state):
    state = {name.replace("_", "-"): text for name, text in state.items()}
    journal = {"history": list(history), "tabs": {}, "writers": {}, "refusals": []}
    old = SimpleNamespace(activity=id, state=state, last_valid={}, journal=journal)
    row = MIGRATION._workspace(old)
    totals = {"credited": False, "revealed": False, "hints": 0, "attempts": 0, "wrong": 0}
    stored = StoredWorkspace(**row, **totals, revision=1, tasks_done="", updated=0)
    return workspace_from(stored, LABS[id])


def changed(workspace):
    state = workspace.snapshot.state
    return {name: state.text[name] for name in state.changes_since(workspace.activity.opening)}


@pytest.mark.parametrize("id", MIGRATION.TASKS)
def test_every_name_that_it_gives_is_declared(id):
    beats = [beat for task in MIGRATION.TASKS[id] for beat in task]
    names = {f"{it.id}_{name}" for it in beats for name in f"{it.given} {it.own}".split()}
    assert names <= LABS[id].fields.keys()
    assert {beat.id for beat in beats} <= LABS[id].beat_with_id.keys()


def test_the_beat_on_screen_keeps_its_settings_and_later_goals_start_afresh():
    work = migrated(
        "labs/learners", beat="fit-probit", learner="probit", ratio="9", met="fit-probit"
    )
    assert changed(work) == {"beat": "fit-probit", "fit-probit_ratio": "9", "met": "fit-probit"}


def test_a_table_that_was_typed_in_another_task_is_found_in_the_nearest_one():
    work = migrated("labs/shift", task="4", p11="33", q14="7")
    assert (
        changed(work).items() >= {"beat": "pair-A", "symbols_p11": "33", "symbols_q14": "7"}.items()
    )
    assert "reached_p11" not in changed(work)


def test_an_answer_keeps_the_problem_that_it_was_given_to():
    work = migrated(
        "labs/case-control", task="4", shape="bent", ratio="1", factor="37/13", met="factor"
    )
    assert work.snapshot.checks["factor"].verdict == "correct"


def test_a_paste_keeps_its_text_and_its_tick():
    work = migrated("labs/states", task="4", matrix="1 2\n3 4", met="loaded")
    assert [task.done for task in work.snapshot.tasks] == [False, False, True, False]
    assert changed(work)["loaded_matrix"] == "1 2\n3 4"
    assert work.activity.task_helped_by("loaded") == "paste"


def test_undo_goes_on_through_the_old_edits():
    steps = [{"text": {"c": "9/10", "fits-shown": ""}, "last_valid": {"c": "9/10"}}]
    work = migrated("labs/response", steps, task="4", beat="tossed", c="1/2")
    apply(work, "undo")
    assert changed(work) == {"beat": "tossed", "tossed_c": "9/10"}
