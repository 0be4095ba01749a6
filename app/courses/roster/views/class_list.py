"""A class's list with who has claimed each place, and an upload with how it was read."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple

from app.courses.course import Enrollment
from app.courses.roster.changes import Changes, compare
from app.courses.roster.columns import HEADING_LINES, Columns
from app.courses.roster.entry import RosterEntry
from app.courses.roster.headings import headings_of
from app.courses.roster.reading import ClassList, read_list
from app.courses.roster.roster import Roster
from app.courses.roster.systems import canvas_columns
from app.courses.roster.upload import Upload
from app.engine.edit import Refused
from app.parsing.spreadsheets import ENCODINGS, MAX_BYTES, Rows

COLUMNS_OFFERED = 40  # besides any later ones that hold names or ids


class EntryRow(NamedTuple):
    entry: RosterEntry
    holder: Enrollment | None

    @property
    def names_differ(self) -> bool:
        return bool(self.holder and self.entry.has_other_name_than(self.holder.name))


@dataclass(frozen=True)
class ListView:
    most_megabytes: ClassVar[int] = MAX_BYTES // 1024**2

    roster: Roster

    @property
    def rows(self) -> list[EntryRow]:
        return [EntryRow(entry, self.roster.holder(entry)) for entry in self.roster.entries]


class ColumnChoice(NamedTuple):
    number: int
    heading: str
    example: str


class EncodingChoice(NamedTuple):
    name: str
    label: str
    example: str


@dataclass
class ReviewView:
    upload: Upload
    encoding: str | None  # None if there is nothing to choose
    rows: Rows
    columns: Columns
    roster: Roster
    error: str = ""
    found: ClassList | None = None

    def __post_init__(self) -> None:
        try:
            self.found = None if self.error else read_list(self.rows, self.columns)
        except Refused as cause:
            self.error = str(cause)

    @property
    def encodings(self) -> list[EncodingChoice]:
        examples = self.upload.examples(self.encoding) if self.encoding else {}
        return [EncodingChoice(name, ENCODINGS[name], words) for name, words in examples.items()]

    @property
    def shown_entries(self) -> dict[str, Sequence[object]]:
        """The entries of a form that asks for exactly this reading."""
        line, names, ids = self.columns
        return {
            "upload": [self.upload.id],
            "encoding": [self.encoding] if self.encoding else [],
            "heading_line": [line],
            "ticked_for": [line],
            "names": names,
            "ids": ids,
        }

    @property
    def heading_lines(self) -> dict[int, str]:
        lines = enumerate(self.rows[:HEADING_LINES], 1)
        return {line: ", ".join(filter(None, row))[:40] for line, row in lines if any(row)}

    @property
    def choices(self) -> list[ColumnChoice]:
        """The ticked names come first and in order, because the form posts them in that order."""
        headings = headings_of(self.rows, self.columns.heading_line)
        offered = canvas_columns(headings) or range(min(len(headings), COLUMNS_OFFERED))
        first = self.found.entries[0].line - 1 if self.found else self.columns.heading_line
        return [
            ColumnChoice(n, headings[n], next((row[n] for row in self.rows[first:] if row[n]), ""))
            for n in dict.fromkeys((*self.columns.names, *sorted({*offered, *self.columns.ids})))
        ]

    @property
    def unclaimable(self) -> int:
        return sum(not entry.keys for entry in self.found.entries) if self.found else 0

    @cached_property
    def changes(self) -> Changes | None:
        return compare(self.roster, self.found) if self.found else None

    def answers_following(self, clue: str) -> dict[int, str]:
        """The answers of an instructor who trusts all the new list's names, or all its ids."""
        doubtful = self.changes.doubtful if self.changes and clue in ("names", "ids") else ()
        found = {
            it.student.number: it.with_id if clue == "ids" else it.with_name for it in doubtful
        }
        return {number: entries[0].id for number, entries in found.items() if len(entries) == 1}
