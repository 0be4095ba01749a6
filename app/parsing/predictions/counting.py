"""Count the cases in one file. This runs in a process of its own: see process.py."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from app.parsing.class_names import MOST_CLASSES, Axis, listed
from app.parsing.delimited import delimited_rows
from app.parsing.numerals import Unreadable
from app.parsing.pasted.cells import count_in
from app.parsing.predictions import MAX_LINES
from app.parsing.predictions.columns import choose_columns, choose_weight
from app.parsing.predictions.sample import Sample, find_headings, says_prediction
from app.parsing.questions import Questions
from app.parsing.spreadsheets import cleaned, decoded, is_workbook
from app.parsing.workbook_process import cell_text, visible_sheets

SAMPLE_ROWS = 500
_MOST_SPELLINGS = 10 * MOST_CLASSES**2
_LEAVE_OUT = "The class is missing, so leave the row out"
_MISSING = {"NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null"}

Row = Sequence[object]  # a workbook's cells are also numbers and truth values
Case = tuple[str, ...]  # a cell for each chosen column


class FileCounts(NamedTuple):
    cases: Counter[Case]
    notes: list[str]


def count_file(data: bytes, axes: Sequence[Axis], file: str, questions: Questions) -> FileCounts:
    """`file` is what the questions call it."""
    rows: Iterator[Row]
    rows = _workbook_rows(data, file, questions) if is_workbook(data) else _csv_rows(data)
    start = [list(map(_text, row)) for row in islice(rows, SAMPLE_ROWS)]
    sample = find_headings(start, file, questions)
    columns = choose_columns(sample, axes, file, questions)
    weight = choose_weight(sample, columns, file, questions)
    cases = _counted(chain(start[sample.skipped :], rows), sample, columns, weight)
    headings = tuple(map(sample.heading, columns))
    if says_prediction(headings[-1]):  # files that were joined repeat their headings
        del cases[headings]
    if marks := _marks_of_no_class({cell for case in cases for cell in case}):
        meanings = {_LEAVE_OUT: marks, "It is a class": []}
        marks = questions.ask(
            f"What does {listed(marks)} mean in {file}?", meanings, guess=_LEAVE_OUT
        )
    missing = Counter({case: cases.pop(case) for case in list(cases) if {"", *marks} & set(case)})
    if not cases.total():
        raise Unreadable("No row of this file has a class in each chosen column.")
    notes = [f"{cases.total():,} cases were counted in {file}, from line {sample.skipped + 1} on."]
    if missing:
        why = f"a class is empty or {listed(marks)}" if marks else "a class is empty"
        notes.append(f"Rows of {file} were left out where {why}: {missing.total():,} in all.")
    return FileCounts(cases, notes)


def _marks_of_no_class(labels: set[str]) -> list[str]:
    """A dash is a class beside a plus. Backticks are left by a copy from Markdown."""
    dashes = set() if any("+" in label for label in labels) else {"-", "–", "—"}
    return sorted(it for it in labels if it in _MISSING | dashes or it.startswith("```"))


def _text(cell: object) -> str:
    return cleaned(cell_text(cell))


def _csv_rows(data: bytes) -> Iterator[list[str]]:
    if max(data.count(b"\n"), data.count(b"\r")) > MAX_LINES + 1:
        raise Unreadable(f"This file has too many lines. The limit is {MAX_LINES:,}.")
    return delimited_rows(decoded(data))


def _workbook_rows(data: bytes, file: str, questions: Questions) -> Iterator[Row]:
    sheets = {sheet.name: sheet for sheet in visible_sheets(data) if sheet.height}
    if not sheets:
        raise Unreadable("This file is empty.")
    sheet = (
        questions.ask(f"Which sheet of {file} should be read?", sheets)
        if len(sheets) > 1
        else next(iter(sheets.values()))
    )
    return sheet.iter_rows()


def _counted(
    rows: Iterable[Row], sample: Sample, columns: Sequence[int], weight: int | None
) -> Counter[Case]:
    """Cells become clean text after they are counted, so each spelling is cleaned only once."""
    spellings: Counter[tuple[object, ...]] = Counter()
    width = len(sample.headings or sample.columns)
    for line, row in enumerate(rows, sample.skipped + 1):
        # With one column, an empty cell is a case that has no class.
        is_blank = not row or (width > 1 and row.count("") == len(row))
        if len(row) != width:
            if any(map(_text, row[width:])):
                raise Unreadable(
                    f"Line {line:,} has more cells than the table has columns, so its cells may "
                    "be in the wrong columns. Put text that holds a comma in quotation marks."
                )
            row = [*row, *[""] * width]
        if not is_blank:
            case = tuple([row[n] for n in columns])
            spellings[case] += 1 if weight is None else _weight(_text(row[weight]), line)
        if len(spellings) > _MOST_SPELLINGS:
            break  # it is refused below
    cases: Counter[Case] = Counter()
    for case, count in spellings.items():
        cases[tuple(map(_text, case))] += count
    _require_few_classes(cases, columns, was_cut_short=len(spellings) > _MOST_SPELLINGS)
    return cases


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
