"""An edit: one change, as a browser tab sends it, and the reasons why one is not applied."""

from typing import NamedTuple


class Edit(NamedTuple):
    """It sets a field to an absolute value, or runs a command. A tab numbers its edits in order."""

    tab: str
    sequence: int
    seen: int  # the revision that the tab was showing
    name: str  # of the field or the command
    value: str
    committed: bool = True  # False while the student is still typing, or arrowing through options


class Refusal(NamedTuple):
    """Why the edit with this tab and sequence number was not applied."""

    tab: str
    sequence: int
    reason: str
    is_conflict: bool


class Refused(ValueError):
    """A change that is not allowed. The message tells the user why."""


class Conflict(Refused):
    """The edit would overwrite newer work from another tab."""
