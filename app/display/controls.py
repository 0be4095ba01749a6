"""The controls of an activity's page, each with the text or the choice that it holds."""

from collections.abc import Mapping
from typing import NamedTuple

from app.display.text import width

SHORT_LABEL = 16  # letters


class Input(NamedTuple):
    name: str
    text: str
    error: str = ""

    @classmethod
    def of(cls, name: str, texts: Mapping[str, str], errors: Mapping[str, str]) -> "Input":
        return cls(name, texts[name], errors.get(name, ""))


class Choices(NamedTuple):
    """A drop-down list, or a group of radio buttons."""

    name: str
    options: tuple[tuple[str, str], ...]  # each value with its label
    chosen: str

    @property
    def is_wordy(self) -> bool:
        """Whether the labels are too long to stand side by side."""
        return any(width(label) > SHORT_LABEL for _, label in self.options)


class Button(NamedTuple):
    edit: str  # `field=value`, or a command
    text: str
    pressed: bool | None = None  # None for a button that is not a toggle
    repeats: bool = False  # whether a double click presses it twice
