"""What a student can read on a lab's screen, and a student who acts only on what is there."""

import json
from fractions import Fraction
from functools import cached_property

from tests.lab_beats import BEATS, MOVE


class Screen:
    def __init__(self, page):
        assert page.status == 200
        self.page, self.beat = page, page.beat

    @cached_property
    def typed(self):
        """The text of each field under “Show the numbers”, by its plain name."""
        boxes = {it["name"]: it["value"] for it in self.page.select("#numbers input")}
        lists = {it.parent["name"]: it["value"] for it in self.page.select("#numbers [selected]")}
        return {name.partition("_")[2]: text for name, text in (boxes | lists).items()}

    def __getitem__(self, name):
        return number(self.typed[name])

    @cached_property
    def said(self):
        return self.page.words("#title, #prompt, #audit p")

    @cached_property
    def picture(self):
        """Its words and its description."""
        described = (it["aria-label"] for it in self.page.select("[data-picture] [role=img]"))
        return " ".join((self.page.words("[data-picture]"), *described))

    @property
    def drawing(self):
        return repr(self.page.select("[data-picture] [role=img]"))

    @property
    def is_done(self):
        return bool(self.page.select("#continue"))

    @property
    def is_green(self):
        return self.page.select_one("#audit")["data-tone"] == "done"

    @property
    def stops(self):
        """By handle, the edit of each stop by how it is spoken."""
        return {
            it["id"].removeprefix("handle-"): {text: edit for edit, text, *_ in stops}
            for it in self.page.select("[data-handle]")
            if (stops := json.loads(it["data-stops"]))
        }

    def button(self, selector):
        found = self.page.select_one(selector)
        return found.get("value") if found else None

    def edit_for(self, action):
        """For an action as tests/lab_beats.py writes it. None if the screen does not offer it."""
        if MOVE in action:
            handle, text = action.split(MOVE)
            return self.stops.get(handle, {}).get(text)
        return self.button(action) if action.startswith("#") else action

    def row(self, heading):
        rows = self.page.select("#numbers tbody tr")
        return next(it for it in rows if it.words("th") == heading).words("td")

    @property
    def tasks_done(self):
        marks = self.page.select("#tasks .mark")
        return [n for n, it in enumerate(marks, 1) if it["data-verdict"] == "correct"]


def number(text):
    text = text.removeprefix("about ").replace(",", "").replace("−", "-")
    return Fraction(text.removesuffix("%")) / (100 if text.endswith("%") else 1)


class LabStudent:
    def __init__(self, browser, id, root=""):
        self.browser, self.id, self.path = browser, id, f"{root}/{id}"
        self.open()

    def _see(self, page):
        self.screen = Screen(page)
        return self.screen

    def open(self, query=""):
        return self._see(self.browser.open(f"{self.path}?{query}".rstrip("?")))

    def edit(self, *edits):
        return self._see(self.browser.edit(self.path, *edits))

    def go(self, beat):
        return self.edit(f"beat={beat}")

    def press(self, selector):
        return self.edit(self.screen.button(selector))

    def enter(self, *changes, kind="edit"):
        """Type in fields of the screen, which are given as `name=text`."""
        edits = (f"{self.screen.beat}_{each}" for each in changes)
        return self._see(self.browser.edit(self.path, *edits, kind=kind))

    def do(self, *actions):
        for action in actions:
            self.edit(self.screen.edit_for(action))
        return self.screen

    def finish(self):
        for beat, actions in BEATS[self.id].items():
            self.go(beat)
            self.do(*actions)
        return self.screen
