"""A form's entries as they were stored or typed, with what is wrong with each."""

from collections.abc import Mapping
from typing import NamedTuple

from app.display.controls import Input


class FormEntries(NamedTuple):
    texts: Mapping[str, str]
    errors: Mapping[str, str] = {}

    def input(self, name: str) -> Input:
        return Input(name, self.texts.get(name, ""), self.errors.get(name, ""))
