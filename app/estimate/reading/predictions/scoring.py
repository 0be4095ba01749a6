"""Read the scores of one file as numbers."""

from collections.abc import Sequence
from itertools import islice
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
from app.estimate.reading.predictions.numbers import score_in, scores_listed
from app.estimation.arrays import Array
from app.parsing.numerals import Unreadable

CHUNK = 500  # rows. With more, Python spends its time looking through them for garbage.


class FileScores(NamedTuple):
    headings: Sequence[str]  # one for each column of scores, which may be empty
    values: Array  # a row for each case. A missing score is NaN.
    lines: Array  # where each case is in the file
    labels: Sequence[str]  # the spellings of the true classes
    truth: Array  # each case's place among those, if the file is labelled
    empty: int  # cases that are only an empty line


def read_scores(file: CaseFile, chosen: Columns) -> FileScores:
    reader, rows = _Reader(file, chosen), file.rows()
    parts = [reader.read(chunk) for chunk in iter(lambda: list(islice(rows, CHUNK)), [])]
    values, lines, truth, counts = map(np.concatenate, zip(*parts, strict=True))
    del parts
    if chosen.weight is not None:
        if counts.sum() > MAX_LINES:
            raise Unreadable(
                f"Scores that come with counts can be for {MAX_LINES:,} cases at most."
            )
        values, lines, truth = (np.repeat(it, counts, axis=0) for it in (values, lines, truth))
    labels = list(map(text_of, reader.codes))
    return FileScores(reader.headings, values, lines, labels, truth, file.take_empty_cases())


class _Reader:
    def __init__(self, file: CaseFile, chosen: Columns) -> None:
        self.file, self.chosen = file, chosen
        self.codes: dict[object, int] = {}
        self.headings = list(map(file.sample.heading, chosen.predictions))
        self.repeated = list(file.sample.headings)
        first_cells = file.sample.columns[chosen.predictions[0]]
        self.is_listed = len(self.headings) == 1 and any(map(scores_listed, first_cells))
        if self.is_listed:
            self.headings = [""] * len(next(filter(None, map(scores_listed, first_cells))))

    def read(self, chunk: list[tuple[int, Row]]) -> tuple[Array, Array, Array, Array]:
        """The values, line numbers, true classes and counts of some rows."""
        values = self._quickly(chunk)
        are_doubtful: Array = np.array([row == self.repeated for _, row in chunk])
        are_doubtful |= np.isnan(values).any(axis=1)
        are_doubtful[-1] = True  # it may be the totals
        are_cases = np.ones(len(chunk), bool)
        for n in np.flatnonzero(are_doubtful):
            if kind := self._kind_of_no_case(chunk[n][1]):
                self.file.skipped[kind] += 1
                are_cases[n] = False
            else:
                values[n] = self._carefully(*chunk[n])
        if not are_cases.all():
            chunk, values = (
                [it for it, keep in zip(chunk, are_cases, strict=True) if keep],
                values[are_cases],
            )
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
        cells: list[object] = []
        width, chosen = len(self.headings), itemgetter(*self.chosen.predictions)
        for _, row in chunk:
            if self.is_listed:
                listed = scores_listed(str(chosen(row)))
                cells += listed if len(listed) == width else [""] * width
            else:
                cells += chosen(row) if width > 1 else [chosen(row)]
        values: Array = try_array(cells, on_fail=np.nan, on_type_error=np.nan)
        return values.reshape(-1, width)

    def _kind_of_no_case(self, row: Row) -> str:
        cells = [text_of(row[n]) for n in self.chosen.predictions]
        if cells == self.headings and list(map(text_of, row[: self.file.width])) == self.repeated:
            return "headings"
        if all(map(RULE.fullmatch, cells)):
            return "rule"
        return "totals" if TOTAL.fullmatch(text_of(row[0])) and row[0] not in self.codes else ""

    def _carefully(self, line: int, row: Row) -> list[float]:
        cells = [text_of(row[n]) for n in self.chosen.predictions]
        if self.is_listed and (listed := scores_listed(cells[0])):
            if len(listed) != len(self.headings):
                raise Unreadable(f"Line {line:,} has another number of scores than the first has.")
            cells = listed
        scores = list(map(score_in, cells))
        if None in scores:
            fault = cells[scores.index(None)][:20]
            raise Unreadable(f"Line {line:,} has “{fault}” where a score should be.")
        numbers = [score for score in scores if score is not None]
        return [np.nan] * len(self.headings) if any(map(isnan, numbers)) else numbers
