"""A course's students beside its list, and the claims that wait for the staff."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from app.courses.course import Enrollment
from app.courses.roster.entry import Layout, RosterEntry, claim_key
from app.courses.roster.names import Name, NameIndex


class WaitingClaim(NamedTuple):
    student: Enrollment
    entry: RosterEntry
    holder: Enrollment | None


@dataclass(frozen=True)
class Roster:
    layout: Layout | None
    entries: Sequence[RosterEntry]
    students: Sequence[Enrollment]

    @cached_property
    def by_id(self) -> dict[str, Enrollment]:
        return {student.id: student for student in self.students}

    @cached_property
    def entry_of(self) -> dict[str, RosterEntry]:
        return {entry.holder: entry for entry in self.entries if entry.holder}

    @cached_property
    def free_entries(self) -> list[RosterEntry]:
        return [entry for entry in self.entries if not entry.holder]

    @cached_property
    def without_entry(self) -> list[Enrollment]:
        return [student for student in self.students if student.id not in self.entry_of]

    @cached_property
    def _by_key(self) -> dict[str, RosterEntry]:
        return {key: entry for entry in self.entries for key in entry.keys}

    def holder(self, entry: RosterEntry) -> Enrollment | None:
        return self.by_id.get(entry.holder or "")

    @cached_property
    def waiting(self) -> list[WaitingClaim]:
        return [
            WaitingClaim(student, entry, self.holder(entry))
            for student in self.without_entry
            if student.claim and (entry := self._by_key.get(claim_key(student.claim)))
        ]

    @cached_property
    def unclaimed(self) -> list[RosterEntry]:
        """The free places for which no claim is waiting."""
        claimed = {claim.entry.id for claim in self.waiting}
        return [entry for entry in self.free_entries if entry.id not in claimed]

    def holder_of_signed_place(self, student: Enrollment) -> Enrollment | None:
        """Another student, who has the place that a platform says is this one's."""
        keys = student.signed_keys.split() if student.id not in self.entry_of else ()
        holders = (self.holder(self._by_key[key]) for key in keys if key in self._by_key)
        return next(filter(None, holders), None)

    @cached_property
    def disputes(self) -> list[WaitingClaim]:
        """The claims on places that someone else holds. A platform's signed id is a claim too."""
        signed = (
            WaitingClaim(student, entry, holder)
            for student in self.without_entry
            for key in student.signed_keys.split()
            if (entry := self._by_key.get(key))
            and (holder := self.holder(entry))
            and entry.keys.isdisjoint(holder.signed_keys.split())
            # An address, unlike a number, is one person's.
            and ("@" in key or not entry.has_other_name_than(student.name))
        )
        claims = (*self.waiting, *signed)
        return list({(it.student.id, it.entry.id): it for it in claims if it.holder}.values())

    @cached_property
    def sure_entry_of(self) -> dict[str, RosterEntry]:
        """The places that are not in doubt. No file may give a student's score to any other."""
        in_doubt = {it.entry.id for it in self.disputes} | {it.id for it in self.misplaced.values()}
        return {id: entry for id, entry in self.entry_of.items() if entry.id not in in_doubt}

    @cached_property
    def misplaced(self) -> dict[Enrollment, RosterEntry]:
        """Those who hold a place with another name, while the one with their own name is free."""
        held = ((it, self.entry_of.get(it.id)) for it in self.students if self.free_entries)
        odd = {it: entry for it, entry in held if entry and entry.has_other_name_than(it.name)}
        free = NameIndex(Name(entry.name) for entry in self.free_entries if odd)
        return {it: entry for it, entry in odd.items() if free.places_of(Name(it.name))}
