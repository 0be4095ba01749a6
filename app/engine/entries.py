"""Read the entries of a form or a file, and gather what is wrong with each."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar

from app.engine.edit import Refused
from app.i18n import _, with_commas
from app.parsing.numerals import Unreadable
from app.parsing.words import read_words

Entries = Mapping[str, str]
Value = TypeVar("Value")


class Invalid(Refused):
    """`errors` has a message for each entry that is at fault, by the entry's name."""

    def __init__(self, errors: Mapping[str, str]) -> None:
        super().__init__(next(iter(errors.values())))
        self.errors = errors


class Reader:
    """It goes on after an error, so that all of them can be shown at once."""

    def __init__(self, entries: Entries) -> None:
        self._entries = entries
        self.errors: dict[str, str] = {}

    @contextmanager
    def checking(self, name: str) -> Iterator[None]:
        try:
            yield
        except Unreadable as cause:
            self.errors.setdefault(name, str(cause))

    def words(self, name: str, limit: int, if_empty: str = "") -> str:
        with self.checking(name):
            return read_words(self._entries.get(name, ""), limit, if_empty)
        return ""

    def number(self, name: str, read: Callable[[str], object], *, optional: bool = False) -> str:
        """A number is kept as it was typed, once it is known to be readable."""
        text = " ".join(self._entries.get(name, "").split())
        with self.checking(name):
            if text or not optional:
                read(text)
        return text

    def has(self, name: str) -> bool:
        return bool(self._entries.get(name, "").strip())

    def value(
        self, name: str, read: Callable[[str], Value], *, optional: bool = False
    ) -> Value | None:
        """None if the entry is at fault, or is optional and empty."""
        text = self._entries.get(name, "").strip()
        with self.checking(name):
            return read(text) if text or not optional else None
        return None

    def option(self, name: str, options: Collection[str]) -> str:
        if (chosen := self._entries.get(name, "")) not in options:
            self.errors[name] = _(
                "Choose one of these: %(options)s.", options=with_commas(filter(None, options))
            )
        return chosen

    def require_no_errors(self) -> None:
        if self.errors:
            raise Invalid(self.errors)
