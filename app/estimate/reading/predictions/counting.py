"""Count the cases in one file. This runs in a process of its own: see process.py."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, islice, pairwise
from typing import NamedTuple

from app.estimate.reading.class_names import MOST_CLASSES, Axis, listed
from app.estimate.reading.pasted.cells import count_in
from app.estimate.reading.predictions.columns import choose_columns, choose_weight
from app.estimate.reading.predictions.formats import Row, open_file
from app.estimate.reading.predictions.records import label_in
from app.estimate.reading.predictions.sample import (
    SAMPLE_ROWS,
    Sample,
    find_headings,
    says_prediction,
)
from app.estimate.reading.questions import Questions
from app.parsing.numerals import Unreadable
from app.parsing.spreadsheets import cleaned
from app.parsing.workbook_process import cell_text

_MOST_KINDS = 10 * MOST_CLASSES**2
_TOTAL = re.compile(r"(grand )?totals?:?|sum", re.IGNORECASE)
_RULE = re.compile(r":?-{3,}:?")  # under the headings of a table in Markdown
_TOO_WIDE = (
    "Line {:,} has more cells than the table has columns, so its cells may be in the wrong "
    "columns. Put text that holds a comma or another separator in quotation marks."
)
_TOO_NARROW = (
    "Line {:,} has fewer cells than the table has columns, and spaces cannot show which cell is "
    "missing. Save the table as CSV."
)

Case = tuple[str, ...]  # a cell for each chosen column


class FileCounts(NamedTuple):
    cases: Counter[Case]  # with those that have no class
    notes: list[str]  # on the lines that are not cases


def count_file(data: bytes, axes: Sequence[Axis], file: str, questions: Questions) -> FileCounts:
    """`file` is what the questions call it."""
    rows, headings, is_spaced = open_file(data, len(axes), file, questions)
    start = [list(map(_text, row)) for row in islice(rows, SAMPLE_ROWS)]
    sample = Sample(headings, start, 0) if headings else find_headings(start, file, questions)
    columns = choose_columns(sample, axes, file, questions)
    weight = choose_weight(sample, columns, file, questions)
    cases, empty, totals = _counted(chain(sample.rows, rows), sample, columns, weight, is_spaced)
    chosen = tuple(map(sample.heading, columns))
    others = {
        "Lines of {} that were skipped as a title: {:,}.": (
            sum(map(any, start[: sample.skipped])) - (sample.skipped and bool(sample.headings))
        ),
        # Files that were joined repeat their headings.
        "Lines of {} that were skipped because they repeat the headings: {:,}.": (
            cases.pop(chosen, 0) if says_prediction(chosen[-1]) else 0
        ),
        "Lines of {} that were skipped because they hold only dashes: {:,}.": sum(
            cases.pop(case) for case in list(cases) if all(map(_RULE.fullmatch, case))
        ),
        "Lines of {} that were skipped because they are empty: {:,}.": empty,
        "Lines of {} that were skipped as totals: {:,}.": totals,
    }
    return FileCounts(cases, [note.format(file, count) for note, count in others.items() if count])


def _text(cell: object) -> str:
    return cleaned(cell_text(label_in(cell)))


def _counted(
    rows: Iterable[Row], sample: Sample, columns: Sequence[int], weight: int | None, is_spaced: bool
) -> tuple[Counter[Case], int, int]:
    """The cases, the number of empty lines among them, and of lines of totals after them."""

    @lru_cache(maxsize=_MOST_KINDS, typed=True)  # so that each spelling is cleaned only once
    def case_of(first: object, last: object) -> Case:
        return (_text(first), _text(last))[: len(columns)]

    cases: Counter[Case] = Counter()
    first_cell: object = ""
    width, last_filled, empty = len(sample.headings or sample.columns), sample.skipped, 0
    for line, row in enumerate(rows, sample.skipped + 1):
        if not row or (row[0] == "" and width > 1 and row.count("") == len(row)):
            continue
        empty += line - last_filled - 1
        last_filled = line
        if len(row) != width:
            if any(map(_text, row[width:])):
                raise Unreadable(_TOO_WIDE.format(line))
            if is_spaced and len(row) < width:
                raise Unreadable(_TOO_NARROW.format(line))
            row = [*row, *[""] * width]
        case = case_of(row[columns[0]], row[columns[-1]])
        count = 1 if weight is None else _weight(_text(row[weight]), line)
        cases[case] += count
        first_cell = row[0]
        if len(cases) > _MOST_KINDS:
            break  # it is refused below
    # A class that is called “Total” would have come before, unless each has one line.
    ends_in_totals = _TOTAL.fullmatch(_text(first_cell)) and (
        cases[case] == count if weight is None else 2 * count == cases.total()
    )
    if ends_in_totals:
        cases -= Counter({case: count})
    totals = int(bool(ends_in_totals))
    _require_few_classes(cases, columns, was_cut_short=len(cases) > _MOST_KINDS)
    # With one column, an empty line is a case that has no class, unless the file is double-spaced.
    if width == 1 and any(map(all, pairwise(sample.rows))):
        return cases + Counter({("",): empty}), 0, totals
    return cases, empty, totals


def _weight(cell: str, line: int) -> int:
    if (count := count_in(cell)) is None:
        raise Unreadable(f"Line {line:,} has “{cell[:20]}” where a count should be.")
    return count


def _require_few_classes(cases: Counter[Case], columns: Sequence[int], was_cut_short: bool) -> None:
    """A class may have a few spellings, so the exact limit is checked after they are merged."""
    values = [list(dict.fromkeys(case[n] for case in cases)) for n in range(len(columns))]
    most = max(values, key=len)
    if was_cut_short or len(most) > 3 * MOST_CLASSES:
        raise Unreadable(
            f"Column {columns[values.index(most)] + 1} has more than {MOST_CLASSES} different "
            f"values, such as {listed(most[:3])}. Choose a column of classes, and not of scores "
            "or ids."
        )
