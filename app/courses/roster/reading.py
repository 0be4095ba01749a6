"""Turn a table into a class's list, once its columns have been chosen."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from app.courses.course import MAX_STUDENTS
from app.courses.roster.columns import Columns
from app.courses.roster.entry import EMAIL, MAX_ID, IdKind, Layout, RosterEntry, claim_key
from app.courses.roster.headings import Says, headings_of, is_total, what_it_says
from app.courses.roster.names import is_chinese, words_of
from app.courses.roster.systems import CANVAS_IDS, canvas_columns, system_of
from app.courses.roster.values import ROUNDED_BY_EXCEL, unwrapped
from app.digests import fingerprint
from app.engine.edit import Refused
from app.i18n import _, thousands
from app.parsing.characters import printable
from app.parsing.spreadsheets import Rows

_CANVAS_ASSIGNMENT = re.compile(r".+ \(\d+\)")
_CANVAS_TEST_STUDENT = (
    {"test", "student"},
    {"estudiante", "de", "prueba"},
    {"alumno", "de", "prueba"},
    {"测试学生"},
)
_FORMULA = re.compile(r"=|[-+@].*[(|!]")


class LeftOut(NamedTuple):
    line: int
    text: str
    reason: str


class ClassList(NamedTuple):
    layout: Layout
    entries: Sequence[RosterEntry]
    left_out: Sequence[LeftOut] = ()


def read_list(rows: Rows, columns: Columns) -> ClassList:
    """Raises Refused, with the line that is at fault."""
    if not any(map(any, rows[columns.heading_line :])):
        raise Refused(_("This file has headings, but no students under them."))
    if not columns.ids:
        raise Refused(_("Tick at least one column of student ids or e-mail addresses."))
    headings = headings_of(rows, columns.heading_line)
    canvas = canvas_columns(headings)
    kept = canvas or {n: headings[n] for n in sorted({*columns.names, *columns.ids})}
    identifying = [n for n in kept if n in columns.ids or canvas.get(n) in CANVAS_IDS]
    family_first = sorted(
        columns.names, key=lambda n: what_it_says(headings[n]) != Says.FAMILY_NAME
    )
    entries: dict[str, RosterEntry] = {}
    above = enumerate(rows[: max(columns.heading_line - 1, 0)], 1)
    left_out = [
        LeftOut(line, _start(row), _("It is above the headings."))
        for line, row in above
        if any(row)
    ]
    for line, row in _lines(rows, columns.heading_line, {*kept, *columns.names, *columns.ids}):
        name = _whole_name(row, columns.names, family_first)
        ids, cells = [row[n] for n in columns.ids], [row[n] for n in kept]
        # Canvas gives a student of two sections two rows, which differ only in the section.
        id = fingerprint(repr([name, *(claim_key(row[n]) for n in identifying)]))
        if reason := _why_no_student(row, headings, columns, canvas):
            left_out.append(LeftOut(line, _start(row), reason))
        elif id in entries:
            left_out.append(
                LeftOut(line, name or ids[0], _("It repeats line %(line)s.", line=entries[id].line))
            )
        else:
            _require_usable_ids(line, [row[n] for n in identifying])
            entries[id] = RosterEntry(id, line, name, ids, cells)
    _require_usable_entries(list(entries.values()))
    layout = Layout(
        system_of(rows, columns.heading_line),
        list(kept.values()),
        [n in identifying for n in kept],
        [headings[n] for n in columns.ids],
        _canvas_assignments(rows, headings) if canvas else {},
        _id_kinds(list(entries.values())),
    )
    return ClassList(layout, list(entries.values()), left_out)


def _whole_name(row: Sequence[str], in_order: Sequence[int], family_first: Sequence[int]) -> str:
    """One list may have both 王小明 and Ana Soto."""
    joined = "".join(row[n] for n in family_first)
    return joined if is_chinese(joined) else " ".join(row[n] for n in in_order if row[n])


def _start(row: Sequence[str]) -> str:
    return ", ".join(list(filter(None, row))[:2])[:60]


def _lines(rows: Rows, heading_line: int, used: Collection[int]) -> Iterator[tuple[int, list[str]]]:
    for line, row in enumerate(rows[heading_line:], heading_line + 1):
        if any(row):
            cleaned = list(row)
            for n in used:
                cleaned[n] = unwrapped(row[n])
            yield line, cleaned


def _why_no_student(
    row: Sequence[str], headings: Sequence[str], columns: Columns, canvas: Mapping[int, str]
) -> str:
    if all(row[n] == headings[n] for n in columns.ids):
        return _("It repeats the headings.")
    if is_total(row):
        return _("It is a total.")
    if canvas:
        cells = {heading: row[n] for n, heading in canvas.items()}
        name = " ".join(list(cells.values())[: list(cells).index("ID")])
        if set(words_of(name)) in _CANVAS_TEST_STUDENT:
            return _("It is Canvas's test student.")
        return "" if cells["ID"] else _("It is not a student.")
    ids = [row[n] for n in columns.ids if claim_key(row[n])]
    if not ids:
        return _("It has no id or e-mail address.")
    has_name = any(row[n] for n in columns.names)
    is_word = " " in ids[0] or (bool(columns.names) and ids[0].rstrip(":").isalpha())
    return _("It is not a student.") if is_word and not has_name else ""


def _require_usable_ids(line: int, ids: Sequence[str]) -> None:
    for id in ids:
        if ROUNDED_BY_EXCEL.fullmatch(id):
            raise Refused(
                _(
                    "Line %(line)s has the id “%(id)s”, which a spreadsheet has rounded. Export "
                    "the list again, and upload it without opening it first.",
                    line=line,
                    id=id,
                )
            )
        if _FORMULA.match(id):
            raise Refused(
                _("Line %(line)s has a formula in place of an id: “%(id)s”.", line=line, id=id[:40])
            )
        if len(id) > MAX_ID:
            raise Refused(
                _(
                    "Line %(line)s has an id of more than %(limit)s characters.",
                    line=line,
                    limit=MAX_ID,
                )
            )


def _require_usable_entries(entries: Sequence[RosterEntry]) -> None:
    if not entries:
        raise Refused(_("No line has anything in the columns of ids that are ticked."))
    if len(entries) > MAX_STUDENTS:
        raise Refused(
            _(
                "This list has %(count)s students. The limit is %(limit)s.",
                count=thousands(len(entries)),
                limit=thousands(MAX_STUDENTS),
            )
        )
    holders: dict[str, RosterEntry] = {}
    for entry in entries:
        for id in filter(claim_key, entry.ids):
            if (other := holders.setdefault(claim_key(id), entry)) is not entry:
                raise Refused(
                    _(
                        "Lines %(first)s and %(second)s both have “%(id)s”, so it cannot tell "
                        "students apart. Untick that column, or correct the file.",
                        first=other.line,
                        second=entry.line,
                        id=id,
                    )
                )


def _id_kinds(entries: Sequence[RosterEntry]) -> list[str]:
    def kind(id: str) -> str:
        if EMAIL.search(id):
            return IdKind.EMAIL
        return IdKind.STUDENT_ID if any(char.isdigit() for char in id) else IdKind.USER_NAME

    return sorted(
        {kind(id) for entry in entries for id in entry.ids if claim_key(id)}, reverse=True
    )


def _canvas_assignments(rows: Rows, headings: Sequence[str]) -> dict[str, str]:
    possible = next((row for row in rows if "Points Possible" in row), [""] * len(headings))
    return {
        printable(heading): points
        for heading, points in zip(headings, possible, strict=True)
        if _CANVAS_ASSIGNMENT.fullmatch(heading) and "read only" not in points
    }
