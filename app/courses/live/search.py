"""Find students in a large class: by name, in a chosen order, or only those who are stuck."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from app.courses.assignment import Member
from app.courses.course import MAX_NAME
from app.courses.live.overview import Overview
from app.courses.reports.progress import Status
from app.i18n import N_
from app.parsing.words import folded

ORDERS = {
    "joined": N_("Order of joining"),
    "name": N_("Name"),
    "behind": N_("Fewest pages done"),
    "ahead": N_("Most pages done"),
}


class RosterFilter(NamedTuple):
    search: str = ""
    order: str = ""
    stuck_only: bool = False

    @classmethod
    def read(cls, entries: Mapping[str, str]) -> "RosterFilter":
        search = " ".join(entries.get("search", "").split())[:MAX_NAME]
        order = entries.get("order", "")
        return cls(search, order if order in ORDERS else "", bool(entries.get("stuck")))

    @property
    def entries(self) -> dict[str, str]:
        all = {"search": self.search, "order": self.order, "stuck": "on" if self.stuck_only else ""}
        return {name: text for name, text in all.items() if text}

    def students(self, overview: Overview) -> list[Member]:
        def done(student: Member) -> int:
            return overview.statuses(student).count(Status.DONE)

        keys: Mapping[str, Callable[[Member], Any]] = {
            "name": lambda student: folded(student.name),
            "behind": done,
            "ahead": lambda student: -done(student),
        }
        found = list(filter(self._matches, overview.students)) if self.search else overview.students
        if self.stuck_only:
            found = list(filter(overview.stuck_on, found))
        return sorted(found, key=keys[self.order]) if self.order in keys else found

    def _matches(self, student: Member) -> bool:
        """Each word is part of the name, in any order, or is the student's number."""
        return all(
            word in folded(student.name) or word == str(student.number)
            for word in folded(self.search).replace(",", " ").split()
        )
