"""The part of a page that a poll renders again."""

from typing import ClassVar, NamedTuple, Protocol


class LiveView(Protocol):
    template: ClassVar[str]


class LivePart(NamedTuple):
    view: LiveView
    stamp: str  # the next poll sends it back, and gets no content while it is current
