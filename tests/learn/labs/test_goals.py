"""Rules that hold for every goal of every lab, from whatever settings a student can reach."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.engine.edit import Refused
from app.engine.field import NumberSetting
from app.learn.labs import LABS
from app.learn.labs.common.beats import Goal
from app.learn.labs.common.run import is_ticked
from app.learn.labs.learners.model import Comparison, FittedModel
from app.learn.labs.states.grid import CELL_FIELDS
from app.learn.labs.states.views import StatesView
from app.learn.labs.views import lab_view
from app.learn.labs.views.beats import standing
from app.web.jobs import JobStatus
from tests import walkthrough
from tests.support import ImmediateJobs

NUMBERS = ["0", "1", "1/2", "1/4", "3/4", "0.3", "39/200", "1/1000", "0.999", "2", "7", "400"]
GOALS = [
    (id, beat.id)
    for id, lab in LABS.items()
    for beat in lab.snapshot().model.beats.values()
    if isinstance(beat, Goal)
]
every_goal = pytest.mark.parametrize(("id", "goal"), GOALS)


class BlankFits(ImmediateJobs):
    """A goal does not depend on what the learners' fits find, so they are not made."""

    @staticmethod
    def run(function, *arguments):
        if not arguments:
            return ImmediateJobs.run(function)
        model = FittedModel([], [], [], [], 0, 0, [])
        fit = Comparison(((0, 1), (0, 1)), 0, 0, 0, [], [], model, model, 0, 0, 0, None)
        return JobStatus(dict.fromkeys(arguments[0], fit))


def apply(snapshot, edit):
    name, _, value = edit.partition("=")
    return snapshot.activity.apply(snapshot, name, value)


def figure(snapshot):
    return lab_view(snapshot, BlankFits, in_beats=True).picture()


def moves(snapshot, goal):
    """Each edit that the beat offers."""
    if goal == "loaded":
        return [StatesView.example_paste_edit, "load"]
    shown = figure(snapshot)
    stops = [stop.edit for handle in shown.handles for stop in handle.stops]
    return [*(button.edit for button in shown.buttons), *stops]


def can_be_met(start, goal, depth=4):
    """A search that follows the beat's own handles and buttons, nearest first."""
    level, seen = [start], set()
    for _ in range(depth):
        following = []
        for snapshot in level:
            for edit in moves(snapshot, goal):
                try:
                    after = apply(snapshot, edit)
                except Refused:
                    continue
                if after.model.beats[goal].met and after.state != snapshot.state:
                    return True
                # The budget line does not change what the other handles can do, so it goes last.
                key = tuple(after.state.text.values())
                if key not in seen and not edit.startswith("opened="):
                    seen.add(key)
                    following.append(after)
        level = following[:150]
    return False


def typed_settings(lab):
    def edit(field):
        is_number = isinstance(field, NumberSetting) or field in CELL_FIELDS
        texts = list(field.options or (NUMBERS if is_number else [""]))
        return st.sampled_from(texts).map(lambda text: f"{field.name}={text}")

    return st.sampled_from(lab.settings).flatmap(edit) | st.sampled_from(walkthrough.LABS[lab.id])


@pytest.mark.slow
@every_goal
def test_a_goal_can_be_met_with_its_own_handles_or_says_why_not_and_offers_a_way(id, goal):
    lab = LABS[id]

    @settings(max_examples=20)
    @given(st.lists(typed_settings(lab), max_size=6))
    def check(edits):
        snapshot = apply(lab.snapshot(), f"beat={goal}")
        for edit in edits:
            try:
                after = apply(snapshot, edit)
            except Refused:
                continue
            if not after.model.errors and after.state.text["task"] == snapshot.state.text["task"]:
                snapshot = after
        for _ in range(3):
            beat = snapshot.model.beats[goal]
            if is_ticked(beat, snapshot.state):
                return
            said = standing(beat, snapshot)
            assert said.text or said.remedy.text
            if not said.remedy:
                break
            snapshot = apply(snapshot, said.remedy.action.edit)
        else:
            pytest.fail("The remedies do not end.")
        assert can_be_met(snapshot, goal)

    check()


def test_the_search_would_notice_a_goal_that_is_out_of_reach():
    snapshot = walkthrough.play(LABS["labs/decisions"], "beat=broken", "budget=0")
    assert not can_be_met(snapshot, "broken")
    assert can_be_met(apply(snapshot, "budget=0.3"), "broken")


@every_goal
def test_coming_to_a_goal_neither_meets_nor_ticks_it(id, goal):
    snapshot = walkthrough.play(LABS[id], f"beat={goal}")
    beat = snapshot.model.beats[goal]
    assert (beat.met, beat.obstacle, snapshot.state.text["met"]) == (False, None, "")


@pytest.mark.parametrize(("id", "task"), list(product(LABS, "1234")))
def test_opening_a_task_ticks_nothing_and_closes_no_prediction(id, task):
    opening = LABS[id].opening
    changed = walkthrough.play(LABS[id], f"task={task}").state.changes_since(opening)
    assert set(changed) <= {"task"}


@pytest.mark.parametrize("id", LABS)
def test_every_stop_can_be_previewed_and_a_handle_keeps_to_one_track(id):
    """Morphing cannot move a handle into a new track."""
    lab, tracks = LABS[id], {}
    for beat in lab.beats:
        shown = figure(walkthrough.play(lab, f"beat={beat.id}"))
        for track, handles in enumerate([shown.sliders, *(each.handles for each in shown.charts)]):
            for handle in handles:
                assert tracks.setdefault(handle.id, track) == track
                assert all(lab.can_preview(stop.edit.partition("=")[0]) for stop in handle.stops)
    assert tracks
