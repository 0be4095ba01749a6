"""Read a pasted confusion matrix, and a pasted list of counts."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from app.parsing import table_cells
from app.parsing.numerals import Unreadable
from app.parsing.table_cells import Row, counts_upward, is_number, is_total

FEWEST_STATES, MOST_STATES = 2, 6
LONGEST_NAME = 24

_ONE_COUNT = re.compile(r"\d+([^\w\t;|]\d{3})*")  # 1300, 1,300 or 1 300

Rows = list[tuple[int, ...]]


class Pasted(NamedTuple):
    """A square of counts as it was laid out. `notes` say what had to be assumed or left out."""

    rows: tuple[tuple[int, ...], ...]
    names: tuple[str, ...]
    notes: tuple[str, ...]


def read_matrix(text: str) -> Pasted:
    if not (lines := table_cells.lines_of(text)):
        raise Unreadable("Paste the counts, one row of the matrix to a line.")
    counted = [line for line in lines if re.search(r"\d\W+\d", line)] or lines
    header, body = _split_header(table_cells.split(lines, table_cells.separator(counted[-1])))
    if not body:
        raise Unreadable("No row of counts was found. Part them with tabs, commas or spaces.")
    firsts = [row[0] for row in body if not is_total(row[0])]
    labelled = not any(map(is_number, firsts)) or (
        len(body[0]) > len(firsts) and (counts_upward(firsts) or set(firsts) <= set(header))
    )
    names = [row[0] for row in body] if labelled else []
    rows = [
        table_cells.read_counts(row[labelled:], f"Row {n}, count") for n, row in enumerate(body, 1)
    ]
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise Unreadable(f"Row {number} has {len(row)} counts, and row 1 has {len(rows[0])}.")

    notes = []
    if names and is_total(names[-1]) and all(map(_ends_in_total, zip(*rows, strict=True))):
        rows, names, notes = rows[:-1], names[:-1], ["The totals were left out."]
    if header and is_total(header[-1]) and all(map(_ends_in_total, rows)):
        rows, header, notes = [row[:-1] for row in rows], header[:-1], ["The totals were left out."]
    if names and is_total(names[-1]) and names[-1].lower() != "all":  # ALL is also a leukaemia
        raise Unreadable(f"The row “{names[-1]}” is not the sum of those above it.")
    _require_square(rows)

    if names and header:
        if order := table_cells.match_names(names, table_cells.as_names(header, names)):
            rows = [tuple(row[index] for index in order) for row in rows]
        else:
            notes.append(
                "The header's names differ from the rows', so its order was taken as theirs."
            )
    names = names or (header if len(header) == len(rows) else [])
    kept = tuple(" ".join(name.split())[:LONGEST_NAME] for name in names)
    return Pasted(tuple(rows), kept if all(kept) else (), tuple(notes))


def _has_counts(row: Row) -> bool:
    return any(map(is_number, row[1:]))


def _split_header(rows: list[Row]) -> tuple[Row, list[Row]]:
    """The header, if there is one, and the rows of counts."""
    above = list(takewhile(lambda row: not _has_counts(row), rows))
    body = [row for row in rows[len(above) :] if any(map(is_number, row))]
    if len(body) > FEWEST_STATES and _is_numeric_header(body[0], body[1:]):
        return body[0], body[1:]
    return next((row for row in reversed(above) if row[1:]), []), body


def _is_numeric_header(first: Row, rest: Sequence[Row]) -> bool:
    """Whether the rows below confirm it. A mistyped row of counts must not pass as a header."""
    down = [row[0] for row in rest if not is_total(row[0])]
    if len(first) == len(rest) == len(rest[0]):
        return counts_upward(first)
    if not first[0] and not any(map(is_number, down)):
        return True
    return sorted(filter(is_number, first)) == sorted(down)


def _ends_in_total(line: Sequence[int]) -> bool:
    return len(line) > 1 and sum(line[:-1]) == line[-1]


def _require_square(rows: Rows) -> None:
    shape = f"This is {len(rows)} by {len(rows[0])}."
    if len(rows) != len(rows[0]):
        raise Unreadable(f"{shape} It needs as many rows as columns, without totals.")
    if not FEWEST_STATES <= len(rows) <= MOST_STATES:
        raise Unreadable(f"{shape} The limits are {FEWEST_STATES} and {MOST_STATES}.")
    if len(rows) > FEWEST_STATES and all(map(_ends_in_total, (*rows, *zip(*rows, strict=True)))):
        raise Unreadable("The last row and column look like totals. Leave them out.")


def read_list(text: str, names: Sequence[str], size: int) -> tuple[int, ...]:
    """One count for each report, along a line or down a column, with or without their names."""
    if not (lines := table_cells.lines_of(text)):
        raise Unreadable("Give the count of each report in deployment.")
    labels, entries = _entries(lines, names, size)
    counts = table_cells.read_counts(entries)
    if len(counts) == len(labels) == size + 1 and is_total(labels[-1]) and _ends_in_total(counts):
        labels, counts = labels[:-1], counts[:-1]
    if len(counts) != size:
        raise Unreadable(f"That is {len(counts)} counts, and the matrix has {size} reports.")
    order = _order(labels, names, size) if labels else range(size)
    if order is None:
        raise Unreadable(
            "These names are not the matrix's, so their order is unclear. Give the counts alone, "
            "in the matrix's order."
        )
    return tuple(counts[index] for index in order)


def _order(labels: Sequence[str], names: Sequence[str], size: int) -> Sequence[int] | None:
    """Named counts are matched to the matrix by name: `value_counts` sorts them by size."""
    given = [label[:LONGEST_NAME] for label in labels]
    numbered = ([str(start + n) for n in range(size)] for start in (0, 1))
    return next(
        filter(None, (table_cells.match_names(each, given) for each in (names, *numbered) if each)),
        None,
    )


def _entries(lines: list[str], names: Sequence[str], size: int) -> tuple[Row, Row]:
    """The list's labels, if it has any, and its counts as they were written."""
    above = list(takewhile(lambda line: not re.search(r"\d", line), lines))
    if not (body := lines[len(above) :]):
        raise Unreadable("No count was found.")
    rows = table_cells.split(body, table_cells.separator(body[0]))
    if len(body) == size and all(_ONE_COUNT.fullmatch(line.strip()) for line in body):
        if {len(row) for row in rows} == {2} and _order([row[0] for row in rows], names, size):
            raise Unreadable("Each line could be a label and a count, or one count. Use no marks.")
        return [], body
    if len(rows) == 1:
        row = rows[0][1:] if rows[0][0][:1].isalpha() and len(rows[0]) > size else rows[0]
        header = table_cells.split(above[-1:], table_cells.separator(body[0]))[0] if above else []
        if len(header) < len(row):
            return [], row
        return (
            table_cells.as_names(header, names) if len(row) == len(names) else header[-len(row) :]
        ), row
    if len(rows) == 2 and len(rows[0]) == len(rows[1]) == size > 2:  # a header of numbers
        return rows[0], rows[1]
    if {len(row) for row in rows} == {1}:
        return [], [row[0] for row in rows]
    if {len(row) for row in rows} != {2}:
        raise Unreadable(
            f"Give {size} counts along one line, or one to a line with a name before each or "
            "before none."
        )
    pairs = [row[::-1] if is_number(row[0]) and not is_number(row[1]) else row for row in rows]
    return [label for label, _ in pairs], [count for _, count in pairs]
