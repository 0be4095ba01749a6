"""The start of a file, and which of its rows holds the headings."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, takewhile, zip_longest

from app.estimate.reading.class_names import axes_named, key, names_a_score
from app.estimate.reading.pasted.cells import is_numbering
from app.estimate.reading.predictions import MOST_CLASSES
from app.estimate.reading.predictions.numbers import is_fractional, score_in, scores_listed
from app.estimate.reading.questions import Questions
from app.i18n import N_, _, language, lazy, with_commas
from app.parsing.numerals import Unreadable

Row = Sequence[str]

SAMPLE_ROWS, MOST_COLUMNS = 500, 500
_TITLE_LINES = 20
_MOST_LISTED = 20  # classes, in a file that has one row for each
_PREDICTION = re.compile(
    r"(y )?(preds?|predicted|predictions?)( label| class)?"
    r"|predicci[oó]n(es)?|(clase )?predich[oa]|预测(值|类别|标签|结果)?"
)


@dataclass(frozen=True)
class Sample:
    """The start of a file. Its cases begin after `skipped` rows."""

    headings: Row
    rows: Sequence[Row]
    skipped: int

    @cached_property
    def columns(self) -> list[list[str]]:
        """The filled cells of each."""
        filled = [list(filter(None, each)) for each in zip_longest(*self.rows, fillvalue="")]
        return filled + [[]] * (len(self.headings) - len(filled))

    @property
    def used(self) -> list[int]:
        """The columns with a heading or a value. A column's values may begin further down."""
        return [n for n, cells in enumerate(self.columns) if cells or self.heading(n)]

    def heading(self, column: int) -> str:
        return self.headings[column] if column < len(self.headings) else ""

    @property
    def sure_headings(self) -> set[str]:
        """Those that could be neither a class nor a score."""
        values = {cell.casefold() for cells in self.columns for cell in cells}
        return {it for it in self.headings if score_in(it) is None and it.casefold() not in values}

    def described(self, column: int) -> str:
        values = list(dict.fromkeys(map(_shortened, self.columns[column])))
        may_have_more = len(values) > 3 or self.skipped + len(self.rows) >= SAMPLE_ROWS
        shown = lazy(_with_marks, values[:3] + ["…"] * may_have_more)
        heading = self.heading(column)[:40] or N_("No heading")
        return N_(
            "%(column)s. %(heading)s (%(values)s)", column=column + 1, heading=heading, values=shown
        )

    def could_hold_classes(self, column: int) -> bool:
        values = set(self.columns[column])
        are_ids = len(values) == len(self.columns[column]) > _MOST_LISTED
        return 0 < len(values) <= 2 * MOST_CLASSES and not (
            are_ids or any(map(is_fractional, values))
        )


def _with_marks(cells: Sequence[str]) -> str:
    """Commas cannot part decimals that have a comma."""
    mark = language.get().decimal_mark
    if mark == "." or not any(map(is_fractional, cells)):
        return with_commas(cells)
    written = (cell.replace(".", mark) if is_fractional(cell) else cell for cell in cells)
    return "; ".join(written)


def _shortened(cell: str) -> str:
    return f"{score_in(cell):.3g}" if len(cell) > 6 and is_fractional(cell) else cell[:16]


def says_prediction(cell: str) -> bool:
    """No class is called this, though one may well be called “real” or “target”."""
    return bool(_PREDICTION.fullmatch(" ".join(key(cell))))


def _width(row: Row) -> int:
    return max((n + 1 for n, cell in enumerate(row) if cell), default=0)


def _has_a_score(row: Row, later: Sequence[Row]) -> bool:
    """A title may hold a number too, but it is not as wide as the cases."""
    return any(map(is_fractional, row)) and all(len(it) == len(row) for it in later[:1])


def _heads_scores(row: Row, later: Sequence[Row]) -> bool:
    """Whether it has a word above a column of scores."""
    for cell, *below in zip_longest(row, *later[:_TITLE_LINES], fillvalue=""):
        numbers = [it for it in below if it and score_in(it) is not None]
        if all(map(scores_listed, below)) and below and not scores_listed(cell):
            return True
        are_scores = any(map(is_fractional, numbers)) or names_a_score(cell)
        if score_in(cell) is None and are_scores and len(numbers) > sum(map(bool, below)) / 2:
            return True
    return False


def _is_a_case(row: Row, later: Sequence[Row]) -> bool:
    """A class comes again in its column. So may a heading, in a file joined from several."""
    recurs = (cell == it[n] for n, cell in enumerate(row) if cell for it in later if n < len(it))
    is_heading = any(map(says_prediction, row)) or _heads_scores(row, later)
    return not is_heading and (_has_a_score(row, later) or any(recurs))


def find_headings(
    rows: Sequence[Row], is_labelled: bool, questions: Questions, known: Collection[str] = ()
) -> Sample:
    """The headings come before the first case, and after any title, which is narrower.

    `known` has the words that are headings in the other file.
    """
    widths = Counter(filter(None, map(_width, rows)))
    if not widths:
        raise Unreadable(_("This file is empty."))
    width = widths.most_common(1)[0][0]
    if width > MOST_COLUMNS:
        raise Unreadable(
            _("This file has more than %(limit)s columns. Keep those you need.", limit=MOST_COLUMNS)
        )
    wide = [n for n, row in enumerate(rows) if _width(row) >= max(width - 1, 1)][:_TITLE_LINES]
    before = list(takewhile(lambda n: not _is_a_case(rows[n], rows[n + 1 :]), wide))
    named = [n for n in before if any(says_prediction(it) or it in known for it in rows[n])] or [
        n for n in before if sum(map(bool, rows[n])) > 1 and any(map(axes_named, rows[n]))
    ]
    line = [*named, *(n for n in wide if _width(rows[n]) >= width), *wide][0]
    first, rest = rows[line], rows[line + 1 :]
    if not named and not _is_heading(first, rest, line + 1, is_labelled, questions):
        return Sample((), rows[line:], line)
    # R writes no heading above its row names.
    if _width(first) == width - 1 == len(first) and all(len(row) == width for row in rest if row):
        first = ["", *first]
    return Sample(first, rest, line + 1)


def _is_heading(
    row: Row, later: Sequence[Row], line: int, is_labelled: bool, questions: Questions
) -> bool:
    """For a first row that has none of the usual headings. pandas heads columns 0, 1, …"""
    cells = [cell for cell in row if cell]
    is_numbered = is_numbering(cells) and cells[0] == "0"
    if _is_a_case(row, later) and not is_numbered:
        return False
    numbers_scores = len(cells) > 2 and sum(map(is_fractional, chain(*later[:20]))) > 20
    if (
        not row[0]
        or (len(cells) > 1 and not is_numbered)
        or numbers_scores
        or _heads_scores(row, later)
    ):
        return True
    return questions.ask(
        N_(
            N_("Line %(line)s of the labelled file is “%(text)s”. Is that a heading, or a case?")
            if is_labelled
            else N_("Line %(line)s of the new file is “%(text)s”. Is that a heading, or a case?"),
            line=line,
            text=", ".join(cells)[:40],
        ),
        {N_("It is a heading"): True, N_("It is a case, so count it"): False},
    )
