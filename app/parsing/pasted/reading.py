"""From two pastes to one table of counts, in which everything has been matched by name."""

from collections.abc import Sequence
from itertools import chain

from app.parsing.class_names import Axis, ask_places, listed, places, sort_key, without_axis
from app.parsing.count_table import CountTable, Reading, default_names
from app.parsing.numerals import Unreadable
from app.parsing.pasted import headings
from app.parsing.pasted.cells import as_digits, is_number
from app.parsing.pasted.count_list import Classes, read_list
from app.parsing.pasted.matrix import Matrix, read_matrix
from app.parsing.pasted.orientation import rows_of
from app.parsing.questions import Questions

MATRIX, ROWS, REPORTS = "matrix", "rows", "reports"


def read_pastes(matrix: str, rows: Axis | None, reports: str, questions: Questions) -> Reading:
    entry, table, notes = MATRIX, None, []
    try:
        found = read_matrix(matrix, questions)
        entry = ROWS
        rows = rows_of(found, matrix, rows, questions)
        entry = MATRIX
        table = _square(found, rows, questions)
        notes = _notes(found, rows)
        entry = REPORTS
        table, note = _with_reports(table, found, rows, reports, questions)
    except Unreadable as error:
        return Reading(table, notes, entry, error)
    return Reading(table, [*notes, *filter(None, [note])])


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
        return _plain(rows), in_order, _stated_order(matrix, _plain(rows), questions) or in_order
    if len(columns) > len(rows):
        return _plain(columns), places(rows, columns) or (), in_order
    if found := places(columns, rows):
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


def _stated_order(matrix: Matrix, names: Sequence[str], questions: Questions) -> list[int]:
    """A line above that holds every class in another order may be a heading, or only a title.

    It is empty if there is no such line, or if the line is only a title.
    """
    for line in matrix.block.above:
        order = headings.mentions(line, names)
        if order != sorted(order) and len(order) == len(names):
            return questions.ask(
                "A line above the matrix names the classes. In which order are its columns?",
                {_in_words(names, order): order, _in_words(names, sorted(order)): []},
                "Put only the names of the columns on that line, or leave it out.",
            )
    return []


def _in_words(names: Sequence[str], order: Sequence[int]) -> str:
    return ", then ".join(f"“{names[n]}”" for n in order)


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
    table: CountTable, matrix: Matrix, rows: Axis, text: str, questions: Questions
) -> tuple[CountTable, str]:
    """The table with the counts of the new predictions, and a note on how they were matched."""
    are_named = bool(matrix.row_names or matrix.column_names)
    size = len(table.names)
    found = read_list(text, Classes(table.names, are_named), questions)
    counts, names, note = as_digits(found.by_class(size)), table.names, ""
    if not found.order:
        if rows == "reports" and _is_reordered(matrix):
            counts = _in_chosen_order(counts, names, matrix, questions)
        note = "The new predictions have no names, so they were taken in the order of the classes."
    elif len(found.order) < size:
        missing = [name for n, name in enumerate(names) if n not in found.order]
        note = f"The new predictions do not list {listed(missing)}, so 0 was added."
    elif not are_named:
        names = tuple(found.labels[found.order.index(n)] for n in range(size))
        if order := _stated_order(matrix, names, questions):
            names, counts = tuple(names[n] for n in order), [counts[n] for n in order]
        elif list(names) == sorted(names, key=sort_key):
            note = "The matrix has no names, so its classes were taken to be in sorted order."
    return CountTable(names, table.by_state, tuple(counts)), note


def _in_chosen_order(
    counts: Sequence[str], names: Sequence[str], matrix: Matrix, questions: Questions
) -> list[str]:
    orders = (places(matrix.row_names, names) or [], list(range(len(names))))
    order = questions.ask(
        "The rows and the columns are in different orders. In which order are the new predictions?",
        {_in_words(names, each): each for each in orders if each},
        "Put the name of each class beside its count.",
    )
    return [counts[order.index(n)] for n in range(len(names))]
