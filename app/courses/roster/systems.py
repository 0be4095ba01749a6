"""Recognize the gradebooks that Canvas and Moodle export."""

import re
from collections.abc import Sequence

from app.courses.roster.entry import System
from app.courses.roster.headings import bare, headings_of
from app.parsing.spreadsheets import Rows

CANVAS_IDS = ("ID", "SIS User ID", "SIS Login ID", "Integration ID", "Root Account")
_CANVAS_HEADINGS = ("Student", "LastName", "FirstName", *CANVAS_IDS, "Section")
_ONLY_IN_CANVAS = re.compile(r"^SIS |Current Score|^LastName$| \(\d+\)$", re.IGNORECASE)
_TIME_OF_EXPORT = re.compile(r"1\d{9}")


def canvas_columns(headings: Sequence[str]) -> dict[int, str]:
    """For a file from Canvas, the columns that it needs back, in its order and with its words."""
    entries = {bare(heading): n for n, heading in reversed(list(enumerate(headings)))}
    found = {entries[bare(it)]: it for it in _CANVAS_HEADINGS if bare(it) in entries}
    has_names = list(found.values())[:2] in (["Student", "ID"], ["LastName", "FirstName"])
    # A list that someone made by hand may well have a student, an id and a section.
    starts_as_canvas_does = headings[:3] == ["Student", "ID", "Section"]
    is_exported = starts_as_canvas_does or any(map(_ONLY_IN_CANVAS.search, headings))
    return found if has_names and is_exported and {"ID", "Section"} <= {*found.values()} else {}


def system_of(rows: Rows, heading_line: int) -> System:
    headings = headings_of(rows, heading_line)
    if canvas_columns(headings):
        return System.CANVAS
    # In any language, Moodle ends each row with the time of the export.
    times = {row[-1] for row in rows[heading_line:] if row[-1]}
    has_time = len(times) == 1 and _TIME_OF_EXPORT.fullmatch(times.pop())
    has_grades = any(heading.lower().endswith("(real)") for heading in headings)
    return System.MOODLE if has_time or has_grades else System.OTHER
