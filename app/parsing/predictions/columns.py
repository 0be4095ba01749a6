"""Find a file's headings, and the columns that hold its classes."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest

from app.parsing.class_names import MOST_CLASSES, Axis, axes_named, key
from app.parsing.numerals import Unreadable
from app.parsing.pasted.cells import is_count, is_numbering, is_rate
from app.parsing.questions import Questions, Unanswered

Row = Sequence[str]

MOST_COLUMNS = 500
_TITLE_LINES = 20
_HOLDS: dict[Axis, str] = {"states": "the true class", "reports": "the prediction"}
_SWAPPED = "Check that the two files are not swapped."
_CLASS_HEADING = re.compile(r"y|labels?|class|category|outcome")
_WEIGHT_HEADING = re.compile(r"n|counts?|freq|frequency|cases|(sample )?weights?")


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

    def heading(self, column: int) -> str:
        return self.headings[column] if column < len(self.headings) else ""

    def described(self, column: int) -> str:
        values = list(dict.fromkeys(value[:16] for value in self.columns[column]))
        shown = ", ".join(values[:3]) + ", …" * (len(values) > 3)
        return f"{column + 1}. {self.heading(column)[:40] or 'No heading'} ({shown})"

    def could_hold_classes(self, column: int) -> bool:
        values = set(self.columns[column])
        scores = [value for value in values if is_rate(value.lstrip("-")) and value[-1].isdigit()]
        return 0 < len(values) <= 2 * MOST_CLASSES and not scores


def _width(row: Row) -> int:
    return max((n + 1 for n, cell in enumerate(row) if cell), default=0)


def find_headings(rows: Sequence[Row], file: str, questions: Questions) -> Sample:
    """Titles are narrower than the table. A heading differs from every value under it."""
    widths = Counter(filter(None, map(_width, rows)))
    if not widths:
        raise Unreadable("This file is empty.")
    width = widths.most_common(1)[0][0]
    if width > MOST_COLUMNS:
        raise Unreadable(f"This file has more than {MOST_COLUMNS} columns. Keep those you need.")
    wide = [n for n, row in enumerate(rows) if _width(row) >= max(width - 1, 1)][:_TITLE_LINES]
    named = [n for n in wide if _is_named(rows[n], rows[n + 1 :])]
    full = [n for n in wide if _width(rows[n]) >= width] or wide
    line = next((n for n in named if sum(map(bool, rows[n])) > 1), named[-1] if named else full[0])
    first, rest = rows[line], rows[line + 1 :]
    if not named and not _is_heading(first, rest, line, file, questions):
        return Sample((), rows[line:], line)
    # R writes no heading above its row names.
    if _width(first) == width - 1 == len(first) and all(len(row) == width for row in rest if row):
        first = ["", *first]
    return Sample(first, rest, line + 1)


def _recurs(row: Row, column: int, later: Sequence[Row]) -> bool:
    """A heading may come again in a file that was joined from several."""
    return any(
        each[column : column + 1] == row[column : column + 1] and each != row for each in later
    )


def _is_named(row: Row, later: Sequence[Row]) -> bool:
    """Whether a cell says what its column holds, and is not itself a class such as True."""
    if len(row) == 1 and row in later and key(row[0]) == ("true",):
        return False
    return any(
        (axes_named(cell) or _CLASS_HEADING.fullmatch(cell.lower()))
        and len(cell.split()) <= 4
        and not _recurs(row, column, later)
        and not (key(cell) == ("true",) and _is_beside_false(column, later))
        for column, cell in enumerate(row)
    )


def _is_beside_false(column: int, rows: Sequence[Row]) -> bool:
    return any(key(row[column]) == ("false",) for row in rows if column < len(row))


def _is_heading(row: Row, later: Sequence[Row], line: int, file: str, questions: Questions) -> bool:
    """For a first row that has none of the usual headings."""
    cells = [cell for cell in row if cell]
    is_new = [
        cell not in {it[n] for it in later if n < len(it)} for n, cell in enumerate(row) if cell
    ]
    if not row[0] or (all(is_new) and len(cells) > 1):
        return True
    if not any(is_new) and not (is_numbering(cells) and cells[0] == "0"):  # pandas' own headings
        return False
    return questions.ask(
        f"Line {line + 1} of {file} is “{', '.join(cells)[:40]}”. Is that a heading, or a case?",
        {"It is a heading": True, "It is a case, so count it": False},
    )


def choose_columns(
    sample: Sample, axes: Sequence[Axis], file: str, questions: Questions
) -> list[int]:
    options = {sample.described(n): n for n, cells in enumerate(sample.columns) if cells}
    if len(options) < len(axes):
        raise Unreadable(
            f"This file needs a column for the true class, and one for the prediction. {_SWAPPED}"
            if options
            else "This file has headings, and no cases under them."
        )
    if len(options) == 1:
        return list(options.values())
    texts = [f"Which column of {file} holds {_HOLDS[axis]}?" for axis in axes]
    chosen = [
        questions.offer(
            text, options, _SWAPPED * (axis == "states"), guess=_guess(sample, axis, len(axes))
        )
        for text, axis in zip(texts, axes, strict=True)
    ]
    if None in chosen:
        raise Unanswered(texts[chosen.index(None)])
    if len(set(chosen)) < len(chosen):
        raise Unreadable("The true class and the prediction must be two different columns.")
    return [column for column in chosen if column is not None]


def _guess(sample: Sample, axis: Axis, wanted: int) -> str:
    """A column is guessed only if no other is as likely."""
    possible = [n for n in range(len(sample.columns)) if sample.could_hold_classes(n)]
    named = [n for n in possible if axes_named(sample.heading(n))[:1] == [axis]]
    if axis == "states":
        named = named or [
            n for n in possible if _CLASS_HEADING.fullmatch(sample.heading(n).lower())
        ]
    elif wanted == 1 and not named:
        repeating = [n for n in possible if len(set(sample.columns[n])) < len(sample.columns[n])]
        named = (
            repeating if len(repeating) == 1 and not axes_named(sample.heading(*repeating)) else []
        )
    return sample.described(*named) if len(named) == 1 else ""


def choose_weight(
    sample: Sample, chosen: Sequence[int], file: str, questions: Questions
) -> int | None:
    """The column that says how many cases a row stands for, if the file is already counted."""
    cases = [tuple(row[n : n + 1] for n in chosen) for row in map(tuple, sample.rows) if any(row)]
    are_all_different = len(set(cases)) == len(cases)
    options = {
        f"It is as many cases as column {sample.described(n)} says": n
        for n, cells in enumerate(sample.columns)
        if n not in chosen
        and (are_all_different or _WEIGHT_HEADING.fullmatch(" ".join(key(sample.heading(n)))))
        and cells
        and all(map(is_count, cells))
    }
    if not options:
        return None
    text = f"How many cases is each row of {file}?"
    column = questions.ask(text, {"It is one case": -1, **options})
    return None if column < 0 else column
