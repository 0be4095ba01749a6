"""A row of the class list, which pages call a place, and the ids with which a student claims it."""

import re
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from app.courses.roster.names import Name
from app.engine.edit import Refused
from app.i18n import _
from app.parsing.characters import plain

MAX_ID = 254  # characters, as in the longest e-mail address
EMAIL = re.compile(r"(?<![^\s<>(),;:])[^\s<>(),;:@]+@[^\s<>(),;:@]+")
_NO_ID = ("", "-", "--", "?", "n/a", "#n/a", "na", "nan", "none", "null", "tbd", "unknown")


class System(StrEnum):
    """Where a list came from. The values are stored."""

    CANVAS = "Canvas"
    MOODLE = "Moodle"
    OTHER = "other"


class IdKind(StrEnum):
    """The values are stored."""

    USER_NAME = "user name"
    STUDENT_ID = "student id"
    EMAIL = "e-mail address"


class Layout(NamedTuple):
    """What the gradebook file needs to know of the file that was uploaded."""

    system: str
    headings: Sequence[str]  # of each place's `cells`
    identifying: Sequence[bool]  # for each of those, whether the system finds students by it
    id_headings: Sequence[str]  # of each place's `ids`
    assignments: dict[str, str]  # Canvas's own columns, with the points possible in each
    id_kinds: Sequence[str]  # what a student is asked for


class RosterEntry(NamedTuple):
    id: str
    line: int  # in the file
    name: str
    ids: Sequence[str]
    cells: Sequence[str]
    holder: str | None = None  # the id of the enrollment that has claimed it

    @property
    def keys(self) -> set[str]:
        return {key for key in map(claim_key, self.ids) if key}

    @property
    def first_id(self) -> str:
        return next((id for id in self.ids if claim_key(id)), "")

    @property
    def label(self) -> str:
        id = self.first_id
        return f"{self.name} ({id})" if self.name and id else self.name or id

    def has_other_name_than(self, name: str) -> bool:
        """The student may then have typed a classmate's id, or the list may have a wrong one."""
        listed = Name(self.name)
        return bool(listed.words) and not listed.could_be(Name(name))


def claim_key(text: str) -> str:
    """The same for an id as it is listed and as a student types it. Empty if it is no id."""
    text = plain(text[: 2 * MAX_ID])
    if "@" in text and (email := EMAIL.search(text)):
        return email[0].strip('".')
    text = text.replace(" ", "").strip('"')
    if text in _NO_ID:
        return ""
    text = text.strip("#.")
    if re.fullmatch(r"\d{1,2}\.?\d{3}\.?\d{3}-?[a-z]", text):  # a DNI, or a RUT that ends in K
        return re.sub("[.-]", "", text)
    # A spreadsheet drops the zeros before a number, and may group its digits or add “.0”.
    if number := re.fullmatch(r"(\d[\d,.-]*?)(?:[.,]00?)?", text):
        return re.sub(r"\D", "", number[1]).lstrip("0") or "0"
    return text


def read_claim(text: str) -> str:
    if not (key := claim_key(text)):
        raise Refused(_("Type your student id or your e-mail address."))
    return key
