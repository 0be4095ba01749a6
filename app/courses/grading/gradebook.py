"""The file that goes back to the system from which a class's list came.

Canvas's rules are those of its lib/gradebook_importer.rb, and Moodle's are those of its
grade/import/csv/classes/load_data.php.
"""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from app.courses.grading.points import read_points
from app.courses.roster.entry import Layout, RosterEntry, System
from app.display.points import write_points
from app.parsing.numerals import Unreadable
from app.parsing.words import folded

MAX_OUT_OF = 100_000
_MOODLE_OUT_OF = Fraction(100)  # a new grade item's maximum
# Canvas skips a column whose heading has one of these, and takes “(12)” at its end for an id.
_CANVAS_TOTAL = re.compile(r"(Current|Final|Override) (Score|Points|Grade)")
_CANVAS_ID = re.compile(r"\((\d+)\)$")
_BETWEEN_THOUSANDS = re.compile(r"[,.\s](?=\d{3})")


class GradebookFile(NamedTuple):
    """A `column` is the heading of one of Canvas's assignments, or is empty for a new one."""

    layout: Layout
    class_title: str
    is_linked: bool  # whether a platform takes this class's scores in a column of its own

    @property
    def _title(self) -> str:
        # The linked column often has the class's title, and Canvas finds a column by its title.
        return f"{self.class_title} (imported)" if self.is_linked else self.class_title

    @property
    def columns(self) -> dict[str, str]:
        """An import stops later scores in a linked column, and no list says which one that is."""
        pairs = self.layout.assignments.items()
        own = self.usual_column
        return {column: points for column, points in pairs if column == own or not self.is_linked}

    @property
    def usual_column(self) -> str:
        return self._column_named(self._title)

    def _column_named(self, title: str) -> str:
        titles = ((it, _CANVAS_ID.sub("", it).strip()) for it in self.layout.assignments)
        return next((column for column, own in titles if folded(own) == folded(title)), "")

    def _new_heading(self) -> str:
        title = self._title
        if self.layout.system == System.CANVAS:
            title = _CANVAS_ID.sub(r"[\1]", _CANVAS_TOTAL.sub(lambda it: it[0].lower(), title))
        while title in self.layout.headings or self._column_named(title):
            title += " score"
        return title

    def out_of(self, column: str, typed: str, possible: Fraction) -> Fraction:
        """Canvas gives the assignment the maximum that is in the file, so it is never guessed."""
        if typed.strip():
            if not (out_of := read_points(typed, MAX_OUT_OF)) and not column:
                raise Unreadable("The maximum must be more than 0.")
            return out_of
        if not column:
            return _MOODLE_OUT_OF if self.layout.system == System.MOODLE else possible
        try:
            return read_points(_BETWEEN_THOUSANDS.sub("", self.columns[column]), MAX_OUT_OF)
        except Unreadable as cause:
            raise Unreadable(
                "Type this assignment's maximum. The list does not give it."
            ) from cause

    def write(
        self,
        entries: Sequence[RosterEntry],
        shares: Mapping[str, Fraction],
        column: str,
        out_of: Fraction,
    ) -> bytes:
        """A place with no share of the points gets no row, since an empty score erases a grade."""
        layout = self.layout
        rows = [[*map(_harmless, layout.headings), _harmless(column or self._new_heading())]]
        if layout.system == System.CANVAS:
            rows.append(
                ["Points Possible", *[""] * (len(layout.headings) - 1), write_points(out_of)]
            )
        scored = [entry for entry in entries if entry.id in shares]
        if layout.system == System.MOODLE:
            # Moodle gives a row with an empty id to the student above it, but refuses a first row.
            scored.sort(key=lambda entry: all(entry.ids))
        for entry in scored:
            pairs = zip(entry.cells, layout.identifying, strict=True)
            cells = [cell if is_identifying else _harmless(cell) for cell, is_identifying in pairs]
            rows.append([*cells, write_points(shares[entry.id] * out_of)])
        text = io.StringIO()
        csv.writer(text).writerows(rows)
        # Excel needs a byte order mark, but Canvas would take it for part of the first heading.
        return text.getvalue().encode("utf-8" if layout.system == System.CANVAS else "utf-8-sig")


def _harmless(cell: str) -> str:
    """Where Excel splits at semicolons, a formula could also start after one."""
    return re.sub(r"(^|;)(?=[\s\"]*[-+=@].)", r"\1'", cell)
