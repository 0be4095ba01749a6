"""A file with its headings found, whose rows can then be read once."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise
from typing import IO

from app.estimate.reading.predictions import MOST_CLASSES
from app.estimate.reading.predictions.formats import Row, open_file
from app.estimate.reading.predictions.records import label_in, scores_in
from app.estimate.reading.predictions.sample import SAMPLE_ROWS, Sample, find_headings
from app.estimate.reading.questions import Questions
from app.i18n import N_, _, thousands
from app.parsing.numerals import Unreadable
from app.parsing.spreadsheets import cleaned
from app.parsing.workbook_process import cell_text

TOTAL = re.compile(r"(grand )?totals?:?|sum", re.IGNORECASE)
RULE = re.compile(r":?-{3,}:?")  # under the headings of a table in Markdown
_CELLS_TRIED = 20
_LABELLED_NOTES = {
    "title": N_("Lines of the labelled file that were skipped as a title: %(count)s."),
    "headings": N_(
        "Lines of the labelled file that were skipped because they repeat the headings: %(count)s."
    ),
    "rule": N_(
        "Lines of the labelled file that were skipped because they hold only dashes: %(count)s."
    ),
    "empty": N_("Lines of the labelled file that were skipped because they are empty: %(count)s."),
    "totals": N_("Lines of the labelled file that were skipped as totals: %(count)s."),
}
_NEW_NOTES = {
    "title": N_("Lines of the new file that were skipped as a title: %(count)s."),
    "headings": N_(
        "Lines of the new file that were skipped because they repeat the headings: %(count)s."
    ),
    "rule": N_("Lines of the new file that were skipped because they hold only dashes: %(count)s."),
    "empty": N_("Lines of the new file that were skipped because they are empty: %(count)s."),
    "totals": N_("Lines of the new file that were skipped as totals: %(count)s."),
}
_TOO_WIDE = N_(
    "Line %(line)s has more cells than the table has columns, so its cells may be in the wrong "
    "columns. Put text that holds a comma or another separator in quotation marks."
)
_TOO_NARROW = N_(
    "Line %(line)s has fewer cells than the table has columns, and spaces cannot show which cell "
    "is missing. Save the table as CSV."
)


def text_of(cell: object) -> str:
    return cleaned(cell_text(label_in(cell)))


def _is_blank(cell: object) -> bool:
    return isinstance(cell, str) and not cell.strip()


def _scores_within_cells(rows: Sequence[Row], width: int) -> dict[int, list[str]]:
    """For each column whose cells hold a score for each class, the names of those scores."""
    found = {}
    for n in range(width):
        cells = [row[n] for row in rows[:_CELLS_TRIED] if n < len(row) and row[n] != ""]
        names = [list(scores) for scores in map(scores_in, cells) if scores]
        if (
            2 * len(names) > len(cells)
            and 1 < len(names[0]) <= MOST_CLASSES
            and all({*it} == {*names[0]} for it in names)
        ):
            found[n] = names[0] if names[0][0] == "0" else sorted(names[0])
    return found


class CaseFile:
    def __init__(
        self,
        data: IO[bytes],
        is_labelled: bool,
        questions: Questions,
        known_headings: Collection[str] = (),
    ) -> None:
        self.is_labelled = is_labelled
        self._rest, headings, self._is_spaced = open_file(data, is_labelled, questions)
        raw = list(islice(self._rest, SAMPLE_ROWS))
        start = [list(map(text_of, row)) for row in raw]
        sample = (
            Sample(headings, start, 0)
            if headings
            else find_headings(start, is_labelled, questions, known_headings)
        )
        self.width = len(sample.headings or sample.columns)
        before = sum(map(any, start[: sample.skipped]))
        self.skipped = Counter(title=before - (sample.skipped and bool(sample.headings)))
        self._has_records, self._blank_cases = bool(headings), 0
        self._start, self.heading_row = raw[sample.skipped :], list(sample.headings)
        self._inner = _scores_within_cells(self._start, self.width)
        self.sample = self._with_inner_columns(sample) if self._inner else sample

    def _inner_cells(self, row: Row) -> Iterator[object]:
        for column, names in self._inner.items():
            cell = row[column] if column < len(row) else ""
            scores = scores_in(cell)
            # Any other cell is repeated, and is then found to be missing or to be no score.
            yield from map(scores.get, names) if scores.keys() == {*names} else [cell] * len(names)

    def _with_inner_columns(self, sample: Sample) -> Sample:
        """Each score within a cell gets a column of its own, after the file's own columns."""
        own = range(self.width)
        added = (
            f"{sample.heading(n) or 'score'} {it}" for n in self._inner for it in self._inner[n]
        )
        rows = [
            [*[*texts, *[""] * self.width][: self.width], *map(text_of, self._inner_cells(row))]
            for texts, row in zip(sample.rows, self._start, strict=True)
        ]
        return Sample([*map(sample.heading, own), *added], rows, sample.skipped)

    def rows(self, columns: Iterable[int] = ()) -> Iterator[tuple[int, Row]]:
        """Each row that is not empty, with its number. It has a cell for each of these columns."""
        rows = self._whole_rows()
        if max(columns, default=0) < self.width:
            return rows
        return ((line, [*row[: self.width], *self._inner_cells(row)]) for line, row in rows)

    def _whole_rows(self) -> Iterator[tuple[int, Row]]:
        width, last, blank = self.width, self.sample.skipped, 0
        for line, row in enumerate(chain(self._start, self._rest), last + 1):
            if not row:
                continue
            if width > 1 and _is_blank(row[0]) and all(map(_is_blank, row)):
                blank += 1
                continue
            if line > last + 1:
                self.skipped["empty"] += line - last - 1
                self._blank_cases += 0 if self._begins_a_part(row) else blank
            last, blank = line, 0
            if len(row) != width:
                if any(map(text_of, row[width:])):
                    raise Unreadable(_(_TOO_WIDE, line=thousands(line)))
                if self._is_spaced and len(row) < width:
                    raise Unreadable(_(_TOO_NARROW, line=thousands(line)))
                row = [*row, *[""] * width]
            yield line, row
        # A spreadsheet ends its file with a blank row for each one that was ever used.
        self.skipped["empty"] += blank
        self._blank_cases += blank if self._has_records else 0

    def _begins_a_part(self, row: Row) -> bool:
        """Blank rows may set off the totals, or the headings of another table."""
        cells = list(map(text_of, row))
        return cells == self.heading_row or bool(TOTAL.fullmatch(cells[0]))

    def take_empty_cases(self) -> int:
        """A row of blank cells is a case with no value. With one column, so is an empty line.

        Neither is one in a file that is double-spaced.
        """
        are_filled = (bool(row) if self.width == 1 else any(row) for row in self.sample.rows)
        if not any(map(all, pairwise(are_filled))):
            return 0
        cases = self.skipped["empty"] if self.width == 1 else self._blank_cases
        self.skipped["empty"] -= cases
        return cases

    @property
    def notes(self) -> list[str]:
        """On the lines that are not cases."""
        notes = _LABELLED_NOTES if self.is_labelled else _NEW_NOTES
        counts = ((note, self.skipped[kind]) for kind, note in notes.items())
        return [_(note, count=thousands(count)) for note, count in counts if count]
