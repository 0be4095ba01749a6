"""Read the scores of one file as numbers."""

from collections.abc import Sequence
from itertools import chain, compress, islice, pairwise
from math import isnan
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from fastnumbers import try_array

from app.estimate.reading.predictions import MAX_LINES
from app.estimate.reading.predictions.case_file import RULE, TOTAL, CaseFile, text_of
from app.estimate.reading.predictions.columns import Columns
from app.estimate.reading.predictions.counting import weight_in
from app.estimate.reading.predictions.formats import Row
from app.estimate.reading.predictions.numbers import score_in
from app.estimation.arrays import Array
from app.i18n import _, thousands
from app.parsing.numerals import Unreadable

CHUNK = 500  # rows. With more, Python spends its time looking through them for garbage.


class FileScores(NamedTuple):
    headings: Sequence[str]  # one for each column of scores, which may be empty
    values: Array  # a row for each case. A missing score is NaN.
    lines: Array  # where each case is in the file
    labels: Sequence[str]  # the spellings of the true classes
    truth: Array  # each case's place among those, if the file is labelled
    empty: int  # cases that are only an empty line or a blank row
    is_labelled: bool


def read_scores(file: CaseFile, chosen: Columns) -> FileScores:
    reader, rows = _Reader(file, chosen), file.rows(chosen.predictions)
    chunks = chain(iter(lambda: list(islice(rows, CHUNK)), []), [[]])
    parts = [reader.read(chunk, is_last=not following) for chunk, following in pairwise(chunks)]
    values, lines, truth, counts = map(np.concatenate, zip(*parts, strict=True))
    del parts
    if chosen.weight is not None:
        if counts.sum() > MAX_LINES:
            raise Unreadable(
                _(
                    "Scores that come with counts can be for %(limit)s cases at most.",
                    limit=thousands(MAX_LINES),
                )
            )
        values, lines, truth = (np.repeat(it, counts, axis=0) for it in (values, lines, truth))
    labels = list(map(text_of, reader.codes))
    empty = file.take_empty_cases() if chosen.weight is None else 0
    return FileScores(reader.headings, values, lines, labels, truth, empty, file.is_labelled)


class _Reader:
    def __init__(self, file: CaseFile, chosen: Columns) -> None:
        self.file, self.chosen = file, chosen
        self.codes: dict[object, int] = {}
        self.headings = list(map(file.sample.heading, chosen.predictions))

    def read(
        self, chunk: list[tuple[int, Row]], is_last: bool
    ) -> tuple[Array, Array, Array, Array]:
        """The values, line numbers, true classes and counts of some rows."""
        values = self._quickly(chunk)
        are_doubtful: Array = np.array([row == self.file.heading_row for _, row in chunk])
        are_doubtful |= np.isnan(values).any(axis=1)
        are_cases = np.ones(len(chunk), bool)
        if is_last and self._ends_in_totals(chunk):
            self.file.skipped["totals"], are_cases[-1] = 1, False
        for n in np.flatnonzero(are_doubtful & are_cases):
            if kind := self._kind_of_no_case(chunk[n][1]):
                self.file.skipped[kind] += 1
                are_cases[n] = False
            else:
                values[n] = self._carefully(*chunk[n])
        chunk, values = list(compress(chunk, are_cases.tolist())), values[are_cases]
        truth, weight, codes = self.chosen.truth, self.chosen.weight, self.codes
        nothing = np.zeros(len(chunk), np.int8)
        return (
            values,
            np.array([line for line, _ in chunk], int),
            nothing
            if truth is None
            else np.array([codes.setdefault(row[truth], len(codes)) for _, row in chunk], int),
            nothing
            if weight is None
            else np.array([weight_in(row[weight], line) for line, row in chunk], int),
        )

    def _quickly(self, chunk: list[tuple[int, Row]]) -> Array:
        """NaN for any cell that is not a plain number."""
        width, chosen = len(self.headings), itemgetter(*self.chosen.predictions)
        picked = [chosen(row) for _, row in chunk]
        cells = list(chain.from_iterable(picked)) if width > 1 else picked
        values: Array = try_array(cells, on_fail=np.nan, on_type_error=np.nan)
        return values.reshape(-1, width)

    def _kind_of_no_case(self, row: Row) -> str:
        cells = [text_of(row[n]) for n in self.chosen.predictions]
        if list(map(text_of, row[: self.file.width])) == self.file.heading_row:
            return "headings"
        return "rule" if all(map(RULE.fullmatch, cells)) else ""

    def _ends_in_totals(self, chunk: list[tuple[int, Row]]) -> bool:
        """A class that is called “Total” would have come before."""
        *earlier, last = (row[0] for _, row in chunk)
        is_new = last not in earlier and last not in self.codes
        return is_new and bool(TOTAL.fullmatch(text_of(last)))

    def _carefully(self, line: int, row: Row) -> list[float]:
        cells = [text_of(row[n]) for n in self.chosen.predictions]
        scores = list(map(score_in, cells))
        if None in scores:
            fault = cells[scores.index(None)][:20]
            raise Unreadable(
                _(
                    "Line %(line)s has “%(cell)s” where a score should be.",
                    line=thousands(line),
                    cell=fault,
                )
            )
        numbers = [score for score in scores if score is not None]
        return [np.nan] * len(self.headings) if any(map(isnan, numbers)) else numbers
