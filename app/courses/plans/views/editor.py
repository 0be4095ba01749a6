"""What the editor of every kind of page has: its entries, and what is wrong with them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, Generic, TypeVar

from app.courses.plans.page import Content
from app.display.controls import Input
from app.engine.entries import Entries, Invalid

Written = TypeVar("Written", bound=Content)


class Editor(ABC, Generic[Written]):
    """`content` is None while any entry is at fault."""

    template: ClassVar[str]
    preview_template: ClassVar[str]
    labels: ClassVar[Mapping[str, str]]
    entry_names: ClassVar[Sequence[str]]
    groups: ClassVar[Sequence[Sequence[str]]]  # of entries that give each other their meaning

    def __init__(self, entries: Entries) -> None:
        self.entries = entries
        self.content: Written | None = None
        self.errors: Mapping[str, str] = {}
        try:
            self.content = self.read(entries)
        except Invalid as cause:
            self.errors = cause.errors

    @staticmethod
    @abstractmethod
    def read(entries: Entries) -> Written: ...

    @staticmethod
    @abstractmethod
    def starting_entries(example: str) -> Entries: ...

    def input(self, name: str, shows_error: bool) -> Input:
        error = self.errors.get(name, "") if shows_error else ""
        return Input(name, self.entries.get(name, ""), error)
