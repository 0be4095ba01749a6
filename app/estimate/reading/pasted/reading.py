"""From two pastes to one table of counts, in which everything has been matched by name."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from app.estimate.reading.class_names import (
    Axis,
    as_true_classes,
    ask_places,
    key,
    listed,
    places,
    sort_key,
    without_axis,
)
from app.estimate.reading.count_table import CountTable, Reading, default_names
from app.estimate.reading.pasted import doubts
from app.estimate.reading.pasted.cells import (
    as_digits,
    has_point_for_thousands,
    is_number,
    is_numbering,
)
from app.estimate.reading.pasted.count_list import Classes, read_list
from app.estimate.reading.pasted.list_layouts import CountList
from app.estimate.reading.pasted.long_form import read_long_form
from app.estimate.reading.pasted.matrix import Matrix, read_matrix
from app.estimate.reading.pasted.named_cells import read_named_cells, with_named_cells
from app.estimate.reading.pasted.orientation import rows_of
from app.estimate.reading.questions import Questions
from app.i18n import N_, _
from app.parsing.numerals import Unreadable

MATRIX, ROWS, REPORTS = "matrix", "rows", "reports"
_WHICH_COLUMNS = N_("The text around the matrix suggests an order. In which order are its columns?")
_WHICH_COUNTS = N_("The new predictions have no clear names. In which order are they?")
_ARE_CLASSES = N_(
    "One side of the matrix is numbered, and the other is in another order. Are those numbers the "
    "classes?"
)


def read_pastes(matrix: str, rows: Axis | None, reports: str, questions: Questions) -> Reading:
    entry, table, notes = MATRIX, None, []
    try:
        matrix = doubts.without_decimal_commas(matrix, questions)
        found = (
            read_named_cells(matrix)
            or read_long_form(matrix, questions)
            or with_named_cells(read_matrix(matrix, questions), questions)
        )
        doubts.require_counts(matrix, found.cells, questions)
        entry = ROWS
        rows = rows_of(found, matrix, rows, questions)
        entry = MATRIX
        found = _without_row_numbers(found, questions)
        table, classes = _square(found, rows, questions)
        notes = _notes(found, rows)
        entry = REPORTS
        reports = doubts.without_decimal_commas(reports, questions)
        table, more_notes = _with_reports(table, classes, found, rows, reports, questions)
    except Unreadable as error:
        return Reading(table, notes, entry, error)
    return Reading(table, [*notes, *more_notes])


def _square(matrix: Matrix, rows: Axis, questions: Questions) -> tuple[CountTable, Classes]:
    """A row and a column for every class, in the order in which the true classes were pasted."""
    size = max(len(matrix.cells), len(matrix.cells[0]))
    row_places, column_places = _places(matrix, questions)
    blank = "0" if matrix.has_totals else ""
    digits = iter(as_digits(list(chain(*matrix.cells)), questions))
    cells = {(i, j): next(digits) or blank for i in row_places for j in column_places}
    sides = [(row_places, matrix.row_names), (column_places, matrix.column_names)]
    if rows == "reports":
        cells, sides = {(j, i): cell for (i, j), cell in cells.items()}, sides[::-1]
    true, predicted = (dict(zip(at, _plain(names), strict=False)) for at, names in sides)
    order = [*sides[0][0], *(n for n in range(size) if n not in sides[0][0])]
    names = _true_names(true, predicted, order) if true or predicted else default_names(size)
    by_state = tuple(tuple(cells.get((i, j), "0") for j in order) for i in order)
    predictions = [predicted.get(n, name) for n, name in zip(order, names, strict=True)]
    classes = Classes(names, bool(true or predicted), predictions)
    return CountTable(names, by_state, ("",) * size), classes


def _plain(names: Sequence[str]) -> Sequence[str]:
    plain = [without_axis(name) for name in names]
    return plain if len(set(plain)) == len(names) else names


def _true_names(
    true: dict[int, str], predicted: dict[int, str], order: Sequence[int]
) -> tuple[str, ...]:
    """The predictions name a class only if the true side does not, or has numbers for words."""
    others = dict(zip(predicted, as_true_classes(list(predicted.values())), strict=True))
    are_only_numbers = all(map(is_number, true.values())) and len(true) == len(others)
    says_more = are_only_numbers and not places(list(others.values()), list(true.values()))
    names = (
        true | others if says_more and not all(map(is_number, others.values())) else others | true
    )
    return tuple(names[n] for n in order)


def _places(matrix: Matrix, questions: Questions) -> tuple[Sequence[int], Sequence[int]]:
    """Which class each row and each column is."""
    rows, columns = matrix.row_names, matrix.column_names
    in_order = range(max(len(matrix.cells), len(matrix.cells[0])))
    if not rows:
        return in_order, in_order
    if not columns:
        other = doubts.order_named_around(matrix, _plain(rows))
        order = other and doubts.ask_order(_WHICH_COLUMNS, _plain(rows), other, questions)
        return in_order, order or in_order
    text = N_(
        "The columns are called %(columns)s, but the rows are called %(rows)s. Which is which?",
        columns=listed(columns),
        rows=listed(rows),
    )
    way_round = N_("Give the rows and the columns the same names.")
    if len(columns) > len(rows):
        found = places(rows, columns)
        return found or ask_places(rows, columns, questions, text, way_round), in_order
    found = places(columns, rows)
    return in_order, found or ask_places(columns, rows, questions, text, way_round)


def _without_row_numbers(matrix: Matrix, questions: Questions) -> Matrix:
    """A side that is only numbered gets the names of the other side."""
    rows, columns = matrix.row_names, matrix.column_names
    found = places(columns, rows) if rows else None
    if not (matrix.heading and found and doubts.may_be_row_numbers(matrix, found)):
        return matrix
    meanings = {N_("They are classes"): True, N_("They only count rows or columns"): False}
    if questions.ask(_ARE_CLASSES, meanings):
        return matrix
    names = columns if is_numbering(rows) else rows
    return replace(matrix, row_names=names, heading=matrix.heading._replace(names=names))


def _notes(matrix: Matrix, rows: Axis) -> list[str]:
    notes = []
    if not matrix.has_own_order:
        notes.append(_("Each count was placed by the names that stand beside it."))
    if rows == "reports":
        notes.append(_("Each row of your paste is a prediction, so it has been turned round here."))
    if matrix.has_totals:
        notes.append(_("The totals were checked, and left out."))
    elif len(matrix.block.rows[0]) > len(matrix.cells[0]):
        notes.append(_("A column that does not count a class was left out."))
    if _is_reordered(matrix):
        notes.append(_("The columns were matched to the rows by name, so their order has changed."))
    if missing := matrix.missing:
        notes.append(
            _(
                "Only one side of your matrix has %(names)s, so zeros were added.",
                names=listed(missing),
            )
        )
    return notes


def _is_reordered(matrix: Matrix) -> bool:
    found = places(matrix.column_names, matrix.row_names) if matrix.names_agree else None
    return found is not None and found != sorted(found)


def _with_reports(
    table: CountTable, classes: Classes, matrix: Matrix, rows: Axis, text: str, questions: Questions
) -> tuple[CountTable, list[str]]:
    """The table with the counts of the new predictions, and notes on how they were matched."""
    names, size = table.names, len(table.names)
    found = read_list(text, classes, questions)
    doubts.require_counts(text, [found.cells], questions)
    notes = (
        [_("“%(name)s” was left out of the new predictions.", name=found.left_out)]
        if found.left_out
        else []
    )
    if not found.order:
        if other := _other_order_of_counts(text, classes, matrix, rows):
            found = replace(found, order=doubts.ask_order(_WHICH_COUNTS, names, other, questions))
        else:
            notes += [
                _(
                    "The new predictions have no names, so they are in the order of the classes: "
                    "%(names)s.",
                    names=listed(names, size),
                )
            ]
    elif len(found.order) < size:
        missing = [name for n, name in enumerate(names) if n not in found.order]
        notes += [
            _("The new predictions do not list %(names)s, so 0 was added.", names=listed(missing))
        ]
    elif not classes.are_named:
        found = _in_order_of_matrix(found, matrix, questions)
        names = tuple(as_true_classes(_names_by_class(found)))
        notes += [
            _(
                "The matrix has no names. Its classes were taken to be %(names)s.",
                names=listed(names, size),
            )
        ]
    uses_points = any(
        has_point_for_thousands(cell) and cell.replace(".", "") in chain(*table.by_state)
        for cell in chain(*matrix.cells)
    )
    found = replace(found, cells=tuple(as_digits(found.cells, questions, uses_points)))
    return CountTable(names, table.by_state, tuple(found.by_class(size))), notes


def _other_order_of_counts(text: str, classes: Classes, matrix: Matrix, rows: Axis) -> doubts.Order:
    names = classes.predictions
    if not any(map(is_number, names)) and (named := doubts.order_named_in(text, names)):
        return named
    if not matrix.has_own_order:
        alphabetical = sorted(range(len(names)), key=lambda n: sort_key(names[n]))
        return alphabetical if alphabetical != sorted(alphabetical) else ()
    is_in_doubt = rows == "reports" and _is_reordered(matrix) and len(matrix.cells) == len(names)
    return (places(matrix.row_names, names) or ()) if is_in_doubt else ()


def _names_by_class(found: CountList) -> tuple[str, ...]:
    return tuple(name for _, name in sorted(zip(found.order or (), found.labels, strict=True)))


def _in_order_of_matrix(found: CountList, matrix: Matrix, questions: Questions) -> CountList:
    """A matrix with no names may still show that its classes are not sorted."""
    names = _names_by_class(found)
    is_in_doubt = matrix.starts_with_tn and key(names[1])[0] not in ("1", "true", "positive")
    other = doubts.order_named_around(matrix, names) or ([1, 0] if is_in_doubt else ())
    if not other:
        return found
    order = doubts.ask_order(_WHICH_COLUMNS, names, other, questions)
    return replace(found, order=[order.index(place) for place in found.order or ()])
