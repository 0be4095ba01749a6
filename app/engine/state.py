"""An activity's state, as it is stored."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import ClassVar, Protocol, TypeVar

from app.parsing.numerals import Unreadable

# A State's attributes by name. The undo history stays in this form, as it is seldom read.
StoredState = Mapping[str, Mapping[str, str]]


class Key(Protocol):
    """What a state needs to know of a field."""

    keeps_last_valid: ClassVar[bool]

    @property
    def name(self) -> str: ...

    def to_last_valid(self, text: str) -> str: ...


AnyKey = TypeVar("AnyKey", bound=Key)


@dataclass(frozen=True)
class State:
    """Each field's text exactly as it was typed, and each number setting's last valid text."""

    text: Mapping[str, str]
    last_valid: Mapping[str, str]

    @classmethod
    def opening(cls, texts: Mapping[AnyKey, str]) -> "State":
        return cls(
            {field.name: text for field, text in texts.items()},
            {field.name: text for field, text in texts.items() if field.keeps_last_valid},
        )

    def __getitem__(self, field: Key) -> str:
        return self.text[field.name]

    def with_text(self, changes: Mapping[AnyKey, str]) -> "State":
        text, last_valid = dict(self.text), dict(self.last_valid)
        for field, new_text in changes.items():
            if text[field.name] == new_text:
                continue
            text[field.name] = new_text
            if field.keeps_last_valid:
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
