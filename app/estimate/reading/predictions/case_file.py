"""A file with its headings found, whose rows can then be read once."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, pairwise
from typing import IO

from app.estimate.reading.predictions.formats import Row, open_file
from app.estimate.reading.predictions.numbers import scores_listed
from app.estimate.reading.predictions.records import label_in
from app.estimate.reading.predictions.sample import SAMPLE_ROWS, Sample, find_headings
from app.estimate.reading.questions import Questions
from app.parsing.numerals import Unreadable
from app.parsing.spreadsheets import cleaned
from app.parsing.workbook_process import cell_text

TOTAL = re.compile(r"(grand )?totals?:?|sum", re.IGNORECASE)
RULE = re.compile(r":?-{3,}:?")  # under the headings of a table in Markdown
_NOTES = {
    "title": "Lines of {} that were skipped as a title: {:,}.",
    "headings": "Lines of {} that were skipped because they repeat the headings: {:,}.",
    "rule": "Lines of {} that were skipped because they hold only dashes: {:,}.",
    "empty": "Lines of {} that were skipped because they are empty: {:,}.",
    "totals": "Lines of {} that were skipped as totals: {:,}.",
}
_TOO_WIDE = (
    "Line {:,} has more cells than the table has columns, so its cells may be in the wrong "
    "columns. Put text that holds a comma or another separator in quotation marks."
)
_TOO_NARROW = (
    "Line {:,} has fewer cells than the table has columns, and spaces cannot show which cell is "
    "missing. Save the table as CSV."
)


def text_of(cell: object) -> str:
    text = cell_text(label_in(cell))
    return " ".join(text.split()) if scores_listed(text) else cleaned(text)


class CaseFile:
    """`name` is what the questions call it."""

    def __init__(self, data: IO[bytes], is_labelled: bool, questions: Questions) -> None:
        self.name = "the labelled file" if is_labelled else "the new file"
        self.is_labelled = is_labelled
        self._rest, headings, self._is_spaced = open_file(
            data, 1 + is_labelled, self.name, questions
        )
        start = [list(map(text_of, row)) for row in islice(self._rest, SAMPLE_ROWS)]
        self.sample = sample = (
            Sample(headings, start, 0) if headings else find_headings(start, self.name, questions)
        )
        self.width = len(sample.headings or sample.columns)
        before = sum(map(any, start[: sample.skipped]))
        self.skipped = Counter(title=before - (sample.skipped and bool(sample.headings)))

    def rows(self) -> Iterator[tuple[int, Row]]:
        """Each row that is not empty, with its number. It has a cell for every column."""
        width, last = self.width, self.sample.skipped
        for line, row in enumerate(chain(self.sample.rows, self._rest), last + 1):
            if not row or (row[0] == "" and width > 1 and row.count("") == len(row)):
                continue
            if line > last + 1:
                self.skipped["empty"] += line - last - 1
            last = line
            if len(row) != width:
                if any(map(text_of, row[width:])):
                    raise Unreadable(_TOO_WIDE.format(line))
                if self._is_spaced and len(row) < width:
                    raise Unreadable(_TOO_NARROW.format(line))
                row = [*row, *[""] * width]
            yield line, row

    def take_empty_cases(self) -> int:
        """With one column, an empty line is a case with no value, unless all are double-spaced."""
        is_single_spaced = any(map(all, pairwise(self.sample.rows)))
        return self.skipped.pop("empty", 0) if self.width == 1 and is_single_spaced else 0

    @property
    def notes(self) -> list[str]:
        """On the lines that are not cases."""
        counts = ((note, self.skipped[kind]) for kind, note in _NOTES.items())
        return [note.format(self.name, count) for note, count in counts if count]
