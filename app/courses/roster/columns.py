"""Guess where a table's headings, names and ids are. The instructor then sees the guess.

A heading proposes or rules out, and the values under it must agree.
"""

import re
from collections.abc import Callable, Sequence
from enum import IntEnum
from itertools import permutations
from statistics import median_high
from typing import NamedTuple

from app.courses.roster.entry import EMAIL, claim_key
from app.courses.roster.headings import NAMES, Says, headings_of, is_total, what_it_says
from app.courses.roster.names import is_chinese, words_of
from app.courses.roster.systems import canvas_columns
from app.courses.roster.values import (
    ROUNDED_BY_EXCEL,
    ROWS_JUDGED,
    Column,
    is_date_or_mark,
    is_like_a_name,
    is_like_a_whole_name,
    is_like_an_id,
    is_made_from,
    unwrapped,
)
from app.parsing.spreadsheets import Rows

HEADING_LINES = 20  # the headings must be within so many lines of the top
MOST_COMPARED = 12  # columns that could hold ids, and as many that could hold names
_CELLS_OF_A_HEADING = 60  # that are read to tell it from other lines
# Under a heading that is not understood, four digits may be a mark. Five may be Excel's for a date.
_MARK_OR_DAY = re.compile(r"[34]?\d{4}")


class Columns(NamedTuple):
    """How a table is read. Lines are counted from 1, and columns from 0."""

    heading_line: int  # 0 if there are no headings
    names: Sequence[int]
    ids: Sequence[int]


class _Evidence(IntEnum):
    """That a column holds ids."""

    NONE = 0
    LAST_RESORT = 1
    VALUES = 2
    HEADING_AND_VALUES = 3


def _identifies(cell: str) -> bool:
    return bool(EMAIL.search(cell)) or is_like_an_id(unwrapped(cell))


def guess_heading_line(rows: Rows) -> int:
    rows = [row[:_CELLS_OF_A_HEADING] for row in rows[: HEADING_LINES + ROWS_JUDGED]]
    filled = [sum(map(bool, row)) for row in rows]
    usual = median_high([count for count in filled if count] or [0])

    def known(n: int) -> int:
        """A student may be called Sid, and have the role “Student”."""
        found = sum(what_it_says(cell) in (*NAMES, Says.ID, Says.EMAIL) for cell in texts(n))
        return 0 if found <= 2 * sum(map(_identifies, rows[n])) else found

    def texts(n: int) -> list[str]:
        return [cell for cell in rows[n] if cell and not _identifies(cell)]

    # A title is narrower than the table.
    top = [n for n, count in enumerate(filled[:HEADING_LINES]) if count >= min(usual, 2)]
    best = max(top, key=lambda n: (known(n), filled[n]), default=0)
    if known(best) > 1 or (known(best) and 2 * filled[best] > usual):
        return best + 1
    first = next((n for n in top if filled[n] >= usual), best)
    return first + 1 if _is_unlike(rows[first], [it for it in rows[first + 1 :] if any(it)]) else 0


def _is_unlike(row: Sequence[str], below: Rows) -> bool:
    """Whether the row has words where those below it have ids."""
    columns = (Column(n, Says.NOTHING, cells) for n, cells in enumerate(zip(*below, strict=True)))
    if above_ids := [row[it.number] for it in columns if it.holds(_identifies)]:
        return any(
            claim_key(it) and not any(map(str.isdigit, it)) and "@" not in it for it in above_ids
        )
    has_login = any(a.islower() and is_made_from(a, b) for a, b in permutations(row[:6], 2))
    return not has_login and not any(_identifies(cell) or cell.isdigit() for cell in row)


def guess_columns(rows: Rows, heading_line: int) -> Columns:
    headings = rows[heading_line - 1] if heading_line else [""] * len(rows[0])
    different = dict.fromkeys(map(tuple, rows[heading_line:]))
    body = [row for row in different if any(row) and list(row) != headings and not is_total(row)]
    body = [row for row in body if sum(map(bool, row)) > 1] or body  # without titles and notes
    canvas = canvas_columns(headings_of(rows, heading_line))
    every = (
        Column(n, what_it_says(canvas.get(n, headings[n])), [row[n] for row in body])
        for n in canvas or range(len(headings))
    )
    columns = [it for it in every if it.says not in (Says.MARK, Says.SOMETHING_ELSE) and it.values]
    if canvas:
        # Students do not know Canvas's own number for them, so it serves only if no other does.
        known = [it for it in columns if canvas[it.number] not in ("ID", "Root Account")]
        columns = known if any(it.says == Says.ID for it in known) else columns
    names = _names(columns)
    ids = _ids([it for it in columns if it not in names], names, has_headings=bool(heading_line))
    return Columns(heading_line, [it.number for it in names], sorted(it.number for it in ids))


def _headed_names(columns: Sequence[Column]) -> list[Column]:
    def headed(kind: Says) -> list[Column]:
        found = (it for it in columns if it.says == kind)
        return [it for it in found if not it.holds(_identifies) and it.holds(_has_letters)]

    given, particle, family, whole, second = map(headed, NAMES)
    whole.sort(key=lambda column: (column.holds_logins, column.variety < 0.5))
    # A Spanish name has two surnames. Any other second column repeats the first.
    family = family[:1] + [it for it in family[1:2] if not it.goes_with(family[0], _contains)]
    if bool(given) != bool(family):
        # Beside “Vorname” or “Apellidos”, a plain “Name” is the other part, or else is both.
        if whole and whole[0].goes_with((given or family)[0], _contains):
            return whole[:1]
        given, family = given or (whole or second)[:1], family or whole[:1]
    return [*given[:1], *particle[:1], *family] if given or family else (whole or second)[:1]


def _has_letters(cell: str) -> bool:
    return any(map(str.isalpha, cell))


def _contains(whole: str, part: str) -> bool:
    if is_chinese(whole):
        return part in whole
    return set(words_of(part)) <= set(words_of(whole))


def _names(columns: Sequence[Column]) -> list[Column]:
    unknown = [it for it in columns if it.says == Says.NOTHING and it.is_mostly_filled]
    words = [it for it in unknown if it.holds(is_like_a_name)][:MOST_COMPARED]
    words = [it for it in words if not it.holds_logins] or words
    logins = [it for it in columns if it not in words and (it.holds_addresses or it.holds_logins)]

    def echoes(column: Column, test: Callable[[str, str], bool] = is_made_from) -> int:
        return sum(login.goes_with(column, test) for login in logins[:MOST_COMPARED])

    # With no heading, take what the addresses are made from, or the first words that vary enough.
    enough = max(0.2, 0.8 * max((it.variety for it in words), default=0))
    likely = [it for it in words if echoes(it) or it.variety >= enough]
    found = _headed_names(columns) or sorted(likely, key=echoes, reverse=True)[:1]
    if len(found) != 1:
        return found
    [main] = found
    beside = [it for it in words if abs(it.number - main.number) == 1 and it.variety >= 0.2]
    beside = [it for it in beside if not (it.holds_logins or main.goes_with(it, _contains))]
    is_whole = main.holds(is_like_a_whole_name)
    if main.says == Says.NAME:
        beside = [it for it in beside if not (is_whole or it.holds(is_like_a_whole_name))]
    others = [it for it in beside if echoes(it) or echoes(it, _has_initial)]
    if main.says != Says.NAME and not is_whole:
        others += sorted(beside, key=lambda column: -column.variety)
    return sorted([main, *others[:1]], key=lambda column: column.number)


def _has_initial(login: str, name: str) -> bool:
    return "".join(words_of(name))[:1] == login.lstrip("#").lower()[:1]


def _evidence(column: Column, names: Sequence[Column], has_headings: bool) -> _Evidence:
    is_headed = column.says in (Says.ID, Says.EMAIL)
    if column.holds_addresses:
        return _Evidence.HEADING_AND_VALUES if is_headed else _Evidence.VALUES
    if column.says == Says.ID:
        if column.holds(is_date_or_mark) or column.holds(is_like_a_whole_name):
            return _Evidence.NONE
        is_weak = column.counts_rows or column.holds(lambda it: it.isalpha() and it.istitle())
        return _Evidence.LAST_RESORT if is_weak else _Evidence.HEADING_AND_VALUES
    if not column.is_mostly_filled or column.says == Says.SECOND_NAME:
        return _Evidence.NONE
    if column.holds_logins and any(column.goes_with(it, is_made_from) for it in names):
        return _Evidence.VALUES
    if column.says == Says.EMAIL or not column.holds(is_like_an_id) or column.holds_other_numbers:
        return _Evidence.NONE
    may_be_marks = column.says == Says.NOTHING and column.holds(_MARK_OR_DAY.fullmatch)
    return _Evidence.LAST_RESORT if may_be_marks and has_headings else _Evidence.VALUES


def _ids(columns: Sequence[Column], names: Sequence[Column], has_headings: bool) -> list[Column]:
    """Every column that can be an id, and that agrees with the surer ones on who is who."""
    evidence = {it: _evidence(it, names, has_headings) for it in columns}
    addresses = [it for it in columns if it.holds_addresses][:MOST_COMPARED]
    for column in columns:
        if any(column.goes_with(it, _is_start_of) for it in addresses):
            evidence[column] = max(evidence[column], _Evidence.VALUES)
    others = [it for it in addresses if _is_anothers(it, columns, names)]
    if others != addresses:
        evidence |= dict.fromkeys(others, _Evidence.NONE)
    ranked = sorted(filter(evidence.get, columns), key=lambda it: -evidence[it])[:MOST_COMPARED]
    chosen: list[Column] = []
    for column in ranked:
        if evidence[column] == _Evidence.HEADING_AND_VALUES:
            # A few repeated or rounded ids are faults of the file, which its reader must report.
            is_id = _tells_apart(column, names, 0.8) or column.holds(ROUNDED_BY_EXCEL.fullmatch)
        elif evidence[column] == _Evidence.VALUES and chosen:
            is_id = all(_agree(column, it) for it in chosen) and _tells_apart(column, names, 1)
        else:
            is_id = not chosen and _tells_apart(column, names, 0.8)
        if is_id:
            chosen.append(column)
    return chosen or [it for it in ranked if evidence[it] == _Evidence.HEADING_AND_VALUES][:1]


def _is_start_of(login: str, address: str) -> bool:
    return address.lower().startswith(f"{login.lstrip('#').lower()}@")


def _is_anothers(addresses: Column, columns: Sequence[Column], names: Sequence[Column]) -> bool:
    """Whether the addresses are made from some other column of names than the students'."""
    others = [it for it in columns if it.holds(is_like_a_whole_name)]
    own, other = (
        any(addresses.goes_with(it, is_made_from) for it in each[:MOST_COMPARED])
        for each in (names, others)
    )
    return other and not own


def _tells_apart(column: Column, names: Sequence[Column], share: float) -> bool:
    """A student may have several rows, so the ids are counted against the different names."""
    people = zip(*(it.keys for it in names), strict=True) if names else range(len(column.keys))
    with_id = {person for person, key in zip(people, column.keys, strict=True) if key}
    return len(set(column.keys) - {""}) >= share * len(with_id)


def _agree(one: Column, other: Column) -> bool:
    """Whether each id in either column leads to one and the same student."""
    pairs = {pair for pair in zip(one.keys, other.keys, strict=True) if all(pair)}
    is_one_to_one = len(pairs) == len(dict(pairs)) == len({key for _, key in pairs})
    in_both = set(one.keys) & set(other.keys) - {""}
    return is_one_to_one and all((key, key) in pairs for key in in_both)
