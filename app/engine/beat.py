"""Beats: an activity shown one idea at a time.

Every field is accepted at any beat, and credit comes from the tasks alone.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any, NamedTuple

from app.engine.field import Field, Kind
from app.engine.snapshot import Snapshot
from app.engine.state import State
from app.i18n import N_

Condition = Callable[[Snapshot[Any]], bool]
# A text that depends on the work is a function. `Beat.say` decides what that is given.
Text = str | Callable[[Any], str]

BEAT = "beat"  # the field with the id of the beat on screen. While it is empty, the work decides.
WHOLE, IN_BEATS = "whole", "beats"


def _follow_the_work(state: State) -> State:
    return State({**state.text, BEAT: ""}, state.last_valid)


# Empty until the student chooses on this page.
LAYOUT = Field("layout", Kind.VIEW, options=("", WHOLE, IN_BEATS), on_change=_follow_the_work)


class Action(NamedTuple):
    """A button that makes an edit."""

    edit: str
    text: str


@dataclass(frozen=True, eq=False)
class Beat:
    """One picture, one prompt and one thing to do. The id is stored, so it never changes."""

    id: str
    title: Text
    prompt: Text
    _: KW_ONLY
    picture: str
    story: str = ""  # an instructor's own words, which are shown as they are before the prompt
    answer: str = ""  # the name of the field that it asks for
    keywords: bool = False  # whether the keywords are offered, as buttons or as the options' names
    action: Action | None = None
    uses: Collection[str] = ()  # the other fields and commands whose changes can be seen on it
    goal: Condition | None = None  # by default, that the answer is right
    needs: Sequence["Beat"] = ()  # earlier beats without which it makes no sense
    reminder: str = ""  # shown on the beats that need it, while it is not done
    feedback: Text = ""
    explanation: Text = ""  # shown once it is done
    result: str = ""  # the line that stays on the later beats
    hints: Sequence[Text] = ()
    skip_text: str = N_("Skip")
    optional: bool = False  # work that is under way does not go back to it

    @cached_property
    def is_only_read(self) -> bool:
        return not self.goal and not self.answer

    @property
    def has_controls(self) -> bool:
        return bool(self.uses)

    def say(self, text: Text, snapshot: Snapshot[Any]) -> str:
        return str(text if isinstance(text, str) else text(snapshot))

    def is_done(self, snapshot: Snapshot[Any]) -> bool:
        if self.is_only_read:
            return True
        return self.goal(snapshot) if self.goal else snapshot.checks[self.answer].earns_credit

    def shows_any(self, names: Collection[str]) -> bool:
        return not self._shown_names.isdisjoint(names)

    @cached_property
    def _shown_names(self) -> frozenset[str]:
        return frozenset((self.answer, *self.uses))


def tasks_done(*ids: str) -> Condition:
    return lambda snapshot: all(task.done for task in snapshot.tasks if task.id in ids)


def is_complete(snapshot: Snapshot[Any]) -> bool:
    return snapshot.complete


def beat_fields(beats: Sequence[Beat]) -> Sequence[Field]:
    ids = ("", *(beat.id for beat in beats))
    return (Field(BEAT, Kind.VIEW, options=ids), LAYOUT) if beats else ()


def first_open_beat(beats: Sequence[Beat], snapshot: Snapshot[Any]) -> Beat | None:
    left = [beat for beat in beats if not beat.is_done(snapshot)]
    if any(not (beat.optional or beat.is_only_read or beat in left) for beat in beats):
        left = [beat for beat in left if not beat.optional]
    return next(iter(left), None)
