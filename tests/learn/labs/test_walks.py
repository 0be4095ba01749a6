"""Random walks through each lab. The student sees only the page, and the rules are restated."""

from contextlib import suppress
from fractions import Fraction
from random import Random
from urllib.parse import urlencode

import pytest

from app.learn.labs import LABS
from tests.lab_beats import BEATS
from tests.learn.labs.claims import CLAIMS, GOALS, claims_on
from tests.learn.labs.screen import LabStudent, number
from tests.support import Browser, everything_stored

WALKS, STEPS = 5, 250
# A long walk soon has every tick, so short ones try each goal while it can still be earned.
SHORT_WALKS, SHORT_STEPS = 8, 6
NUMBERS = [
    "0",
    "1",
    "10",
    "1/2",
    "1/4",
    "3/4",
    "2/3",
    "0.3",
    "10%",
    "1%",
    "0.999",
    "2",
    "3",
    "4",
    "7",
    "200",
    "400",
    "3/",
    "x",
]
ACTIONS = {
    **{"onward": 20, "back": 7, "jump": 3, "work": 14, "drag": 14, "type": 12, "half_type": 5},
    **{"half_solve": 5, "copy": 6, "choose": 5, "link": 3, "undo": 4, "refresh": 2, "remedy": 9},
}
NEAR_ACTIONS = {"drag": 1, "type": 2, "half_solve": 1, "copy": 3, "link": 1, "undo": 1}


class Walker(LabStudent):
    """Each action gives the edit that it has committed, if it has committed one."""

    def __init__(self, app, id, seed):
        super().__init__(Browser(app, whole_page=True), id)
        self.db, self.rng, self.links = app.extensions["db"], Random(f"{id} {seed}"), []
        self.plans = {}
        self.others = {row.learner for row in everything_stored(self.db)["workspaces"]}

    def ticks(self):
        rows = everything_stored(self.db)["workspaces"]
        return {
            it for row in rows if row.learner not in self.others for it in row.state["met"].split()
        }

    def _commit(self, edit):
        if edit:
            self.edit(edit)
        return edit

    def onward(self):
        self._commit(self.screen.button("#skip") or f"beat={next(iter(BEATS[self.id]))}")

    def back(self):
        self._commit(self.screen.button("#back"))

    def jump(self):
        self.press(f"#task-{self.rng.randint(1, 4)}")

    def work(self):
        """A guess, then a new start, and then the things that finish the beat, one at a time."""
        beat = self.screen.beat
        if not self.plans.get(beat):
            self.plans[beat] = ["#restart", *BEATS[self.id][beat]]
            return self.type()
        return self._commit(self.screen.edit_for(self.plans[beat].pop(0)))

    def drag(self):
        handles = list(self.screen.stops.values())
        return (
            self._commit(self.rng.choice([*self.rng.choice(handles).values()])) if handles else None
        )

    def _box(self):
        boxes = self.screen.page.select("#sheet [type=text]")
        # The first box is usually the goal's own.
        return self.rng.choice([boxes[0], self.rng.choice(boxes)])["name"] if boxes else None

    def type(self):
        name = self._box()
        return self._commit(name and f"{name}={self.rng.choice(NUMBERS)}")

    def half_type(self):
        if name := self._box():
            self._see(self.browser.type(self.path, f"{name}={self.rng.choice(NUMBERS)}"))

    def half_solve(self):
        """Pause in a box while it holds what finishes the beat."""
        actions = BEATS[self.id][self.screen.beat]
        edit = self.screen.edit_for(actions[-1]) if actions else None
        if edit and self.screen.page.select(f"[type=text][name='{edit.partition('=')[0]}']"):
            self._see(self.browser.type(self.path, edit))

    def copy(self):
        """Give a field nearly the number of another, which can meet a goal from the wrong side."""
        boxes = self.screen.page.select("#numbers [type=text]")
        with suppress(IndexError, ValueError, ZeroDivisionError):
            near = number(self.rng.choice(boxes)["value"]) * Fraction(9, 10)
            return self._commit(f"{self.rng.choice(boxes)['name']}={near}")
        return None

    def choose(self):
        options = self.screen.page.select("#numbers option")
        option = self.rng.choice(options) if options else None
        return self._commit(option and f"{option.parent['name']}={option['value']}")

    def link(self):
        """One that was copied earlier, or one with a task and any settings."""
        shared = [it for it in LABS[self.id].apparatus.settings if it.shared]
        chosen = self.rng.sample(shared, min(len(shared), 2))
        query = {it.name: self.rng.choice(list(it.options or NUMBERS)) for it in chosen}
        made_up = urlencode(query | {"task": self.rng.randint(1, 4)})
        self.open(self.rng.choice([made_up, self.rng.choice(self.links or [made_up])]))

    def refresh(self):
        self.open()

    def undo(self):
        self.edit("undo")

    def remedy(self):
        return self._commit(self.screen.button("#remedy"))


def is_as_asked(id, screen):
    """A screen whose numbers cannot be used, or that has given up its prompt, meets no goal."""
    with suppress(ZeroDivisionError, IndexError):
        return bool(screen.page.select("#prompt")) and GOALS[id][screen.beat][1](screen)
    return False


def check_ticks(id, edit, new, screen, was_met):
    """Rule 9. `was_met` is None if a half-typed number has met the goal, so that either is fair."""
    name = (edit or "").partition("=")[0]
    assert new <= {screen.beat}
    if screen.beat not in GOALS[id]:
        assert not new or (name == screen.beat and "Correct." in screen.said)
        return
    is_own = name in [f"{screen.beat}_{it}" for it in GOALS[id][screen.beat][0].split()]
    is_met = is_as_asked(id, screen)
    assert not new or (is_own and is_met and not was_met), edit
    assert screen.is_done or not (is_own and is_met and was_met is False), edit
    assert is_met or not screen.is_green


@pytest.mark.slow
@pytest.mark.parametrize("id", LABS)
def test_on_any_walk_ticks_are_earned_claims_hold_and_finished_beats_stay(app, id):
    claimed, with_claims, ticked = set(), set(), set()
    for seed, goal in enumerate([None] * WALKS + list(GOALS[id]) * SHORT_WALKS):
        walker, ticks, left = Walker(app, id, seed), set(), {}
        actions, steps = (NEAR_ACTIONS, SHORT_STEPS) if goal else (ACTIONS, STEPS)
        if goal:
            walker.go(goal)
        half_typed = set()  # the goals that a number has met before it was committed
        for _ in range(steps):
            (action,) = walker.rng.choices(list(actions), list(actions.values()))
            if walker.plans.get(walker.screen.beat) and walker.rng.random() < 0.8:
                action = "work"
            before = walker.screen
            edit = getattr(walker, action)()
            screen = walker.screen
            walker.links.append(screen.page.select_one("#share")["href"].partition("?")[2])

            new, ticks = walker.ticks() - ticks, walker.ticks()
            was_met = before.beat in GOALS[id] and is_as_asked(id, before)
            if action.startswith("half") and not was_met:
                half_typed.add(before.beat)
            check_ticks(
                id, edit, new, screen, None if was_met and before.beat in half_typed else was_met
            )
            half_typed -= {before.beat} if edit else set()
            ticked |= new

            assert "Drag" not in screen.page.words("#prompt") or screen.stops, screen.said
            for pattern, holds in claims_on(id, screen):
                assert holds, (pattern, screen.said, screen.typed)
                claimed.add(pattern)
                with_claims.add(screen.beat)

            # Rule 8. Only its own edits, Undo and a link change what a finished beat shows.
            if action in ("undo", "link"):
                left.clear()
            if screen.beat != before.beat and screen.beat in left:
                assert (screen.drawing, screen.typed) == left[screen.beat]
            left.pop(screen.beat, None)
            if screen.is_done and not LABS[id].beat_with_id[screen.beat].is_only_read:
                left[screen.beat] = screen.drawing, screen.typed
    assert claimed == set(CLAIMS[id])
    assert ticked >= set(GOALS[id])
    assert with_claims | set(GOALS[id]) >= {beat.id for beat in LABS[id].beats if beat.fields}


@pytest.mark.parametrize("id", LABS)
def test_every_goal_is_restated(id):
    assert list(GOALS[id]) == [beat.id for beat in LABS[id].beats if beat.goal]
