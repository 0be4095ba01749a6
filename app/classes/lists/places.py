"""A place on a class's list, and the ids with which a student claims it."""

import re
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from app.engine.errors import Refused
from app.parsing.characters import plain
from app.parsing.words import folded

MAX_ID = 254  # characters, as in the longest e-mail address
EMAIL = re.compile(r"(?<![^\s<>(),;:])[^\s<>(),;:@]+@[^\s<>(),;:@]+")
_NO_ID = ("", "-", "--", "?", "n/a", "#n/a", "na", "nan", "none", "null", "tbd", "unknown")


class System(StrEnum):
    """Where a list came from. The values are stored."""

    CANVAS = "Canvas"
    MOODLE = "Moodle"
    OTHER = "other"


class Layout(NamedTuple):
    """What the gradebook file needs to know of the file that was uploaded."""

    system: str
    headings: Sequence[str]  # of each place's `cells`
    identifying: Sequence[bool]  # for each of those, whether the system finds students by it
    id_headings: Sequence[str]  # of each place's `ids`
    assignments: dict[str, str]  # Canvas's own columns, with the points possible in each
    id_kinds: Sequence[str]  # what a student is asked for, in plain words


class Place(NamedTuple):
    id: str
    line: int  # in the file
    name: str
    ids: Sequence[str]
    cells: Sequence[str]
    learner: str | None = None  # the member who has claimed it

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
        """If the two share no word, the student may have typed someone else's id."""
        listed, typed = (set(re.findall(r"\w+", folded(each))) for each in (self.name, name))
        return bool(listed) and listed.isdisjoint(typed)


class CannotClaim(Refused):
    """The id is not on the list, or its place is taken."""


class NameDiffers(CannotClaim):
    """The student must confirm the claim, because one wrong digit often gives a classmate's id."""


def claim_key(text: str) -> str:
    """The same for an id as it is listed and as a student types it. Empty if it is no id."""
    text = plain(text[: 2 * MAX_ID])
    if "@" in text and (email := EMAIL.search(text)):
        return email[0].strip('".')
    text = text.replace(" ", "").strip('"')
    if text in _NO_ID:
        return ""
    text = text.strip("#.")
    # A spreadsheet drops the zeros before a number, and may group its digits or add “.0”.
    if number := re.fullmatch(r"(\d[\d,.-]*?)(?:[.,]00?)?", text):
        return re.sub(r"\D", "", number[1]).lstrip("0") or "0"
    return text


def read_claim(text: str) -> str:
    if not (key := claim_key(text)):
        raise Refused("Type your student id or your e-mail address.")
    return key


def keeping_claims(new: Sequence[Place], old: Sequence[Place]) -> list[Place]:
    """A claim follows its ids to the new list, unless they now lead to different students."""
    by_key = {key: place.id for place in new for key in place.keys}
    claims: dict[str, list[str]] = {place.id: [] for place in new}
    for place in old:
        found = {place.id} & claims.keys() or {by_key[key] for key in place.keys if key in by_key}
        if place.learner and len(found) == 1:
            claims[found.pop()].append(place.learner)
    return [it._replace(learner=claims[it.id][0]) if len(claims[it.id]) == 1 else it for it in new]


def with_signed_claims(places: Sequence[Place], signed: Mapping[str, Sequence[str]]) -> list[Place]:
    """`signed` has the keys that a platform gave for each student. They take free places only."""
    placed = {place.learner for place in places}
    waiting = {key: id for id, keys in signed.items() if id not in placed for key in keys}
    claimed = []
    for place in places:
        found = {waiting[key] for key in place.keys if key in waiting} - placed
        if not place.learner and len(found) == 1:
            place = place._replace(learner=found.pop())
            placed.add(place.learner)
        claimed.append(place)
    return claimed
