"""One learner's work on one activity, and what an edit does to it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from app.engine.activity import Activity, Refused, Review, State

UNDO_DEPTH = 40
TABS_REMEMBERED = 16


class Edit(NamedTuple):
    """An absolute value, numbered by its tab. `seen` is the revision that the tab was showing."""

    tab: str
    sequence: int
    seen: int
    field: str
    value: str


class Conflict(Refused):
    """The edit would overwrite newer work from another tab."""


class Event(NamedTuple):
    """Something that stays on the record: an attempt, a hint or a reveal."""

    problem: str
    question: str
    answer: str
    verdict: str
    typed: str = ""
    mistakes: tuple[str, ...] = ()


HINT, REVEAL = "hint", "reveal"


@dataclass
class Workspace:
    state: State
    revision: int = 0
    # For each edit that can be undone, the earlier values of the fields it changed.
    history: list[dict[str, str]] = field(default_factory=list)
    # The last sequence number taken from each tab, most recent tab last.
    tabs: dict[str, int] = field(default_factory=dict)
    # The revision and the tab that last changed each field.
    writers: dict[str, tuple[int, str]] = field(default_factory=dict)
    # The events on screen. They are on the record already, so need not be looked up again.
    showing: list[str] = field(default_factory=list)
    # The record, which no edit takes back.
    credited: bool = False
    revealed: bool = False
    hints: int = 0
    attempts: int = 0
    wrong: int = 0
    tasks: int = 0  # a bit for each line of the checklist that has ever been done

    def has_taken(self, edit: Edit) -> bool:
        return edit.sequence <= self.tabs.get(edit.tab, 0)

    def take(self, activity: Activity, edit: Edit) -> None:
        """Apply an edit that has not been taken yet, or raise Refused and change nothing."""
        before = self.state
        if edit.field == "undo":
            after: State = {**before, **self.history[-1]} if self.history else before
        else:
            after = activity.apply(before, edit.field, edit.value)
        if any(after[name] != before[name] for name in activity.poses):
            after = {**after, "solution": ""}
        changed = [name for name in after if after[name] != before.get(name)]
        self._guard_newer_work(edit, changed)

        if edit.field == "undo":
            del self.history[-1:]
        elif undo := {name: before[name] for name in changed if name not in activity.disclosures}:
            self.history = [*self.history, undo][-UNDO_DEPTH:]
        self.state = after
        self.revision += 1
        self.writers.update(dict.fromkeys(changed, (self.revision, edit.tab)))
        self.tabs.pop(edit.tab, None)
        self.tabs = dict([*self.tabs.items(), (edit.tab, edit.sequence)][-TABS_REMEMBERED:])

    def _guard_newer_work(self, edit: Edit, changed: list[str]) -> None:
        # A field answers for itself, so two tabs can move two markers. A command answers for all.
        for name in {edit.field} & set(changed) if edit.field in self.state else changed:
            revision, tab = self.writers.get(name, (0, ""))
            if revision > edit.seen and not (tab == edit.tab and tab in self.tabs):
                raise Conflict("Another tab or device has changed this since.")

    def new_events(self, activity: Activity, review: Review) -> list[Event]:
        shown = {"|".join(event[:3]): event for event in self._events(activity, review)}
        before, self.showing = self.showing, list(shown)
        return [event for key, event in shown.items() if key not in before]

    def _events(self, activity: Activity, review: Review) -> Iterator[Event]:
        """What the student is being shown, that belongs on the record."""
        problem = ", ".join(self.state[name] for name in activity.poses)
        for check in review.checks.values():
            if check.is_attempt:
                typed = self.state.get(check.name, check.answer)
                names = tuple(mistake.name for mistake in check.mistakes)
                yield Event(check.problem, check.name, check.answer, check.verdict, typed, names)
        for level in range(1, int(self.state["hint"] or 0) + 1):
            yield Event(activity.part(self.state), HINT, str(level), HINT)
        if self.state["solution"]:
            yield Event(problem, REVEAL, "", REVEAL)
