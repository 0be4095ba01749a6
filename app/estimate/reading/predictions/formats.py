"""Open a file of predictions as rows, whichever way it was saved."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import IO, NamedTuple

from python_calamine import CalamineError

from app.estimate.reading.class_names import MOST_CLASSES
from app.estimate.reading.predictions.numbers import scores_listed
from app.estimate.reading.predictions.records import list_rows, record_rows, starts_a_record
from app.estimate.reading.predictions.sample import MOST_COLUMNS, SAMPLE_ROWS, says_prediction
from app.estimate.reading.questions import Questions
from app.i18n import N_, _, lazy, thousands
from app.parsing.delimited import IsOneRow, delimited_rows, find_delimiter
from app.parsing.html_table import html_tables
from app.parsing.numerals import Unreadable
from app.parsing.spreadsheets import is_markup, is_workbook, opened_as_text
from app.parsing.workbook_process import visible_sheets

_SAMPLE_SIZE = 100_000
_WORD = re.compile(r'"[^"]*"|\S+')

Row = Sequence[object]  # the cells of a workbook or of JSON are also numbers and truth values


class OpenFile(NamedTuple):
    rows: Iterator[Row]
    headings: Sequence[str] = ()  # if the format keeps them apart from the rows
    is_spaced: bool = False  # whether an empty cell leaves no trace


def open_file(data: IO[bytes], is_labelled: bool, questions: Questions) -> OpenFile:
    data.seek(0)
    signature = data.read(4)
    if is_workbook(signature):
        return OpenFile(_workbook_rows(signature + data.read(), is_labelled, questions))
    data.seek(0)
    text, rest = opened_as_text(data, _SAMPLE_SIZE)
    if re.match(r"\s*[`<\[{]", text):  # only a delimited file is read line by line
        text += rest.read()
    if text.startswith("```"):  # as a copy from Markdown leaves it
        text = text.partition("\n")[2].rstrip().removesuffix("```")
    if is_markup(text):
        return OpenFile(_page_rows(text, is_labelled, questions))
    if starts_a_record(text):
        headings, records = record_rows(text, SAMPLE_ROWS)
        return OpenFile(records, headings)
    if lists := list_rows(text):
        return OpenFile(lists)
    if comments := re.match(r"(# .*\n)+", text):  # NumPy's savetxt writes the headings so
        text = re.sub(r"(?m)^# ", "", comments[0]) + text[comments.end() :]
    delimiter = _delimiter(text, is_labelled, questions)
    rows = delimited_rows(text, delimiter, _quote_question(is_labelled, questions), rest)
    return OpenFile(rows, is_spaced=delimiter == " ")


def _workbook_rows(data: bytes, is_labelled: bool, questions: Questions) -> Iterator[Row]:
    try:
        sheets = {sheet.name: sheet for sheet in visible_sheets(data) if sheet.height}
    except CalamineError as cause:
        raise Unreadable(
            _(
                "This workbook cannot be read. It may be damaged, or protected by a password. Save "
                "its table as CSV, and choose that file."
            )
        ) from cause
    if not sheets:
        raise Unreadable(_("This file is empty."))
    sheet = (
        questions.ask(
            (
                N_("Which sheet of the labelled file should be read?")
                if is_labelled
                else N_("Which sheet of the new file should be read?")
            ),
            sheets,
        )
        if len(sheets) > 1
        else next(iter(sheets.values()))
    )
    return sheet.iter_rows()


def _page_rows(text: str, is_labelled: bool, questions: Questions) -> Iterator[Row]:
    """A report may have a table for each of its pages, or one for each set of cases."""
    tables = html_tables(text, MOST_COLUMNS)
    width = max(map(len, longest := max(tables, key=len)))
    options = {
        N_("Table %(number)s (rows: %(rows)s)", number=n, rows=lazy(thousands, len(rows))): [rows]
        for n, rows in enumerate(tables, 1)
        if len(rows) > 1 and max(map(len, rows)) == width
    }
    if len(options) < 2:
        return iter(longest)
    options[N_("All of them, as one table")] = list(chain(*options.values()))
    return chain(
        *questions.ask(
            (
                N_("Which table of the labelled file should be read?")
                if is_labelled
                else N_("Which table of the new file should be read?")
            ),
            options,
        )
    )


def _delimiter(text: str, is_labelled: bool, questions: Questions) -> str:
    lines = list(filter(str.strip, text[:_SAMPLE_SIZE].splitlines()))[:SAMPLE_ROWS]
    if len(text) > _SAMPLE_SIZE:
        del lines[-1:]  # it may have been cut short
    if lines[1:] and all(starts_a_record(it) or scores_listed(it) for it in lines[1:]):
        return "\t"  # the commas and spaces in a pipeline's output separate no columns
    if not is_labelled and _has_decimal_commas(lines):
        return "\t"
    if delimiter := find_delimiter(text):
        return delimiter
    return " " if _has_spaced_columns(lines, is_labelled, questions) else ","


def _has_decimal_commas(lines: Sequence[str]) -> bool:
    """Whether it is one column of numbers such as 0,553, and not an id beside a class."""
    numbers = [re.fullmatch(r"(-?\d+)(,\d+(e[-+]?\d+)?)?|NA|\"\"", it.strip()) for it in lines]
    if not (numbers[1:] and all(numbers[1:])):
        return False
    wholes = [it[1] for it in numbers if it and it[2]]
    has_one_heading = not numbers[0] and "," not in lines[0] and len(set(wholes)) < len(wholes)
    return has_one_heading or (bool(numbers[0]) and len(wholes) > 4 and set(wholes) == {"0"})


def _has_spaced_columns(lines: Sequence[str], is_labelled: bool, questions: Questions) -> bool:
    """A space may also be inside the name of a class, in a file that has one column."""
    rows = [_WORD.findall(line) for line in lines[1:]]
    widths = sorted(map(len, rows))
    if not rows or (width := widths[len(widths) // 2]) == 1:
        return False
    has_ids = all(row[0].isdecimal() for row in rows) and len({it[0] for it in rows}) == len(rows)
    if is_labelled or has_ids or len(set(lines)) > 3 * MOST_CLASSES:
        return True
    first = lines[0].strip()
    if {*widths, len(_WORD.findall(first))} != {width} or says_prediction(first):
        return False
    return lines[0] not in lines[1:] and questions.ask(
        N_(
            N_("The first line of the labelled file is “%(text)s”. Do its spaces separate columns?")
            if is_labelled
            else N_(
                "The first line of the new file is “%(text)s”. Do its spaces separate columns?"
            ),
            text=first[:40],
        ),
        {
            N_("Yes, each word is in a column of its own"): True,
            N_("No, there is one column"): False,
        },
    )


def _quote_question(is_labelled: bool, questions: Questions) -> IsOneRow:
    answers: list[bool] = []

    def is_one_row(first: int, last: int) -> bool:
        if not answers:
            question = N_(
                N_(
                    "A quotation mark opens in line %(first)s of the labelled file, and the next "
                    "one that could close it is in line %(last)s. What are such lines?"
                )
                if is_labelled
                else N_(
                    "A quotation mark opens in line %(first)s of the new file, and the next one "
                    "that could close it is in line %(last)s. What are such lines?"
                ),
                first=lazy(thousands, first),
                last=lazy(thousands, last),
            )
            meanings = {
                N_("Each line is a case"): False,
                N_("They are one case with a long text"): True,
            }
            answers.append(questions.ask(question, meanings))
        return answers[0]

    return is_one_row
