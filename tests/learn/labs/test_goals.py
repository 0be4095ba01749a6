"""Rules that hold for every goal of every lab, from whatever settings a student can reach."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.engine.edit import Refused
from app.learn.labs import LABS
from app.learn.labs.views import lab_view
from tests import walkthrough
from tests.support import ImmediateJobs

NUMBERS = ["0", "1", "1/2", "1/4", "3/4", "0.3", "39/200", "1/1000", "0.999", "2", "7", "400"]
GOALS = [(id, beat) for id, lab in LABS.items() for beat in lab.beats if beat.goal]


def apply(snapshot, edit):
    name, _, value = edit.partition("=")
    return snapshot.activity.apply(snapshot, name, value)


def figure(snapshot):
    return lab_view(snapshot, ImmediateJobs).picture


def can_be_met(start, goal, depth=4):
    """A search that follows the beat's own handles and buttons, nearest first."""
    level, seen = [start], set()
    for _ in range(depth):
        following = []
        for snapshot in level:
            shown = figure(snapshot)
            stops = [stop.edit for handle in shown.handles for stop in handle.stops]
            for edit in (*(button.edit for button in shown.buttons), *stops):
                with suppress(Refused):
                    after = apply(snapshot, edit)
                    if goal.is_done(after):
                        return True
                    key = tuple(goal.texts(after.state).values())
                    # The budget line does not limit the other handles, so it can go last.
                    if key not in seen and "_opened=" not in edit:
                        seen.add(key)
                        following.append(after)
        level = following[:150]
    return False


def typed_settings(beat):
    def edit(field):
        return st.sampled_from(list(field.options or NUMBERS)).map(lambda it: f"{field.name}={it}")

    return st.sampled_from(list(beat.fields.values())).flatmap(edit)


@pytest.mark.slow
@pytest.mark.parametrize(("id", "goal"), GOALS, ids=lambda it: getattr(it, "id", it))
def test_a_goal_can_be_met_with_its_own_handles_if_need_be_after_one_restart(id, goal):
    @settings(max_examples=20)
    @given(st.lists(typed_settings(goal), max_size=4))
    def check(edits):
        snapshot = LABS[id].opened_at(goal)
        for edit in edits:
            with suppress(Refused):
                snapshot = apply(snapshot, edit)
        if goal.is_done(snapshot):
            return
        if not goal.works(snapshot) or goal.is_met(snapshot):
            snapshot = apply(snapshot, goal.name_for("restart"))
        assert goal.works(snapshot)
        assert can_be_met(snapshot, goal)

    check()


def test_the_search_would_notice_a_goal_that_is_out_of_reach():
    lab = LABS["labs/decisions"]
    snapshot = walkthrough.play(lab, "beat=broken", "broken_budget=0")
    assert not can_be_met(snapshot, lab.beat_with_id["broken"])
    assert can_be_met(apply(snapshot, "broken_budget=0.3"), lab.beat_with_id["broken"])


@pytest.mark.parametrize("id", LABS)
def test_every_stop_can_be_previewed_and_a_handle_keeps_to_one_track(id):
    """Morphing cannot move a handle into a new track."""
    lab, tracks = LABS[id], {}
    for beat in lab.beats:
        shown = figure(lab.opened_at(beat))
        for track, handles in enumerate([shown.sliders, *(each.handles for each in shown.charts)]):
            for handle in handles:
                assert tracks.setdefault(handle.id, track) == track
                assert all(lab.can_preview(stop.edit.partition("=")[0]) for stop in handle.stops)
    assert tracks
