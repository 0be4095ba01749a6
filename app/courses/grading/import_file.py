"""The file that goes back to the system from which the class list came.

Canvas's rules are those of its lib/gradebook_importer.rb, and Moodle's are those of its
grade/import/csv/classes/load_data.php.
"""

import csv
import io
import re
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from app.courses.grading.points import read_points
from app.courses.roster.entry import Layout, RosterEntry, System
from app.display.points import plain_points
from app.i18n import Language, _, languages, using
from app.parsing.numerals import Unreadable
from app.parsing.words import folded

MAX_OUT_OF = 100_000
_MOODLE_OUT_OF = Fraction(100)  # a new grade item's maximum
# Canvas skips a column whose heading has one of these, and takes “(12)” at its end for an id.
_CANVAS_TOTAL = re.compile(r"(Current|Final|Override) (Score|Points|Grade)")
_CANVAS_ID = re.compile(r"\((\d+)\)$")
_BETWEEN_THOUSANDS = re.compile(r"[,.\s](?=\d{3})")


class Target(NamedTuple):
    """Where one column of scores can go. A `column` is Canvas's, or is empty for a new one."""

    layout: Layout
    own_title: str
    is_linked: bool  # whether a platform takes these scores in a column of its own
    language: Language  # of a new column's heading

    def _title(self, language: Language) -> str:
        with using(language):
            title = str(self.own_title)
            # The linked column often has the same title, and Canvas finds a column by its title.
            return _("%(title)s (imported)", title=title) if self.is_linked else title

    def _as_heading(self, title: str) -> str:
        if self.layout.system != System.CANVAS:
            return title
        return _CANVAS_ID.sub(r"[\1]", _CANVAS_TOTAL.sub(lambda it: it[0].lower(), title))

    @property
    def columns(self) -> dict[str, str]:
        """An import stops later scores in a linked column, and no list says which one that is."""
        pairs = self.layout.assignments.items()
        own = self.usual_column
        return {column: points for column, points in pairs if column == own or not self.is_linked}

    @property
    def usual_column(self) -> str:
        """An earlier file may have made it in another language."""
        titles = map(self._title, (self.language, *languages().values()))
        found = (
            self._column_named(it) for title in titles for it in (title, self._as_heading(title))
        )
        return next(filter(None, found), "")

    def _column_named(self, title: str) -> str:
        titles = ((it, _CANVAS_ID.sub("", it).strip()) for it in self.layout.assignments)
        return next((column for column, own in titles if folded(own) == folded(title)), "")

    def new_heading(self, taken: Collection[str]) -> str:
        title = self._as_heading(self._title(self.language))
        while title in (*self.layout.headings, *taken) or self._column_named(title):
            with using(self.language):
                title = _("%(title)s score", title=title)
        return title

    def out_of(self, column: str, typed: str, possible: Fraction) -> Fraction:
        """Canvas gives the assignment the maximum that is in the file, so it is never guessed."""
        if typed.strip():
            if not (out_of := read_points(typed, MAX_OUT_OF)):
                raise Unreadable(_("The maximum must be more than 0."))
            return out_of
        if not column:
            return _MOODLE_OUT_OF if self.layout.system == System.MOODLE else possible
        try:
            out_of = read_points(_BETWEEN_THOUSANDS.sub("", self.columns[column]), MAX_OUT_OF)
        except Unreadable as cause:
            raise Unreadable(
                _("Type this assignment's maximum. The list does not give it.")
            ) from cause
        if not out_of:
            raise Unreadable(
                _(
                    "This assignment has 0 points in Canvas, so every score would be 0. "
                    "Type a maximum."
                )
            )
        return out_of


class FileColumn(NamedTuple):
    heading: str
    out_of: Fraction
    shares: Mapping[str, Fraction]  # of the points, by the id of a place on the list


def write_file(
    layout: Layout, entries: Sequence[RosterEntry], columns: Sequence[FileColumn]
) -> bytes:
    """A place gets a row only if it has every score, since an empty score erases a grade."""
    rows = [[_harmless(it) for it in (*layout.headings, *(each.heading for each in columns))]]
    if layout.system == System.CANVAS:
        maxima = (plain_points(each.out_of) for each in columns)
        rows.append(["Points Possible", *[""] * (len(layout.headings) - 1), *maxima])
    scored = [entry for entry in entries if all(entry.id in each.shares for each in columns)]
    if layout.system == System.MOODLE:
        # Moodle gives a row with an empty id to the student above it, but refuses a first row.
        scored.sort(key=lambda entry: all(entry.ids))
    written = cache(lambda share, out_of: plain_points(share * out_of))
    for entry in scored:
        pairs = zip(entry.cells, layout.identifying, strict=True)
        cells = [cell if is_identifying else _harmless(cell) for cell, is_identifying in pairs]
        rows.append([*cells, *(written(it.shares[entry.id], it.out_of) for it in columns)])
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    # Excel needs a byte order mark, but Canvas would take it for part of the first heading.
    return text.getvalue().encode("utf-8" if layout.system == System.CANVAS else "utf-8-sig")


def _harmless(cell: str) -> str:
    """Where Excel splits at semicolons, a formula could also start after one."""
    return re.sub(r"(^|;)(?=[\s\"]*[-+=@].)", r"\1'", cell)
