"""How a lab reads a beat's settings, and how a change to them is stored."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from app.engine.field import Field, Values, set_fields
from app.engine.state import State
from app.learn.labs.common.beat import Changes, LabBeat, LabSnapshot, Setup

SETUPS_KEPT = 1024


@dataclass(frozen=True, eq=False)
class Apparatus:
    """All of a lab's settings, and the experiment that they make. That holds no sentences."""

    settings: Sequence[Field]
    experiment: Callable[[Values], Any]
    # By the name of a setting, why it cannot be used.
    errors: Callable[[Values], Mapping[str, str]] = lambda values: values.errors
    # For settings that must agree: the changes that the given ones bring with them.
    consequences: Callable[[State, Changes], Changes] | None = None

    def completed(self, state: State, changes: Changes) -> Changes:
        return {**changes, **self.consequences(state, changes)} if self.consequences else changes

    def values(self, beat: LabBeat, state: State) -> Values:
        return Values(self.settings, self._settings_of(beat, state))

    def _settings_of(self, beat: LabBeat, state: State) -> State:
        """Under their plain names."""
        own = {setting.name: stored.name for setting, stored in beat.fields.items()}
        texts = {name: state.text[stored] for name, stored in own.items()}
        last_valid = {it: state.last_valid[own[it]] for it in own if own[it] in state.last_valid}
        return first_settings(self, beat).updated(State(texts, last_valid))

    def write(self, state: State, beat: LabBeat, changes: Changes) -> State:
        """Raises Refused. Changes to settings that the beat does not have are left out."""
        for setting, text in changes.items():
            setting.validate(text)
        changes = self.completed(self._settings_of(beat, state), changes)
        own = {beat.fields[it]: text for it, text in changes.items() if it in beat.fields}
        return set_fields(state, own)

    def change(
        self,
        before: LabSnapshot,
        beat: LabBeat,
        changes: Changes,
        later: Sequence[LabBeat],
        is_move: bool,
    ) -> LabSnapshot:
        """The later beats take over what is given, unless they are finished or were changed.

        A move that is left halfway must not put a later beat at odds with its own words.
        """
        state = self.write(before.state, beat, changes)
        was, now = beat.texts(before.state), beat.texts(state)
        for other in later:
            common = [setting for setting in other.given if setting in beat.given]
            if all(was[it] == now[it] for it in common):
                continue
            own, first = other.texts(before.state), first_settings(self, other)
            follows = any(all(own[it] == texts[it] for it in common) for texts in (was, first))
            if follows and (other.is_only_read or not other.is_done(before)):
                taken = self.write(state, other, {it: now[it] for it in common})
                if not is_move or other.works(before.with_state(taken)):
                    state = taken
        return before.with_state(state)


@lru_cache(maxsize=SETUPS_KEPT)
def first_settings(apparatus: Apparatus, beat: LabBeat) -> State:
    defaults = State.opening({setting: setting.default for setting in apparatus.settings})
    return defaults.with_text(apparatus.completed(defaults, beat.start))


class SetupsOfState(dict[LabBeat, Setup]):
    """A beat's settings are read when they are first needed."""

    def __init__(self, apparatus: Apparatus, state: State) -> None:
        self._apparatus, self._state = apparatus, state

    def __missing__(self, beat: LabBeat) -> Setup:
        state, names = self._state, [stored.name for stored in beat.fields.values()]
        texts = tuple((state.text[name], state.last_valid.get(name)) for name in names)
        self[beat] = _setup(self._apparatus, beat, texts)
        return self[beat]


@lru_cache(maxsize=SETUPS_KEPT)
def _setup(apparatus: Apparatus, beat: LabBeat, texts: Sequence[tuple[str, str | None]]) -> Setup:
    """Everyone who has the same settings shares it, so it must never be changed."""
    own = dict(zip((stored.name for stored in beat.fields.values()), texts, strict=True))
    last_valid = {name: kept for name, (_, kept) in own.items() if kept is not None}
    values = apparatus.values(beat, State({name: it[0] for name, it in own.items()}, last_valid))
    return Setup(apparatus.experiment(values), bool(apparatus.errors(values)))
