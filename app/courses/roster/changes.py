"""What a new list does to the students who have joined.

A student's score goes to whoever their place names. So they get a place on the new list unasked
only if its ids and its name both say that it is theirs.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from app.courses.course import Enrollment
from app.courses.roster.entry import Layout, RosterEntry, System
from app.courses.roster.names import Name, NameIndex
from app.courses.roster.reading import ClassList
from app.courses.roster.roster import Roster
from app.digests import fingerprint
from app.engine.edit import Refused
from app.i18n import _

MOST_NAMESAKES = 5  # that one question offers


class Claim(NamedTuple):
    student: Enrollment
    old: RosterEntry | None  # None if they have only a platform's signed ids
    with_id: Sequence[RosterEntry] = ()  # the new places that have one of their ids
    with_name: Sequence[RosterEntry] = ()

    @property
    def options(self) -> list[RosterEntry]:
        return list({entry.id: entry for entry in (*self.with_name, *self.with_id)}.values())


class Changes(NamedTuple):
    kept: Mapping[str, Claim]  # by the id of the new place
    doubtful: Sequence[Claim]
    lost: Sequence[Claim]
    dropped: Sequence[
        RosterEntry
    ]  # old places that nobody has claimed, and that the new list lacks

    @property
    def stamp(self) -> str:
        """It leaves out the kept claims, so that a class that is joining cannot hold up a list."""
        claims = [
            (claim.student.id, claim.old and claim.old.id, [it.id for it in claim.options])
            for claim in (*self.doubtful, *self.lost)
        ]
        return fingerprint(repr([claims, [entry.id for entry in self.dropped]]))

    def holders(self, answers: Mapping[int, str]) -> dict[str, str]:
        """The student in each new place. `answers` has a place's id for a student's number."""
        holders = {id: claim.student.id for id, claim in self.kept.items()}
        for claim in self.doubtful:
            for entry in claim.options:
                if entry.id == answers.get(claim.student.number):
                    if entry.id in holders:
                        raise Refused(
                            _(
                                "You chose %(place)s for two students. Choose again.",
                                place=entry.label,
                            )
                        )
                    holders[entry.id] = claim.student.id
        return holders


class _Index:
    """One list, in which places are found by their ids or by their name."""

    def __init__(self, layout: Layout | None, entries: Sequence[RosterEntry]) -> None:
        self.entries = {entry.id: entry for entry in entries}
        self.names = {entry.id: Name(entry.name) for entry in entries}
        self.keys = {entry.id: entry.keys for entry in entries}
        if layout and layout.system == System.CANVAS:
            # Canvas gives the score to whoever has this number, though no student types it.
            for entry in entries:
                self.keys[entry.id].add(f"Canvas {entry.cells[layout.headings.index('ID')]}")
        self._by_key = {key: id for id, keys in self.keys.items() for key in keys}

    def with_keys(self, keys: Iterable[str]) -> list[RosterEntry]:
        ids = {self._by_key[key] for key in keys if key in self._by_key}
        return sorted((self.entries[id] for id in ids), key=lambda entry: entry.line)

    @cached_property
    def _by_name(self) -> tuple[NameIndex, list[RosterEntry]]:
        return NameIndex(self.names.values()), list(self.entries.values())

    def named(self, name: Name) -> list[RosterEntry]:
        index, entries = self._by_name
        return [entries[place] for place in index.places_of(name)]


def compare(roster: Roster, new: ClassList) -> Changes:
    before, after = _Index(roster.layout, roster.entries), _Index(new.layout, new.entries)
    held = {entry.holder: entry for entry in roster.entries}
    kept: dict[str, Claim] = {}
    others: list[Claim] = []
    signed: list[Claim] = []
    for student in roster.students:
        with_signed_id = after.with_keys(student.signed_keys.split())
        if old := held.get(student.id):
            claim = Claim(student, old, after.with_keys(before.keys[old.id]) or with_signed_id)
            if entry := _same_person(student, old, before, after):
                kept[entry.id] = claim
            else:
                others.append(claim)
        elif with_signed_id:
            signed.append(Claim(student, None, with_signed_id))
    wanted = Counter(entry.id for claim in (*others, *signed) for entry in claim.with_id)
    for claim in signed:
        entry = signed_entry(claim.student, claim.student.signed_keys.split(), claim.with_id)
        if entry and entry.id not in kept and wanted[entry.id] == 1:
            kept[entry.id] = claim
        else:
            others.append(claim)
    others = [_with_free_options(claim, after, kept) for claim in others]
    free = (entry for entry in roster.entries if not entry.holder and entry.id not in after.entries)
    return Changes(
        kept,
        [claim for claim in others if claim.options],
        [claim for claim in others if claim.old and not claim.options],
        [entry for entry in free if not after.with_keys(before.keys[entry.id])],
    )


def signed_entry(
    student: Enrollment, keys: Collection[str], found: Sequence[RosterEntry]
) -> RosterEntry | None:
    """A platform vouches for a student's ids, but not for the places that a list gives them."""
    if len(found) != 1:
        return None
    if student.name == f"Student {student.number}" and found[0].name:
        # The platform keeps names to itself. An address, unlike a number, is one person's.
        return found[0] if any("@" in key for key in found[0].keys & {*keys}) else None
    return None if found[0].has_other_name_than(student.name) else found[0]


def _same_person(
    student: Enrollment, old: RosterEntry, before: _Index, after: _Index
) -> RosterEntry | None:
    if old.id in after.entries:
        return after.entries[old.id]
    found = after.with_keys(old_keys := before.keys[old.id])
    if len(found) != 1 or before.with_keys(new_keys := after.keys[found[0].id]) != [old]:
        return None
    [new] = found
    old_name, new_name = before.names[old.id], after.names[new.id]
    if old_name.words and old_name.text == new_name.text:
        return new
    if not old_name.words or not new_name.words:
        no_id_changed = old_keys <= new_keys or new_keys <= old_keys
        return new if no_id_changed and not new.has_other_name_than(student.name) else None
    is_respelled = (
        old_name.is_same_as(new_name)
        or (old_name.could_be(new_name) and new_name.is_same_as(Name(student.name)))
        or (len(old_keys & new_keys) > 1 and old_name.is_misspelling_of(new_name))
    )
    # Where either list has someone else of that name, the two may have changed places.
    is_alone = after.named(old_name) in ([], [new]) and before.named(new_name) in ([], [old])
    return new if is_respelled and is_alone else None


def _with_free_options(claim: Claim, after: _Index, kept: Mapping[str, Claim]) -> Claim:
    name = Name((claim.old and claim.old.name) or claim.student.name)
    return claim._replace(
        with_id=[entry for entry in claim.with_id if entry.id not in kept],
        with_name=[entry for entry in after.named(name) if entry.id not in kept][:MOST_NAMESAKES],
    )
