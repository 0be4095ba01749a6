"""From two pastes to one table of counts, in which everything has been matched by name."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from app.parsing.class_names import Axis, ask_places, listed, places, without_axis
from app.parsing.count_table import CountTable, Reading, default_names
from app.parsing.numerals import Unreadable
from app.parsing.pasted import doubts
from app.parsing.pasted.cells import as_digits, is_number, is_numbering
from app.parsing.pasted.count_list import Classes, read_list
from app.parsing.pasted.list_layouts import CountList
from app.parsing.pasted.matrix import Matrix, read_matrix
from app.parsing.pasted.orientation import outcomes_in, rows_of
from app.parsing.questions import Questions

MATRIX, ROWS, REPORTS = "matrix", "rows", "reports"
_WHICH_COLUMNS = "The text around the matrix suggests an order. In which order are its columns?"
_WHICH_COUNTS = "The new predictions have no clear names. In which order are they?"
_ARE_CLASSES = (
    "One side of the matrix is numbered, and the other is in another order. Are those numbers "
    "the classes?"
)


def read_pastes(matrix: str, rows: Axis | None, reports: str, questions: Questions) -> Reading:
    entry, table, notes = MATRIX, None, []
    try:
        found = read_matrix(matrix, questions)
        doubts.require_counts(matrix, found.cells, questions)
        entry = ROWS
        rows = rows_of(found, matrix, rows, questions)
        entry = MATRIX
        table = _square(found, rows, questions)
        notes = _notes(found, rows)
        entry = REPORTS
        table, more_notes = _with_reports(table, found, matrix, rows, reports, questions)
    except Unreadable as error:
        return Reading(table, notes, entry, error)
    return Reading(table, [*notes, *more_notes])


def _square(matrix: Matrix, rows: Axis, questions: Questions) -> CountTable:
    """A row and a column for every class, in the order in which the true classes were pasted."""
    height, width = len(matrix.cells), len(matrix.cells[0])
    names, row_places, column_places = _classes(matrix, questions)
    blank = "0" if matrix.has_totals else ""
    digits = iter(as_digits(list(chain(*matrix.cells))))
    cells = {(i, j): next(digits) or blank for i in row_places for j in column_places}
    if rows == "reports":
        cells = {(j, i): cell for (i, j), cell in cells.items()}
    states = row_places if rows == "states" else column_places
    order = [*states, *(n for n in range(max(height, width)) if n not in states)]
    return CountTable(
        tuple(names[n] for n in order),
        tuple(tuple(cells.get((i, j), "0") for j in order) for i in order),
        ("",) * len(order),
    )


def _plain(names: Sequence[str]) -> Sequence[str]:
    plain = [without_axis(name) for name in names]
    return plain if len(set(plain)) == len(names) else names


def _classes(
    matrix: Matrix, questions: Questions
) -> tuple[Sequence[str], Sequence[int], Sequence[int]]:
    """The classes' names, and which class each row and each column is."""
    rows, columns = matrix.row_names, matrix.column_names
    in_order = range(max(len(matrix.cells), len(matrix.cells[0])))
    if not rows:
        return _plain(columns) or default_names(len(in_order)), in_order, in_order
    if not columns:
        other = doubts.order_named_around(matrix, _plain(rows))
        order = other and doubts.ask_order(_WHICH_COLUMNS, _plain(rows), other, questions)
        return _plain(rows), in_order, order or in_order
    if len(columns) > len(rows):
        return _plain(columns), places(rows, columns) or (), in_order
    if (found := places(columns, rows)) and doubts.may_be_row_numbers(matrix, found):
        by_name = questions.ask(
            _ARE_CLASSES, {"They are classes": True, "They only count rows or columns": False}
        )
        if not by_name:
            return _plain(columns if is_numbering(rows) else rows), in_order, in_order
    if found:
        return _plain(rows), in_order, found
    found_by_asking = ask_places(
        columns,
        rows,
        questions,
        f"The columns are called {listed(columns)}, but the rows are called {listed(rows)}. "
        "Which is which?",
        "Give the rows and the columns the same names.",
    )
    if all(map(is_number, rows)) and len(columns) == len(rows):  # words say more than numbers
        rows = tuple(columns[found_by_asking.index(n)] for n in in_order)
    return _plain(rows), in_order, found_by_asking


def _notes(matrix: Matrix, rows: Axis) -> list[str]:
    notes = []
    if rows == "reports":
        notes.append("Each row of your paste is a prediction, so it has been turned round here.")
    if matrix.has_totals:
        notes.append("The totals were checked, and left out.")
    elif len(matrix.block.rows[0]) > len(matrix.cells[0]):
        notes.append("A column that does not count a class was left out.")
    if _is_reordered(matrix):
        notes.append("The columns were matched to the rows by name, so their order has changed.")
    if missing := matrix.missing:
        notes.append(f"Only one side of your matrix has {listed(missing)}, so zeros were added.")
    return notes


def _is_reordered(matrix: Matrix) -> bool:
    found = places(matrix.column_names, matrix.row_names) if matrix.names_agree else None
    return found is not None and found != sorted(found)


def _with_reports(
    table: CountTable, matrix: Matrix, matrix_text: str, rows: Axis, text: str, questions: Questions
) -> tuple[CountTable, list[str]]:
    """The table with the counts of the new predictions, and notes on how they were matched."""
    names, size = table.names, len(table.names)
    are_named = bool(matrix.row_names or matrix.column_names)
    found = read_list(text, Classes(names, are_named), questions)
    doubts.require_counts(text, [found.cells], questions)
    notes = [f"“{found.left_out}” was left out of the new predictions."] if found.left_out else []
    if not found.order:
        if other := _other_order_of_counts(text, names, matrix, rows):
            found = replace(found, order=doubts.ask_order(_WHICH_COUNTS, names, other, questions))
        else:
            notes += ["The new predictions have no names, so they are in the order of the classes."]
    elif len(found.order) < size:
        missing = [name for n, name in enumerate(names) if n not in found.order]
        notes += [f"The new predictions do not list {listed(missing)}, so 0 was added."]
    elif not are_named:
        found = _in_order_of_matrix(found, matrix, matrix_text, questions)
        names = _names_by_class(found)
        notes += [f"The matrix has no names. Its classes were taken to be {listed(names, size)}."]
    return CountTable(names, table.by_state, tuple(as_digits(found.by_class(size)))), notes


def _other_order_of_counts(
    text: str, names: Sequence[str], matrix: Matrix, rows: Axis
) -> doubts.Order:
    if not any(map(is_number, names)) and (named := doubts.order_named_in(text, names)):
        return named
    is_in_doubt = rows == "reports" and _is_reordered(matrix) and len(matrix.cells) == len(names)
    return (places(matrix.row_names, names) or ()) if is_in_doubt else ()


def _names_by_class(found: CountList) -> tuple[str, ...]:
    return tuple(name for _, name in sorted(zip(found.order or (), found.labels, strict=True)))


def _in_order_of_matrix(
    found: CountList, matrix: Matrix, matrix_text: str, questions: Questions
) -> CountList:
    """A matrix with no names may still show that its classes are not sorted."""
    names = _names_by_class(found)
    starts_with_positives = outcomes_in(matrix_text)[:1] == ["TP"] and len(names) == 2
    other = doubts.order_named_around(matrix, names) or ([1, 0] if starts_with_positives else ())
    if not other:
        return found
    order = doubts.ask_order(_WHICH_COLUMNS, names, other, questions)
    return replace(found, order=[order.index(place) for place in found.order or ()])
