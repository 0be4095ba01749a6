"""A form's entries as they were stored or typed, with what is wrong with each."""

from collections.abc import Mapping
from typing import NamedTuple

from app.display.controls import Input
from app.engine.entries import Invalid
from app.engine.submission import Conflict, Submission


class FormEntries(NamedTuple):
    texts: Mapping[str, str]
    errors: Mapping[str, str] = {}
    opened_with: Mapping[str, str] = {}  # the entries that a change is told from

    @classmethod
    def opening(cls, stored: Mapping[str, str]) -> "FormEntries":
        return cls(stored, {}, stored)

    @classmethod
    def refused(cls, sent: Submission, stored: Mapping[str, str], fault: Invalid) -> "FormEntries":
        """It shows the changes over what is stored now.

        Once a conflict has been shown, saving again replaces the other person's entry.
        """
        if isinstance(fault, Conflict):
            return cls(sent.over(fault.stored), fault.errors, fault.stored)
        before = stored if sent.opened_with is None else sent.opened_with
        changed = {name: before.get(name, "") for name in sent.changes(stored)}
        return cls(sent.over(stored), fault.errors, {**stored, **changed})

    def input(self, name: str) -> Input:
        return Input(name, self.texts.get(name, ""), self.errors.get(name, ""))
