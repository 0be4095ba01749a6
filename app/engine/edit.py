"""An edit: one change, as a browser tab sends it."""

from typing import NamedTuple

from app.engine.errors import Refused


class Edit(NamedTuple):
    """It sets a field to an absolute value, or runs a command. A tab numbers its edits in order."""

    tab: str
    sequence: int
    seen: int  # the revision that the tab was showing
    name: str  # of the field or the command
    value: str


class Refusal(NamedTuple):
    edit: Edit
    cause: Refused
