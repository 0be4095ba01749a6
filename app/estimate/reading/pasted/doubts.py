"""A last look at a paste that has been read, for signs that its user meant something else."""

import re
from collections.abc import Iterator, Sequence

from app.estimate.reading.class_names import ask_any_places, quoted
from app.estimate.reading.pasted.cells import count_in, is_number, is_numbering
from app.estimate.reading.pasted.headings import mentions
from app.estimate.reading.pasted.matrix import Matrix
from app.estimate.reading.questions import Questions
from app.i18n import N_, _, language, lazy, pgettext
from app.parsing.numerals import Unreadable

Order = Sequence[int]

_PERCENT = re.compile(r"percent|proportion|normali[sz]ed|porcentaje|百分比|\(%\)", re.IGNORECASE)
_MAY_BE_DECIMAL = re.compile(r"0,\d+|\d{1,3},000")


def _in_turn(names: Sequence[str]) -> str:
    return pgettext("between the classes of an order", ", then ").join(map(str, names))


def ask_order(text: str, names: Sequence[str], other: Order, questions: Questions) -> Order:
    """Between the order of the names, and another that the paste suggests."""
    orders = (other, range(len(names)))
    options: dict[str, Order] = {
        lazy(_in_turn, quoted([names[n] for n in each])): each for each in orders
    }
    positions = [
        N_("Which is number %(number)s in the order?", number=n) for n in range(1, len(names) + 1)
    ]
    way_round = N_("Put the name of each class beside its counts.")
    return ask_any_places(positions, names, options, questions, text, way_round)


def order_named_in(text: str, names: Sequence[str]) -> Order:
    """Empty unless the text names every class, in another order than theirs."""
    order = mentions(text, names)
    return order if len(order) == len(names) and order != sorted(order) else ()


def _texts_around(matrix: Matrix, names: Sequence[str]) -> Iterator[str]:
    yield from (line.text for line in matrix.block.above)
    if not any(map(is_number, names)):  # the statistics underneath are full of numbers
        yield "\n".join(line.text for line in matrix.block.lines[matrix.block.span.stop :])


def order_named_around(matrix: Matrix, names: Sequence[str]) -> Order:
    """Such a line may be a heading, or only a title."""
    orders = (order_named_in(text, names) for text in _texts_around(matrix, names))
    return next(filter(None, orders), ())


def may_be_row_numbers(matrix: Matrix, columns: Order) -> bool:
    """pandas numbers a side that has no names. Matching those would move the right answers away."""
    rows = matrix.counts
    if len(columns) != len(rows) or not any(
        map(is_numbering, (matrix.row_names, matrix.column_names))
    ):
        return False
    matched = sum(rows[place][n] or 0 for n, place in enumerate(columns))
    return matched < sum(row[n] or 0 for n, row in enumerate(rows))


def without_decimal_commas(text: str, questions: Questions) -> str:
    """Where decimals have a comma, 0,1 may be a share and not two cells, and 8,000 may be 8."""
    numbers = re.findall(r"\b\d+(?:[.,]\d+)*", text)
    is_in_doubt = len(numbers) > 1 and all(map(_MAY_BE_DECIMAL.fullmatch, numbers))
    if not (is_in_doubt and language.get().decimal_mark == ","):
        return text
    if not questions.ask(
        N_("What does the comma in “%(number)s” do?", number=numbers[0]),
        {N_("It marks the decimals"): True, N_("It separates thousands, or two cells"): False},
    ):
        return text
    return re.sub(r"\b0,(?=\d)", "0.", re.sub(r"(?<=\d),000\b", "", text))


def require_counts(text: str, rows: Sequence[Sequence[str]], questions: Questions) -> None:
    """Whole percentages look like counts, but would give the wrong intervals."""
    counts = [[count_in(cell) or 0 for cell in row] for row in rows]
    sums = ([sum(map(sum, counts))], map(sum, counts), map(sum, zip(*counts, strict=True)))
    if not (_PERCENT.search(text) and any(set(each) == {100} for each in sums)):
        return
    shown = ", ".join(map(str, counts[0][:4]))
    if not questions.ask(
        N_(
            "The numbers that begin %(numbers)s add up to 100. Are they counts of cases, or "
            "percentages?",
            numbers=shown,
        ),
        {N_("They are counts"): True, N_("They are percentages"): False},
    ):
        raise Unreadable(_("The intervals need counts of cases. Paste those, and not percentages."))
