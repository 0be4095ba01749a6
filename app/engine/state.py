"""An activity's state as it is stored, and its settings as they are read."""

from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar, overload

from app.engine.field import Field, NumberSetting
from app.parsing.numerals import Unreadable

T = TypeVar("T")
# A State's attributes by name. The undo history stays in this form, as it is seldom read.
StoredState = Mapping[str, Mapping[str, str]]


@dataclass(frozen=True)
class State:
    """Each field's text exactly as it was typed, and each number setting's last valid text."""

    text: Mapping[str, str]
    last_valid: Mapping[str, str]

    @classmethod
    def opening(cls, texts: Mapping[Field, str]) -> "State":
        return cls(
            {field.name: text for field, text in texts.items()},
            {field.name: text for field, text in texts.items() if isinstance(field, NumberSetting)},
        )

    def __getitem__(self, field: Field) -> str:
        return self.text[field.name]

    def with_text(self, changes: Mapping[Field, str]) -> "State":
        text, last_valid = dict(self.text), dict(self.last_valid)
        for field, new_text in changes.items():
            if text[field.name] == new_text:
                continue
            text[field.name] = new_text
            if isinstance(field, NumberSetting):
                with suppress(Unreadable):
                    last_valid[field.name] = field.to_last_valid(new_text)
        return State(text, last_valid)

    def updated(self, part: "State") -> "State":
        """This state, with the fields that `part` holds taken from there."""
        return State({**self.text, **part.text}, {**self.last_valid, **part.last_valid})

    def part(self, names: Collection[str]) -> "State":
        return State(
            {name: self.text[name] for name in names},
            {name: self.last_valid[name] for name in names if name in self.last_valid},
        )

    def changes_since(self, before: "State") -> list[str]:
        """The names of the fields that differ."""
        texts = self.text.items() ^ before.text.items()
        last_valid = self.last_valid.items() ^ before.last_valid.items()
        return sorted({name for name, _ in texts | last_valid})


class Values:
    """The settings of a state, each read once. One that has an error gives its last valid value."""

    def __init__(self, settings: Iterable[Field], state: State) -> None:
        self.text = state.text
        self.errors: dict[str, str] = {}
        self._values = {field.name: self._read(field, state) for field in settings}

    def _read(self, field: Field, state: State) -> object:
        if not isinstance(field, NumberSetting):
            return state[field]
        try:
            return field.read(state[field])
        except Unreadable as cause:
            self.errors[field.name] = str(cause)
            return field.from_last_valid(state.last_valid[field.name])

    @overload
    def __getitem__(self, field: NumberSetting[T]) -> T: ...  # type: ignore[overload-overlap]
    @overload
    def __getitem__(self, field: Field) -> str: ...
    def __getitem__(self, field: Field) -> object:
        return self._values[field.name]

    def errors_in(self, fields: Iterable[Field]) -> dict[str, str]:
        return {each.name: self.errors[each.name] for each in fields if each.name in self.errors}
