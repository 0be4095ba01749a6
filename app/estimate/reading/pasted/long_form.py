"""Read a table that has a line for each pair of a true class and a prediction, with its count."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from app.estimate.reading.class_names import MOST_CLASSES, axes_named, is_total, key, library_order
from app.estimate.reading.pasted.blocks import Cells
from app.estimate.reading.pasted.cells import (
    NUMPY_SCALAR,
    as_digits,
    count_in,
    is_count,
    is_number,
    is_rate,
)
from app.estimate.reading.pasted.lines import Line, cuttings
from app.estimate.reading.pasted.matrix import Matrix, matrix_of
from app.estimate.reading.questions import Questions
from app.i18n import N_, _
from app.parsing.characters import printable
from app.parsing.numerals import Unreadable

_COUNT = re.compile(r"n|counts?( \d)?|cnt|freq(uency)?|size|len|cases|num(ber)?|n cases|0")
_CLASS = re.compile(r"y|labels?|class|outcome|category")
_SHORTENED = re.compile(r"only showing|more rows?|\.\.\.|…")
_NAME = r"""('[^'\n]*'|"[^"\n]*"|[\w.-]+)"""
_KEYED_COUNT = re.compile(rf"\({_NAME}, *{_NAME}\)[:,] *(\d+)(?=\s*[,)}}])")  # ('a', 'b'): 3
_NOT_ALL_READ = N_(
    "This seems to have a line for each pair of a true class and a prediction, but some lines are "
    "missing or differ from the others. Paste one whole table, with both classes and a count in "
    "every line, and with no totals."
)
_NOT_APART = N_(
    "This seems to have a line for each pair of a true class and a prediction, but its columns "
    "cannot be told apart. Paste just the two classes and the count, with commas or tabs between "
    "them. In pandas, use print(table.to_csv())."
)


class _Table(NamedTuple):
    headings: Cells  # one for each column, or none
    columns: Sequence[Cells]
    other_lines: Sequence[Line]


def read_long_form(text: str, questions: Questions) -> Matrix | None:
    """None if the text is to be read as an ordinary matrix."""
    cut = cuttings(_with_repeats(text))
    if keyed := _keyed_counts(text):
        return _as_answered(keyed, keyed.columns, questions)
    tables = [table for lines in cut for table in _tables(lines)]
    for table in tables:
        if roles := _roles(table.headings):
            true, predicted, counts = (table.columns[n] for n in roles)
            # “class, n, predicted” may head a summary, which has a count under “predicted”.
            if abs(roles[0] - roles[1]) == 1 or set(true) & set(predicted):
                return _crossed(table, true, predicted, counts, questions)
    for table in tables:
        if likely := _likely_columns(table):
            return _as_answered(table, likely, questions)
    for heading, *rows in zip(cut[-1], cut[-1][1:], cut[-1][2:], strict=False):
        names_both = len({axis for it in heading.cells for axis in axes_named(it)}) == 2
        if names_both and all(row.counts == 1 and len(row.cells) > 2 for row in rows):
            raise Unreadable(_NOT_APART)
    return None


def _keyed_counts(text: str) -> _Table | None:
    """As Python prints Counter(zip(y_true, y_pred)), or its items."""
    text = NUMPY_SCALAR.sub(r"\1", text)
    if len(found := _KEYED_COUNT.findall(text)) < 2:
        return None
    if re.search(r"\d|\.\.\.|…", _KEYED_COUNT.sub("", text[text.index(f"({found[0][0]},") :])):
        raise Unreadable(_NOT_ALL_READ)
    columns = [tuple(printable(it.strip("'\"")) for it in of) for of in zip(*found, strict=True)]
    return _Table((), columns, ())


def _with_repeats(text: str) -> str:
    """pandas leaves out a first class that is the same as the one above."""
    lines = text.splitlines()
    for n in range(1, len(lines)):
        indent = len(lines[n]) - len(lines[n].lstrip(" "))
        start, rest = lines[n - 1][:indent], lines[n - 1][indent:]
        if re.fullmatch(r"\S+ +", start) and re.fullmatch(
            r"(\S+ +\d+ *\n){2}", f"{rest}\n{lines[n][indent:]}\n"
        ):
            lines[n] = start + lines[n][indent:]
    return "\n".join(lines)


def _filled(line: Line) -> Cells:
    return tuple(filter(None, line.cells))


def _tables(lines: Sequence[Line]) -> Iterator[_Table]:
    """Each stretch of lines that have a count, and equally many cells."""
    lines = [it for it in lines if not re.fullmatch(r"(\W*(<\w+>|str|[iuf]\d\d))+\W*", it.text)]

    def width(n: int) -> int:
        cells = _filled(lines[n])
        return len(cells) if any(map(is_count, cells)) and not _roles(cells) else 0

    for size, group in groupby(range(len(lines)), width):
        span = list(group)
        if size >= 3:
            above = _filled(lines[span[0] - 1]) if span[0] else ()
            headings = ("",) * (size - len(above)) + above if 0 <= size - len(above) <= 1 else ()
            columns = list(zip(*(_filled(lines[n]) for n in span), strict=True))
            others = [*lines[: span[0] - bool(_roles(headings))], *lines[span[-1] + 1 :]]
            yield _Table(headings, columns, others)


def _roles(headings: Cells) -> tuple[int, int, int] | None:
    """The columns of the true class, the prediction and the count, if the headings name all."""
    words = [" ".join(key(heading)) for heading in headings]
    roles = (
        [n for n, it in enumerate(words) if axes_named(it) == ["states"] or _CLASS.fullmatch(it)],
        [n for n, it in enumerate(words) if axes_named(it) == ["reports"]],
        [n for n, it in enumerate(words) if _COUNT.fullmatch(it)],
    )
    if any(len(each) != 1 for each in roles) or any(map(is_number, words[:-1])):
        return None
    true, predicted, count = (each[0] for each in roles)
    return true, predicted, count


def _likely_columns(table: _Table) -> tuple[Cells, Cells, Cells] | None:
    """Two columns that hold the same few classes, and after or before them one of counts."""
    columns = list(table.columns)
    if len(columns) == 4 and len(set(columns[0])) == len(columns[0]):
        columns = columns[1:] if all(it.strip(":").isdecimal() for it in columns[0]) else columns
    if len(columns) != 3 or (len(columns[0]) < 3 and any(map(is_number, columns[1]))):
        return None
    names_both = len({axis for it in table.headings[:-1] for axis in axes_named(it)}) == 2
    # In a matrix, the right answers are nearly always the most in their row.
    rows = [[count_in(cell) or 0 for cell in row] for row in zip(*columns, strict=True)]
    is_like_a_matrix = len(rows) == 3 and all(row[n] == max(row) for n, row in enumerate(rows))
    for first, second, counts in (columns, (*columns[1:], columns[0])):
        pairs = list(zip(map(key, first), map(key, second), strict=True))
        labels = [*first, *second]
        largest, largest_label = (max(count_in(it) or 0 for it in of) for of in (counts, labels))
        if (
            all(map(is_count, counts))
            and len(set(pairs)) == len(pairs) >= max(len(set(map(key, labels))), 2)
            and any(true == predicted for true, predicted in pairs)
            and not any(is_rate(label.removeprefix("-")) for label in labels)
            and (names_both or not is_like_a_matrix or largest > 2 * largest_label + 2)
        ):
            return first, second, counts
    return None


def _as_answered(table: _Table, found: Sequence[Cells], questions: Questions) -> Matrix | None:
    first, second, counts = found
    n = next((n for n, name in enumerate(first) if name != second[n]), 0)
    may_be_a_matrix = len(counts) == 3 and all(map(is_count, (*first, *second)))
    columns = questions.ask(
        N_(
            "Your table holds “%(first)s”, “%(second)s” and %(count)s together. What are they?",
            first=first[n],
            second=second[n],
            count=counts[n],
        ),
        {
            N_("A true class, a prediction, and how many cases have both"): (first, second),
            N_("A prediction, a true class, and how many cases have both"): (second, first),
            **({N_("Three counts in one row of a matrix"): ()} if may_be_a_matrix else {}),
        },
        # Translators: keep “actual”, “predicted” and “count” in English, as the page reads them.
        N_("Put the headings actual, predicted and count above the columns, or name the classes."),
    )
    return _crossed(table, columns[0], columns[1], counts, questions) if columns else None


def _is_whole(table: _Table, classes: set[str]) -> bool:
    """A pair that is not listed counts as 0, so no line may have been missed."""
    return not any(map(is_total, classes)) and not any(
        _SHORTENED.search(line.text)
        or (abs(len(_filled(line)) - len(table.columns)) < 2 and classes & set(line.cells))
        for line in table.other_lines
    )


def _crossed(
    table: _Table, true: Cells, predicted: Cells, counts: Cells, questions: Questions
) -> Matrix:
    if not _is_whole(table, {*true, *predicted}):
        raise Unreadable(_NOT_ALL_READ)
    if fault := next((cell for cell in counts if not is_count(cell)), None):
        raise Unreadable(
            _("“%(cell)s” is not a count. A count is a whole number, such as 120.", cell=fault[:20])
        )
    cells: Counter[tuple[str, str]] = Counter()
    for row, column, count in zip(true, predicted, as_digits(counts, questions), strict=True):
        cells[row, column] += int(count)
    rows, columns = library_order(set(true)), library_order(set(predicted))
    if max(len(rows), len(columns)) > MOST_CLASSES:
        raise Unreadable(_("A matrix can have %(limit)s classes at most.", limit=MOST_CLASSES))
    return matrix_of(rows, columns, [[str(cells[row, it]) for it in columns] for row in rows])
