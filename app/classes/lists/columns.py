"""Guess where a table's headings, names and ids are. The instructor then sees the guess."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from app.classes.lists.places import EMAIL, System, claim_key
from app.parsing.spreadsheets import Rows
from app.parsing.words import folded

HEADING_LINES = 20  # the headings must be within so many lines of the top
ROWS_SEARCHED, COLUMNS_SEARCHED = 100, 40  # for names and ids
_GIVEN_NAME = re.compile(r"(student)?(first|given|fore)names?|first")
_FAMILY_NAME = re.compile(r"(student)?(last|family|sur)name|last")
_FULL_NAME = re.compile(r"(student|full|display)?names?|students?")
_EMAIL = re.compile(r"(student|university|school|campus)?e?mail(address)?")
_ID = re.compile(
    r"(student|user|net|login|sis(user|login)?|matric(ulation)?|registration|candidate|university)"
    r"(id|no|number|idnumber)|[su]?id|idnumber|username|login"
)
_ALSO_IN_A_STUDENTS_ROW = {"sid", "student", "students", "first", "last"}  # as a name or a role
_LIKE_AN_ID = re.compile(r"[A-Za-z]{0,4}\d{4,}")
CANVAS_IDS = ("ID", "SIS User ID", "SIS Login ID", "Integration ID", "Root Account")
_CANVAS_HEADINGS = ("Student", "LastName", "FirstName", *CANVAS_IDS, "Section")
_ONLY_IN_CANVAS = re.compile(r"^SIS |Current Score|^LastName$| \(\d+\)$", re.IGNORECASE)
_TIME_OF_EXPORT = re.compile(r"1\d{9}")


class Columns(NamedTuple):
    """How a table is read. Lines are counted from 1, and columns from 0."""

    heading_line: int  # 0 if there are no headings
    names: Sequence[int]
    ids: Sequence[int]


def bare(heading: str) -> str:
    return re.sub(r"[\W_]", "", folded(heading.replace("#", "no")))


def headings_of(rows: Rows, heading_line: int) -> list[str]:
    given = rows[heading_line - 1] if heading_line else [""] * len(rows[0])
    return [text or f"Column {number}" for number, text in enumerate(given, 1)]


def canvas_columns(headings: Sequence[str]) -> dict[int, str]:
    """For a file from Canvas, the columns that it needs back, in its order and with its words."""
    places = {bare(heading): n for n, heading in reversed(list(enumerate(headings)))}
    found = {places[bare(it)]: it for it in _CANVAS_HEADINGS if bare(it) in places}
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


def guess_heading_line(rows: Rows) -> int:
    def known(row: Sequence[str]) -> int:
        kinds = (_GIVEN_NAME, _FAMILY_NAME, _FULL_NAME, _EMAIL, _ID)
        found = {bare(cell) for cell in row if any(kind.fullmatch(bare(cell)) for kind in kinds)}
        return 0 if found <= _ALSO_IN_A_STUDENTS_ROW and is_student(row) else len(found)

    def filled(row: Sequence[str]) -> int:
        return sum(map(bool, row))

    def is_student(row: Sequence[str]) -> bool:

        return any(EMAIL.search(cell) or _LIKE_AN_ID.fullmatch(cell) for cell in row)

    top = rows[:HEADING_LINES]
    if known(best := max(top, key=known)):
        return top.index(best) + 1
    widest = max(top, key=filled)
    return 0 if is_student(widest) or any(map(str.isdigit, widest)) else top.index(widest) + 1


def guess_columns(rows: Rows, heading_line: int) -> Columns:
    headings = headings_of(rows, heading_line)
    canvas = canvas_columns(headings)
    columns = list(canvas or range(min(len(headings), COLUMNS_SEARCHED)))
    sample = rows[heading_line:][:ROWS_SEARCHED]
    cells = {n: [row[n] for row in sample if claim_key(row[n])] for n in columns}

    def headed(kind: re.Pattern[str]) -> list[int]:
        return [n for n in columns if cells[n] and kind.fullmatch(bare(headings[n]))]

    def holding(test: Callable[[str], object]) -> list[int]:
        return [n for n in columns if 2 * sum(bool(test(it)) for it in cells[n]) > len(cells[n])]

    def is_unique(column: int) -> bool:
        return 2 * len(set(cells[column])) > len(cells[column])

    emails = headed(_EMAIL) or list(filter(is_unique, holding(EMAIL.search)))[:1]
    numbers = headed(_ID)
    if canvas:
        # Students do not know Canvas's own number for them.
        numbers = [n for n in numbers if canvas[n] != "ID"] or numbers
    elif not numbers:
        numbers = list(filter(is_unique, holding(_LIKE_AN_ID.fullmatch)))[:1]
    ids = sorted({*numbers, *emails})
    parts = headed(_GIVEN_NAME) + headed(_FAMILY_NAME)
    names = parts if len(parts) > 1 else (headed(_FULL_NAME)[:1] + parts)
    words = (n for n in holding(re.compile(r"[^\d@]+").fullmatch) if is_unique(n))
    return Columns(heading_line, [n for n in names or list(words)[:2] if n not in ids], ids)
