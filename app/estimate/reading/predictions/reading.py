"""Read a labelled file and a new one, as counts of predicted classes or as scores."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import IO, NamedTuple

import numpy as np

from app.estimate.reading.class_names import FEWEST_CLASSES, is_numeral, key, listed, places
from app.estimate.reading.count_table import LABELLED, NEW, Reading
from app.estimate.reading.predictions import score_table
from app.estimate.reading.predictions.case_file import CaseFile
from app.estimate.reading.predictions.class_table import (
    combined,
    marks_of_no_class,
    notes_on_cases,
    with_classes,
)
from app.estimate.reading.predictions.columns import ColumnChoice, Columns
from app.estimate.reading.predictions.counting import Case, count_cases
from app.estimate.reading.predictions.score_columns import holds_scores
from app.estimate.reading.predictions.score_table import Complete
from app.estimate.reading.predictions.scoring import read_scores
from app.estimate.reading.questions import Questions, Unanswered
from app.estimation.arrays import Array
from app.estimation.scores import Scores
from app.i18n import N_, _
from app.parsing.characters import printable
from app.parsing.numerals import Unreadable

ENTRIES = (LABELLED, NEW)


class Given(NamedTuple):
    """What the user has said beforehand, so that it is neither guessed nor asked."""

    truth: str = ""
    predictions: Sequence[str] = ()
    new_predictions: Sequence[str] = ()
    positive: str = ""
    are_logits: bool = False


class ScoreReading(NamedTuple):
    names: tuple[str, ...]
    scores: Scores
    lines: Array  # where each new case is in its file
    left_out: tuple[int, int]
    notes: list[str]


def read_files(
    data: Mapping[str, IO[bytes]], questions: Questions, given: Given | None = None
) -> Reading | ScoreReading:
    reader = _Reader(data, questions, given or Given())
    try:
        return reader.read()
    except Unreadable as error:
        return Reading(None, (), reader.entry, error)


def count_file(
    data: IO[bytes], entry: str, questions: Questions
) -> tuple[Counter[Case], int, list[str]]:
    """One file's cases, how many were left out, and notes. The other side is given as counts."""
    file = CaseFile(data, entry == LABELLED, questions)
    choice = ColumnChoice(file.sample, file.is_labelled)
    choice.choose_truth("", questions)
    columns = choice.chosen((), False, questions)
    if holds_scores(file.sample, columns.predictions):
        raise Unreadable(
            _(
                "These are scores, but the other side has only counts. Give a score for each case "
                "on both sides, or a column of predicted classes here."
            )
        )
    cases = count_cases(file, columns)
    kept = with_classes(cases, marks_of_no_class(cases, questions), questions)
    return kept, cases.total() - kept.total(), file.notes


class _Reader:
    """`entry` is the file that an error is about."""

    def __init__(self, data: Mapping[str, IO[bytes]], questions: Questions, given: Given) -> None:
        self.data, self.questions, self.given, self.entry = data, questions, given, LABELLED
        self.files: dict[str, CaseFile] = {}
        self.columns: dict[str, Columns] = {}
        self._errors: dict[str, Unreadable] = {}

    @contextmanager
    def _going_on_after_errors(self, entry: str) -> Iterator[None]:
        """So that the questions about both files can be answered at once."""
        try:
            yield
        except Unreadable as error:
            self._errors[entry] = error

    def _open(self) -> None:
        choices, known = {}, set[str]()
        for entry in ENTRIES:
            with self._going_on_after_errors(entry):
                self.files[entry] = it = CaseFile(
                    self.data[entry], entry == LABELLED, self.questions, known
                )
                known = it.sample.sure_headings
                choice = ColumnChoice(it.sample, it.is_labelled)
                choice.choose_truth(self.given.truth, self.questions)
                choices[entry] = choice
        if len(choices) == len(ENTRIES):
            choices[NEW].follow(choices[LABELLED])
        wants_scores = all(choice.scores for choice in choices.values())
        named = {LABELLED: self.given.predictions, NEW: self.given.new_predictions}
        for entry, choice in choices.items():
            with self._going_on_after_errors(entry):
                if entry == NEW and (before := self.columns.get(LABELLED)):
                    wants_scores = self._has_scores(LABELLED)
                    choice.follow_choice(
                        [*map(choices[LABELLED].sample.heading, before.predictions)]
                    )
                self.columns[entry] = choice.chosen(named[entry], wants_scores, self.questions)
        if errors := self._errors:
            self.entry = min(errors, key=lambda entry: isinstance(errors[entry], Unanswered))
            raise errors[self.entry]

    def _has_scores(self, entry: str) -> bool:
        return holds_scores(self.files[entry].sample, self.columns[entry].predictions)

    def read(self) -> Reading | ScoreReading:
        self._open()
        have_scores = set(filter(self._has_scores, ENTRIES))
        if len(have_scores) == len(ENTRIES) or self.given.are_logits:
            return self._read_scores()
        counts = {}
        for self.entry in (entry for entry in ENTRIES if entry not in have_scores):
            counts[self.entry] = count_cases(self.files[self.entry], self.columns[self.entry])
        if LABELLED in counts and self._are_ratings(counts[LABELLED]):
            self._open()  # they could not be told from classes until all were counted
            return self._read_scores()
        if have_scores:
            self.entry = have_scores.pop()
            counts[self.entry] = self._cut_scores(counts)
        reading = combined(counts[LABELLED], counts[NEW], self.questions)
        return reading._replace(notes=[*reading.notes, *self._notes]) if reading.table else reading

    @property
    def _notes(self) -> list[str]:
        return [note for file in self.files.values() for note in file.notes]

    def _are_ratings(self, labelled: Counter[Case]) -> bool:
        """Whole numbers that take more values than there are classes."""
        true, predicted = ({key(it): it for it in of if it} for of in zip(*labelled, strict=True))
        values = sorted(predicted.values())
        if not (len(true) == FEWEST_CLASSES < len(values) and all(map(is_numeral, values))):
            return False
        self.entry = LABELLED
        return not true.keys() <= predicted.keys() or self.questions.ask(
            N_(
                "There are two true classes, but the predictions are %(values)s. What are they?",
                values=listed(values),
            ),
            {N_("They are scores"): True, N_("They are classes"): False},
        )

    def _labelled_scores(self) -> tuple[list[str], Array, Complete]:
        self.entry, columns = LABELLED, self.columns[LABELLED]
        scores = read_scores(self.files[LABELLED], columns)
        return score_table.labelled_cases(scores, columns.truth or 0, self.questions)

    def _new_scores(self) -> Complete:
        self.entry = NEW
        return score_table.complete_cases(read_scores(self.files[NEW], self.columns[NEW]))[0]

    def _rows(
        self, entry: str, cases: Complete, names: Sequence[str], likely: Sequence[int] | None
    ) -> list[int]:
        self.entry = entry
        return score_table.rows_of_classes(
            cases.headings, names, likely, self.given.positive, cases.is_labelled, self.questions
        )

    def _read_scores(self) -> ScoreReading:
        names, truth, labelled = self._labelled_scores()
        new = self._new_scores()
        self.entry = LABELLED
        of_labelled, of_new = score_table.as_probabilities(
            [labelled, new], self.given.are_logits, self.questions
        )
        likely = score_table.likely_classes(truth, of_labelled, len(names))
        rows = self._rows(LABELLED, labelled, names, likely)
        new_rows = self._new_rows(labelled.headings, rows, new, names)
        left_out = labelled.left_out, new.left_out
        sizes = dict(zip(names, np.bincount(truth).tolist(), strict=True))
        return ScoreReading(
            tuple(map(printable, names)),
            Scores(truth, _reordered(of_labelled, rows), _reordered(of_new, new_rows)),
            new.lines,
            left_out,
            [*notes_on_cases(sizes, len(new.lines), left_out), *self._notes],
        )

    def _new_rows(
        self, before: Sequence[str], rows: list[int], new: Complete, names: Sequence[str]
    ) -> list[int]:
        """The new file's columns are likely to be the labelled file's."""
        if list(new.headings) == list(before):
            return rows
        if len(before) == len(new.headings) > 1 and (found := places(before, new.headings)):
            return [found[row] for row in rows]
        likely = [rows.index(row) for row in range(len(rows))]
        if len(new.headings) == 1 and (named := places(new.headings, before)) and before[1:]:
            likely = [likely[named[0]]]
        elif len(new.headings) == 1 and (
            before[1:] or score_table.class_named(new.headings[0], names)
        ):
            likely = []
        return self._rows(NEW, new, names, likely)

    def _cut_scores(self, counts: Mapping[str, Counter[Case]]) -> Counter[Case]:
        """The predicted classes of the one file that has scores."""
        if not self.questions.ask(
            N_(
                "There are scores in the labelled file, and only classes in the new file. Is each "
                "of those classes the one whose probability was highest, or above 0.5?"
            )
            if self.entry == LABELLED
            else N_(
                "There are scores in the new file, and only classes in the labelled file. Is each "
                "of those classes the one whose probability was highest, or above 0.5?"
            ),
            {N_("Yes, so use only the predicted classes"): True, N_("No, or I do not know"): False},
        ):
            raise Unreadable(_("Give scores in both files, or predicted classes in both."))
        entry, truth, likely = self.entry, None, None
        if entry == LABELLED:
            names, truth, cases = self._labelled_scores()
        else:
            names = score_table.true_classes(counts[LABELLED], self.questions)
            cases = self._new_scores()
        (values,) = score_table.as_probabilities([cases], False, self.questions)
        if truth is not None:
            likely = score_table.likely_classes(truth, values, len(names))
        predicted = values[self._rows(entry, cases, names, likely)].argmax(axis=0)
        columns = [np.array(names)[it].tolist() for it in (truth, predicted) if it is not None]
        return Counter(zip(*columns, strict=True)) + Counter({("",) * len(columns): cases.left_out})


def _reordered(values: Array, rows: list[int]) -> Array:
    """A large array is not copied unless it must be."""
    return values if rows == sorted(rows) else values[rows]
