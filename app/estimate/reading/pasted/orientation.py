"""Work out whether a matrix has a row for each true class, or a row for each prediction."""

import re
from collections.abc import Iterator, Sequence

from app.estimate.reading.class_names import (
    Axis,
    axes_named,
    key,
    names_a_test,
    shared_start,
    without_axis,
)
from app.estimate.reading.pasted.headings import cells_of
from app.estimate.reading.pasted.lines import Line
from app.estimate.reading.pasted.matrix import Matrix
from app.estimate.reading.questions import Questions
from app.i18n import N_

OTHER: dict[Axis, Axis] = {"states": "reports", "reports": "states"}
_ANSWERS: dict[Axis, str] = {
    "states": N_("Each row is a true class"),
    "reports": N_("Each row is a prediction"),
}
_HEADINGS_SAY: dict[Axis, str] = {
    "states": N_("The headings say that each row is a true class. Is that right?"),
    "reports": N_("The headings say that each row is a prediction. Is that right?"),
}
_AGAINST_THE_CHOICE: dict[Axis, str] = {
    "states": N_(
        "You chose that each row is a true class, but the headings say that each row is a "
        "prediction. Which is right?"
    ),
    "reports": N_(
        "You chose that each row is a prediction, but the headings say that each row is a true "
        "class. Which is right?"
    ),
}
_OPTIONS = {answer: axis for axis, answer in _ANSWERS.items()}
AXES: dict[str, Axis] = {axis: axis for axis in OTHER}


def rows_of(matrix: Matrix, text: str, chosen: Axis | None, questions: Questions) -> Axis:
    """One title is enough to doubt the user's choice, and two are enough to do without it."""
    if matrix.rows_are and not matrix.block.lines:
        return matrix.rows_are
    signs = [*_signs_in_titles(matrix), *_signs_in_words(text)]
    if matrix.rows_are:
        if OTHER[matrix.rows_are] not in signs:
            return matrix.rows_are
        doubt = N_("The headings and the marks FP and FN disagree. Which way round is the matrix?")
        return questions.ask(doubt, _OPTIONS)
    said = signs[0] if len(set(signs)) == 1 else None
    if said and len(signs) > 1 and not chosen:
        return questions.ask(_HEADINGS_SAY[said], _OPTIONS, guess=_ANSWERS[said])
    rows = questions.ask(
        N_(
            "Which way round is the matrix? In scikit-learn each row is a true class. In R's caret "
            "each row is a prediction."
        ),
        _OPTIONS,
        guess=_ANSWERS[chosen] if chosen else "",
    )
    if said in (None, rows):
        return rows
    return questions.ask(_AGAINST_THE_CHOICE[rows], _OPTIONS)


def _only_axis(title: str) -> list[Axis]:
    """The title of the whole table says nothing about one axis, and nor does a line of code."""
    named = axes_named(title)
    is_other = "matrix" in title.lower() or re.search(r":\s*$|\w\(", title)
    return named if len(named) == 1 and not is_other else []


def _shared(names: Sequence[str]) -> str:
    """The words that begin or end every one of these names, such as “Actual”."""
    keys = [key(name) for name in names]
    ends = [each[::-1] for each in keys]
    return " ".join(keys[0][: shared_start(keys)] + ends[0][: shared_start(ends)]) if keys else ""


def _title_in(name: str) -> str:
    return name.removesuffix(without_axis(name))


def _is_a_title(line: Line) -> bool:
    """A line of types, such as <int> <int>, has a cell for each column."""
    return len(cells_of(line)) == 1 and "<" not in line.text


def _titles_above(lines: Sequence[Line], matrix: Matrix) -> tuple[str, list[str]]:
    """The rows' title and the columns'. One line may hold both, each above its own side."""
    if not lines or not lines[0].is_delimited:
        return "", [line.text for line in lines[:1]]
    first_count = matrix.block.lines[matrix.block.span.start].numbers.start
    left, right = lines[0].cells[:first_count], lines[0].cells[first_count:]
    if not (any(left) and any(right)):
        return "", [lines[0].text]
    higher = [line.text for line in lines[1:2] if not any(line.cells[:first_count])]
    return " ".join(left), [" ".join(right), *higher]


def _signs_in_titles(matrix: Matrix) -> Iterator[Axis]:
    """What each title says that the rows are."""
    above, heading = matrix.block.above, matrix.heading
    first_label = " ".join(matrix.block.labels[0]).strip()
    of_rows = [_shared(matrix.row_names) or _title_in(first_label)]
    of_columns = [line.text for line in above[:1]]
    if heading:
        place = next(n for n, line in enumerate(above) if line is heading.line)
        shared = _shared(heading.names)
        corner = " ".join(heading.corner) or ("" if shared else _title_in(heading.names[0]))
        if len(both := axes_named(corner)) == 2 and re.search(r"[\\/↓]", corner):
            yield from [both[0]] * 2  # as in “Actual \ Predicted”
        # pandas puts the rows' title on a line of its own, and the columns' in the corner.
        if any(map(_is_a_title, above[:place])):
            of_rows += [line.text for line in above[:place]]
            of_columns = [shared, corner]
        else:
            beside, over = _titles_above(above[place + 1 :], matrix)
            of_rows += [corner, beside]
            of_columns = [shared, *over]
    if names_a_test(_shared(matrix.row_names)):  # a title that is just “Test” may name the data
        yield "reports"
    if names_a_test(_shared(matrix.column_names)):
        yield "states"
    yield from (axis for title in of_rows for axis in _only_axis(title))
    yield from (OTHER[axis] for title in of_columns for axis in _only_axis(title))


def _signs_in_words(text: str) -> Iterator[Axis]:
    """A note such as “rows = actual”."""
    sides = r"(?:(rows?|vertical)|col(?:umn)?s?|across|horizontal)(?: labels)?"
    for is_of_rows, title in re.findall(rf"(?i)\b{sides}(?: are | ?[:=] ?)(\w+)", text):
        yield from (axis if is_of_rows else OTHER[axis] for axis in axes_named(title))
    for title in re.findall(r"(?i)\b(\w+) in (?:the )?rows\b", text):
        yield from axes_named(title)
