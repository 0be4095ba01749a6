"""Rules that hold for every activity, whatever it declares."""

from dataclasses import replace

import pytest

from app.engine.command import UNDO
from app.engine.edit import Edit, Refused
from app.engine.field import Kind
from app.engine.workspace import Workspace
from app.learn.board.board import FREE_BOARD
from app.learn.guide import PAGES, guide_page
from app.learn.guide.wrap_up import INTERVAL
from app.learn.labs import LABS
from app.learn.lesson.rules import LESSON
from app.learn.lesson.shift import SHIFT_LESSON
from app.learn.teachable import TextActivity
from tests import walkthrough

ACTIVITIES = [
    FREE_BOARD,
    LESSON,
    SHIFT_LESSON,
    *(guide_page(id, "someone") for id in PAGES),
    *LABS.values(),
]
BY_ID = {activity.id: activity for activity in ACTIVITIES}
WALKTHROUGHS = walkthrough.GUIDE | walkthrough.LABS

every_activity = pytest.mark.parametrize("activity", ACTIVITIES, ids=BY_ID)


def apply(workspace, change):
    name, _, value = change.partition("=")
    edit = Edit("tab", workspace.revision + 1, workspace.revision, name, value)
    assert workspace.apply([edit]).refusals == []


@pytest.mark.parametrize("name", ["solution", "reset", UNDO, INTERVAL.name])
def test_a_name_cannot_be_declared_twice(name):
    class Clashing(TextActivity):
        id = "clashing"
        fixed_questions = (INTERVAL, replace(INTERVAL, name=name))

    with pytest.raises(ValueError, match=f"more than one field or command named '{name}'"):
        Clashing().snapshot()


@every_activity
def test_no_edit_or_link_can_set_credit(activity):
    for field in activity.fields.values():
        assert not (field.shared and field.kind in (Kind.CREDIT, Kind.ANSWER))
        if field.kind is Kind.CREDIT:
            with pytest.raises(Refused):
                activity.apply(activity.snapshot(), field.name, "yes")


@pytest.mark.parametrize("id", walkthrough.GUIDE)
def test_no_state_is_parsed_twice(id, monkeypatch):
    activity, parsed = BY_ID[id], []
    workspace, parse = Workspace.opening(activity), activity.parse
    monkeypatch.setattr(activity, "parse", lambda values: parsed.append(values) or parse(values))
    settings_seen = 1
    for change in WALKTHROUGHS[id]:
        before = workspace.snapshot.state
        apply(workspace, change)
        changed = workspace.snapshot.state.changes_since(before)
        settings_seen += not activity.setting_names.isdisjoint(changed)
    assert workspace.record.credited
    assert len(parsed) <= settings_seen


@pytest.mark.parametrize("id", WALKTHROUGHS)
def test_undo_takes_back_everything_but_the_view_and_the_record(id):
    activity = BY_ID[id]
    workspace = Workspace.opening(activity)
    for change in WALKTHROUGHS[id]:
        apply(workspace, change)
    while workspace.history:
        apply(workspace, UNDO)
    left = workspace.snapshot.state.changes_since(activity.opening)
    assert {activity.fields[name].kind for name in left} <= {Kind.VIEW, Kind.SEEN}
    assert workspace.record.credited
