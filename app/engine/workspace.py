"""One learner's work on one activity, and what edits do to it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from app.engine.activity import AnyActivity
from app.engine.command import UNDO
from app.engine.edit import Edit, Refusal
from app.engine.errors import Conflict, Refused
from app.engine.field import SOLUTION, Kind
from app.engine.record import NewEvent, Record, events_shown
from app.engine.snapshot import Snapshot
from app.engine.state import State

UNDO_DEPTH = 40
TABS_REMEMBERED = 16

# Raises if the edit is not allowed.
Permit = Callable[[AnyActivity, Edit], None]


class Applied(NamedTuple):
    """What came of some edits."""

    refusals: list[Refusal]
    events: list[NewEvent]


@dataclass
class Workspace:
    snapshot: Snapshot[Any]
    revision: int = 0
    record: Record = field(default_factory=Record)
    # For each edit that can be undone, the fields that it changed, as they were before it.
    history: list[State] = field(default_factory=list)
    # The last sequence number applied from each tab. The most recent tab is last.
    tabs: dict[str, int] = field(default_factory=dict)
    # The revision and the tab that last changed each field.
    writers: dict[str, tuple[int, str]] = field(default_factory=dict)
    # The keys of the events on screen. They are recorded already, so they are not looked up again.
    on_screen: list[str] = field(default_factory=list)

    @property
    def activity(self) -> AnyActivity:
        return self.snapshot.activity

    def apply(self, edits: Iterable[Edit], permit: Permit | None = None) -> Applied:
        """Apply edits in order. A repeated edit is skipped, and a refused one changes nothing."""
        applied = Applied([], [])
        for edit in edits:
            if edit.sequence <= self.tabs.get(edit.tab, 0):
                continue
            try:
                if permit:
                    permit(self.activity, edit)
                self._apply(edit)
            except Refused as cause:
                applied.refusals.append(Refusal(edit, cause))
                continue
            applied.events.extend(self._new_events())
            self.record.add_progress(self.snapshot)
        return applied

    def _apply(self, edit: Edit) -> None:
        after, history = self._undone() if edit.name == UNDO else self._edited(edit)
        problem_id = self.activity.problem_id
        if after.solution_shown and problem_id(after) != problem_id(self.snapshot):
            after = after.with_text({SOLUTION: ""})
        changed = after.state.changes_since(self.snapshot.state)
        self._require_no_conflict(edit, changed)

        self.snapshot, self.history = after, history
        self.revision += 1
        self.writers.update(dict.fromkeys(changed, (self.revision, edit.tab)))
        self.tabs.pop(edit.tab, None)
        self.tabs = dict([*self.tabs.items(), (edit.tab, edit.sequence)][-TABS_REMEMBERED:])

    def _undone(self) -> tuple[Snapshot[Any], list[State]]:
        if not self.history:
            return self.snapshot, []
        *earlier, last = self.history
        return self.snapshot.with_state(self.snapshot.state.updated(last)), earlier

    def _edited(self, edit: Edit) -> tuple[Snapshot[Any], list[State]]:
        before, fields = self.snapshot.state, self.activity.fields
        after = self.activity.apply(self.snapshot, edit.name, edit.value)
        changed = after.state.changes_since(before)
        if undoable := [name for name in changed if fields[name].kind is not Kind.VIEW]:
            return after, [*self.history, before.part(undoable)][-UNDO_DEPTH:]
        return after, self.history

    def _require_no_conflict(self, edit: Edit, changed: list[str]) -> None:
        # A field edit conflicts only with changes to that field, so two tabs can move two
        # markers. A command conflicts with changes to any field that it changes.
        at_stake = {edit.name} & set(changed) if edit.name in self.activity.fields else changed
        for name in at_stake:
            revision, tab = self.writers.get(name, (0, ""))
            own_change = tab == edit.tab and tab in self.tabs
            if revision > edit.seen and not own_change:
                raise Conflict("Another tab or device has changed this since.")

    def _new_events(self) -> list[NewEvent]:
        shown = {event.key: event for event in events_shown(self.snapshot)}
        before, self.on_screen = self.on_screen, list(shown)
        credited = self.record.credited
        return [NewEvent(event, credited) for key, event in shown.items() if key not in before]
