"""One learner's work on one activity, and what edits do to it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from app.engine.activity import AnyActivity
from app.engine.beat import BEAT, LAYOUT
from app.engine.command import LINK, RESET, UNDO
from app.engine.edit import Conflict, Edit, Refusal, Refused
from app.engine.field import HINT, SOLUTION, Kind
from app.engine.keywords import in_words
from app.engine.pacing import SELF_PACED, Pacing
from app.engine.record import Event, NewEvent, Record, answer_events, help_events
from app.engine.snapshot import Snapshot
from app.engine.state import State, StoredState
from app.i18n import _
from app.parsing.characters import printable

UNDO_DEPTH = 40
TABS_REMEMBERED = 16
REFUSALS_REMEMBERED = 20
LONGEST_EXCERPT = 160  # characters
_NOT_WORK = (Kind.VIEW, Kind.SEEN)  # these are not undone, and never conflict


class Applied(NamedTuple):
    """What came of some edits."""

    refusals: list[Refusal]
    events: list[NewEvent]


class OpenedLink(NamedTuple):
    revision: int  # the one that it made
    edit: Edit


@dataclass
class Workspace:
    activity: AnyActivity
    snapshot: Snapshot[Any]
    revision: int = 0
    record: Record = field(default_factory=Record)
    # For each edit that can be undone, the fields that it changed, as they were before it.
    history: list[StoredState] = field(default_factory=list)
    # The last sequence number applied from each tab. The most recent tab is last.
    tabs: dict[str, int] = field(default_factory=dict)
    # The revision and the tab that last changed each field.
    writers: dict[str, tuple[int, str]] = field(default_factory=dict)
    # The latest refusals, which are given again if a reply is lost and its edits are repeated.
    refusals: list[Refusal] = field(default_factory=list)
    # The field that the last edit changed, if the student has not committed it.
    uncommitted: str = ""
    # The share link that made the last change to the work, if one did.
    link: OpenedLink | None = None
    updated: float = 0  # when the learner last changed it, as of loading

    @classmethod
    def opening(cls, activity: AnyActivity) -> "Workspace":
        return cls(activity, activity.snapshot())

    def has_new_answer_since(self, revision: int) -> bool:
        changed = [name for name, (when, _) in self.writers.items() if when > revision]
        return not self.activity.answer_names.isdisjoint(changed)

    def apply(self, edits: Iterable[Edit], pacing: Pacing = SELF_PACED) -> Applied:
        """Apply edits in order. A repeated edit is skipped, and a refused one changes nothing."""
        applied = Applied([], [])
        for edit in edits:
            if edit.sequence <= self.tabs.get(edit.tab, 0):
                applied.refusals.extend(self._earlier_refusals(edit))
                continue
            try:
                applied.events.extend(self._apply(edit, pacing))
            except Refused as cause:
                applied.refusals.append(self._refuse(edit, cause))
        return applied

    def _refuse(self, edit: Edit, cause: Refused) -> Refusal:
        refusal = Refusal(edit.tab, edit.sequence, str(cause), isinstance(cause, Conflict))
        self.refusals = [*self.refusals, refusal][-REFUSALS_REMEMBERED:]
        return refusal

    def _earlier_refusals(self, edit: Edit) -> list[Refusal]:
        number = (edit.tab, edit.sequence)
        return [each for each in self.refusals if (each.tab, each.sequence) == number]

    def _apply(self, edit: Edit, pacing: Pacing) -> list[NewEvent]:
        if pacing.over:
            raise Refused(pacing.over)
        if edit.value and edit.name in self.activity.fields:
            pacing.require_may_open(self.activity.fields[edit.name])
        if self.link and self.is_from_before_link(edit):
            return self._apply_before_link(edit, pacing, self.link)
        help_before = self._open_help()
        self._change(edit)
        new_help = [event for event in self._open_help() if event not in help_before]
        events = (*answer_events(self.activity, self.snapshot, edit), *new_help)
        return self.record.take_credit(self.snapshot, events)

    def _open_help(self) -> list[Event]:
        return help_events(self.activity, self.snapshot)

    def is_from_before_link(self, edit: Edit) -> bool:
        """A link is opened while its page loads, which is before the last page's edits arrive."""
        if not self.link or edit.seen >= self.link.revision or edit.tab == self.link.edit.tab:
            return False
        if field := self.activity.fields.get(edit.name):
            return field.kind not in _NOT_WORK
        return edit.name not in (UNDO, LINK)

    def _apply_before_link(self, edit: Edit, pacing: Pacing, link: OpenedLink) -> list[NewEvent]:
        """The edit belongs to the work that the link replaced, and which Undo brings back."""
        snapshot, history = self._undone()
        writers = {name: it for name, it in self.writers.items() if it[0] != link.revision}
        earlier = replace(self, snapshot=snapshot, history=history, writers=writers, link=None)
        events = earlier._apply(edit, pacing)
        earlier._change(link.edit._replace(seen=earlier.revision))
        self._advance(edit, earlier.snapshot, earlier.history)
        self.uncommitted, self.link = "", link if earlier.link else None
        return events

    def _change(self, edit: Edit) -> None:
        after, history = self._undone() if edit.name == UNDO else self._edited(edit)
        after = self._without_outdated_help(after)
        self._require_no_conflict(edit, after.state.changes_since(self.snapshot.state))
        if history is not self.history:
            self.link = OpenedLink(self.revision + 1, edit) if edit.name == LINK else None
        self._advance(edit, after, history)

    def _advance(self, edit: Edit, after: Snapshot[Any], history: list[StoredState]) -> None:
        changed = after.state.changes_since(self.snapshot.state)
        self.snapshot, self.history = after, history
        self.uncommitted = "" if edit.committed else edit.name
        self.revision += 1
        self.writers.update(dict.fromkeys(changed, (self.revision, edit.tab)))
        others = [each for each in self.tabs.items() if each[0] != edit.tab]
        self.tabs = dict([*others, (edit.tab, edit.sequence)][-TABS_REMEMBERED:])

    def _without_outdated_help(self, after: Snapshot[Any]) -> Snapshot[Any]:
        """Help that was opened for one thing must not turn into help for another."""
        activity, before = self.activity, self.snapshot
        if after.solution_shown and activity.problem_id(after) != activity.problem_id(before):
            after = after.with_text({SOLUTION: ""})
        if after.state[HINT] and activity.hints_id(after) != activity.hints_id(before):
            after = after.with_text({HINT: ""})
        return after

    def _undone(self) -> tuple[Snapshot[Any], list[StoredState]]:
        if not self.history:
            return self.snapshot, []
        earlier, last = self.history[:-1], State(**self.history[-1])
        after = self.snapshot.with_state(self.snapshot.state.updated(last))
        return self._with_change_in_view(after, last.text), earlier

    def _edited(self, edit: Edit) -> tuple[Snapshot[Any], list[StoredState]]:
        before, fields = self.snapshot.state, self.activity.fields
        after = self.activity.apply(self.snapshot, edit.name, edit.value, committed=edit.committed)
        if edit.name != RESET:
            after = self._with_change_in_view(after, [edit.name])
        changed = after.state.changes_since(before)
        undoable = [name for name in changed if fields[name].kind not in _NOT_WORK]
        if not undoable:
            return after, self.history
        step, earlier = before.part(undoable), self.history
        # What committing a text has earned is undone together with that text.
        if edit.name not in changed and earlier and edit.name in earlier[-1]["text"]:
            step, earlier = step.updated(State(**earlier[-1])), earlier[:-1]
        return after, [*earlier, vars(step)][-UNDO_DEPTH:]

    def _with_change_in_view(self, after: Snapshot[Any], changed: Collection[str]) -> Snapshot[Any]:
        """Stay on the beat, so that its feedback can be read, unless only another shows this."""
        beats = self.activity.beats
        if not beats or BEAT in changed or LAYOUT.name in changed:
            return after
        if after.state.text[BEAT] not in ("", self.snapshot.state.text[BEAT]):
            return after  # the edit has chosen a beat, as a lab's link does
        shown = self.activity.shown_beat(self.snapshot)
        if not shown.shows_any(changed):
            showing, place = [it for it in beats if it.shows_any(changed)], beats.index(shown)
            shown = min(showing, key=lambda beat: abs(beats.index(beat) - place), default=shown)
        return after.with_text({self.activity.fields[BEAT]: shown.id})

    def _require_no_conflict(self, edit: Edit, changed: list[str]) -> None:
        # A field edit conflicts only with changes to that field, so two tabs can move two
        # markers. A command conflicts with changes to any field that it changes.
        fields = self.activity.fields
        at_stake = {edit.name} & set(changed) if edit.name in fields else changed
        for name in (name for name in at_stake if fields[name].kind not in _NOT_WORK):
            revision, tab = self.writers.get(name, (0, ""))
            own_change = tab == edit.tab and tab in self.tabs
            if revision > edit.seen and not own_change:
                raise Conflict(self._describe_conflict(edit))

    def _describe_conflict(self, edit: Edit) -> str:
        """The student is shown the other text, before they choose whether to replace it."""
        field = self.activity.fields.get(edit.name)
        if not field or field.options is not None or not (text := self.snapshot.state[field]):
            return _("Another tab or device has made a different change here.")
        excerpt = text if len(text) <= LONGEST_EXCERPT else f"{text[:LONGEST_EXCERPT]}…"
        return _(
            "Another tab or device has saved this here: “%(text)s”",
            text=in_words(printable(excerpt)),
        )
