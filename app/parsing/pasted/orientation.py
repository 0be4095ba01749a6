"""Work out whether a matrix has a row for each true class, or a row for each prediction."""

import re
from collections.abc import Iterator, Sequence

from app.parsing.class_names import Axis, axes_named, key, shared_start, without_axis
from app.parsing.pasted.matrix import Matrix
from app.parsing.questions import Questions

OTHER: dict[Axis, Axis] = {"states": "reports", "reports": "states"}
_MEANINGS: dict[Axis, str] = {"states": "a true class", "reports": "a prediction"}
_ANSWERS = {axis: f"Each row is {meaning}" for axis, meaning in _MEANINGS.items()}
_OPTIONS = {answer: axis for axis, answer in _ANSWERS.items()}
AXES: dict[str, Axis] = {axis: axis for axis in OTHER}


def rows_of(matrix: Matrix, text: str, chosen: Axis | None, questions: Questions) -> Axis:
    """One title is enough to doubt the user's choice, and two are enough to do without it."""
    signs = [*_signs_in_titles(matrix), *_signs_in_words(text)]
    said = signs[0] if len(set(signs)) == 1 else None
    if said and len(signs) > 1 and not chosen:
        found = f"The headings say that each row is {_MEANINGS[said]}. Is that right?"
        return questions.ask(found, _OPTIONS, guess=_ANSWERS[said])
    rows = questions.ask(
        "Which way round is the matrix? In scikit-learn each row is a true class. In R's caret "
        "each row is a prediction.",
        _OPTIONS,
        guess=_ANSWERS[chosen] if chosen else "",
    )
    if said in (None, rows):
        return rows
    return questions.ask(
        f"You chose that each row is {_MEANINGS[rows]}, but the headings say that each row is "
        f"{_MEANINGS[OTHER[rows]]}. Which is right?",
        _OPTIONS,
    )


def _only_axis(title: str) -> list[Axis]:
    named = axes_named(title)
    is_title_of_all = "matrix" in key(title) or title.rstrip().endswith(":")
    return named if len(named) == 1 and not is_title_of_all else []


def _prefix(names: Sequence[str]) -> str:
    """What stands before the classes in these names, such as “Actual”."""
    if not names:
        return ""
    shared = key(names[0])[: shared_start([key(name) for name in names])]
    named = (name.removesuffix(without_axis(name)) for name in names)
    return " ".join(shared) or next(filter(None, named), "")


def _signs_in_titles(matrix: Matrix) -> Iterator[Axis]:
    """What each title says that the rows are."""
    above, heading = matrix.block.above, matrix.heading
    of_rows, of_columns = [_prefix(matrix.row_names)], []
    if heading:
        place = next(n for n, line in enumerate(above) if line is heading.line)
        between = [line.text for line in above[:place]]
        corner = " ".join(heading.corner)
        of_rows += between
        of_columns += [_prefix(heading.names), *(line.text for line in above[place + 1 :][:1])]
        if len(both := axes_named(corner)) == 2 and re.search(
            r"[\\/]", corner
        ):  # as in “Actual \ Predicted”
            yield both[0]
        # pandas puts the rows' title on a line of its own, and the columns' in the corner.
        has_own_line = any(len(list(filter(None, line.cells))) <= 2 for line in above[:place])
        (of_columns if has_own_line else of_rows).append(corner)
    else:
        of_columns += [line.text for line in above[:1]]
    if first_cells := {label[0] for label in matrix.block.labels if len(label) > 1} - {""}:
        of_rows += list(first_cells) if len(first_cells) == 1 and not of_rows[0] else []
    yield from (axis for title in of_rows for axis in _only_axis(title))
    yield from (OTHER[axis] for title in of_columns for axis in _only_axis(title))


def _signs_in_words(text: str) -> Iterator[Axis]:
    """A note such as “rows = actual”, or cells that are marked TN, FP, FN and TP."""
    for side, title in re.findall(r"(?i)\b(row|col)(?:umn)?s?(?: are | ?[:=] ?)(\w+)", text):
        yield from (axis if side.lower() == "row" else OTHER[axis] for axis in axes_named(title))
    for line in text.splitlines():
        marks = set(re.findall(r"\d ?\((TP|FP|FN|TN)\)", line))
        if marks in ({"TP", "FN"}, {"TN", "FP"}):
            yield "states"
        if marks in ({"TP", "FP"}, {"TN", "FN"}):
            yield "reports"
