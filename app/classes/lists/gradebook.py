"""The file that goes back to the system from which a class's list came.

Canvas's rules are those of its lib/gradebook_importer.rb. Moodle's are in its manual, under
“Grade import”.
"""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction

from app.classes.homework.points import read_points, write_points
from app.classes.lists.places import Layout, Place, System
from app.parsing.numerals import Unreadable
from app.parsing.words import folded

MAX_OUT_OF = 100_000
_MOODLE_OUT_OF = Fraction(100)  # a new grade item's maximum
# Canvas skips a column whose heading has one of these, and takes “(12)” at its end for an id.
_CANVAS_TOTAL = re.compile(r"(Current|Final|Override) (Score|Points|Grade)")
_CANVAS_ID = re.compile(r"\((\d+)\)$")


def usual_out_of(layout: Layout, column: str, possible: Fraction) -> Fraction:
    """The maximum that the gradebook's column is likely to have."""
    if layout.system == System.MOODLE:
        return _MOODLE_OUT_OF
    with suppress(Unreadable):
        return read_points(layout.assignments.get(column, ""), MAX_OUT_OF) or possible
    return possible


def column_named(layout: Layout, title: str) -> str:
    """The heading of Canvas's assignment with that title, if it has one."""
    titles = ((heading, _CANVAS_ID.sub("", heading).strip()) for heading in layout.assignments)
    return next((heading for heading, own in titles if folded(own) == folded(title)), "")


def new_heading(layout: Layout, title: str) -> str:
    """Canvas would take the title of an assignment that it has for that assignment."""
    if layout.system == System.CANVAS:
        title = _CANVAS_ID.sub(r"[\1]", _CANVAS_TOTAL.sub(lambda found: found[0].lower(), title))
    return f"{title} score" if title in layout.headings or column_named(layout, title) else title


def write_gradebook(
    layout: Layout,
    places: Sequence[Place],
    heading: str,
    out_of: Fraction,
    shares: Mapping[str, Fraction],
) -> bytes:
    """`shares` has the share of the points for each place that gets a score."""
    no_score = "-" if layout.system == System.MOODLE else ""
    rows = [[*map(_harmless, layout.headings), _harmless(heading)]]
    if layout.system == System.CANVAS:
        rows.append(["Points Possible", *[""] * (len(layout.headings) - 1), write_points(out_of)])
    for place in places:
        pairs = zip(place.cells, layout.identifying, strict=True)
        cells = [cell if is_identifying else _harmless(cell) for cell, is_identifying in pairs]
        score = write_points(shares[place.id] * out_of) if place.id in shares else no_score
        rows.append([*cells, score])
    text = io.StringIO()
    # Canvas cannot read a quotation mark straight after the byte order mark, which Excel needs.
    csv.writer(text, quoting=csv.QUOTE_MINIMAL).writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def _harmless(cell: str) -> str:
    """Where Excel splits at semicolons, a formula could also start after one."""
    return re.sub(r"(^|;)(?=[\s\"]*[-+=@].)", r"\1'", cell)
