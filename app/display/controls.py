"""The controls of an activity's page, each with the text or the choice that it holds."""

from typing import NamedTuple


class Input(NamedTuple):
    name: str
    text: str
    error: str = ""


class Choices(NamedTuple):
    """A drop-down list, or a group of radio buttons."""

    name: str
    options: tuple[tuple[str, str], ...]  # each value with its label
    chosen: str


class Button(NamedTuple):
    edit: str  # `field=value`, or a command
    text: str
    pressed: bool | None = None  # None for a button that is not a toggle
