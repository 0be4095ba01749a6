"""The record of who changed a grade, and when."""

from collections.abc import Callable, Iterator, Mapping
from enum import StrEnum
from typing import NamedTuple

from app.courses.assignment import Assignment
from app.courses.grading.rubric import in_own_words
from app.courses.grading.settings import Adjustments
from app.courses.grading.times import as_entry, entry_in_full, in_short
from app.display.points import plain_points
from app.i18n import _, local_number, pgettext


class What(StrEnum):
    """The values are stored, and are in an export."""

    MARK = "mark"
    POINTS = "points"
    EXTENSION = "extension"
    MERGE = "merge"


class Change(NamedTuple):
    """An empty value stands for none. A merge has the other student `before` it."""

    what: str
    page: str
    before: str
    after: str


class RecordedChange(NamedTuple):
    assignment_id: str
    number: int  # the student's
    name: str
    staff_name: str
    at: float
    change: Change

    def when(self, assignment: Assignment) -> str:
        return in_short(self.at, assignment.course.zone)

    def subject(self, assignment: Assignment) -> str:
        what, page = self.change.what, assignment.pages_ever.get(self.change.page, self.change.page)
        if what == What.MARK:
            return _("The mark on %(page)s", page=page)
        if what == What.POINTS:
            return _("The points set for %(page)s", page=page) if page else _("The whole score")
        return _("The extension") if what == What.EXTENSION else _("A merge")

    @property
    def values(self) -> list[str]:
        """Before and after, for a reader. What is stored is the same in every language."""
        what, _page, *values = self.change
        write = _WRITERS.get(what, str)
        return [
            write(it) if it else pgettext("no mark, points or extension", "none") for it in values
        ]


_WRITERS: Mapping[str, Callable[[str], str]] = {
    What.MARK: in_own_words,
    What.POINTS: local_number,
    What.EXTENSION: lambda stored: entry_in_full(stored[:16], stored[17:]),
}


def changes_between(before: Adjustments, after: Adjustments, zone: str) -> Iterator[Change]:
    old, new = (
        {page: plain_points(it) for page, it in each.override.points.items()}
        for each in (before, after)
    )
    for page in sorted({*old, *new}):
        if old.get(page) != new.get(page):
            yield Change(What.POINTS, page, old.get(page, ""), new.get(page, ""))
    if before.extension != after.extension:
        times = (as_entry(it.extension, zone).replace("T", " ") for it in (before, after))
        was, now = (time and f"{time} {zone}" for time in times)
        yield Change(What.EXTENSION, "", was, now)
