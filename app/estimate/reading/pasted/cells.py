"""Tell the kinds of number in a pasted table apart."""

import re
from collections.abc import Iterable, Sequence

from app.estimate.reading.questions import Questions
from app.i18n import N_, _
from app.parsing.counts import read_count
from app.parsing.numerals import POINT_FOR_THOUSANDS, Unreadable

NUMPY_SCALAR = re.compile(r"\bnp\.\w+\(([^()]*)\)")
_NUMBER = re.compile(r"[-−+]?[.,]?\d[\d.,'’_٬/]*(e[-+]?\d+)?%?|(?-i:NaN|nan)", re.IGNORECASE)
_WHOLE_RATE = re.compile(r"(?!1\.000$)[01]\.00+")


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def has_point_for_thousands(cell: str) -> bool:
    return bool(POINT_FOR_THOUSANDS.fullmatch(cell))


def count_in(cell: str) -> int | None:
    if cell.isdecimal() and len(cell) < 19:
        return int(cell)
    if has_point_for_thousands(cell):  # `as_digits` asks if that is in doubt
        return int(cell.replace(".", ""))
    try:
        return read_count(cell.removesuffix(".")) if is_number(cell) else None  # NumPy prints 12.
    except Unreadable:
        return None


def is_count(cell: str) -> bool:
    """1.00 and 0.00 are whole, but it is rates that are printed so."""
    return count_in(cell) is not None and not _WHOLE_RATE.fullmatch(cell)


def is_rate(cell: str) -> bool:
    return is_number(cell) and not is_count(cell)


def is_sum(total: str, cells: Iterable[str]) -> bool:
    """An empty cell adds nothing."""
    return count_in(total) == sum(count_in(cell) or 0 for cell in cells)


def is_numbering(cells: Sequence[str]) -> bool:
    """Whether these are 0, 1, … or 1, 2, …, as programs number classes and rows."""
    counts = [count_in(cell) for cell in cells]
    return any(counts == list(range(first, first + len(cells))) for first in (0, 1))


def as_digits(cells: Sequence[str], questions: Questions, is_known: bool = False) -> list[str]:
    """Each count in plain digits. Any other cell is left for the user to correct.

    A point before three digits is for thousands if other counts have no point, or if that is known.
    """
    pointed = [cell for cell in cells if "." in cell]
    grouped = list(filter(has_point_for_thousands, pointed))
    is_clear = grouped == pointed and (is_known or any(it and "." not in it for it in cells))
    if (grouped and not is_clear) and not questions.ask(
        N_(
            "The point in “%(number)s” could be for thousands or for decimals. Which is it?",
            number=grouped[0],
        ),
        {
            N_("Thousands, so it is %(count)s", count=count_in(grouped[0])): True,
            N_("Decimals"): False,
        },
        N_("Write the counts with no point."),
    ):
        if not all(cell.endswith(".000") for cell in grouped):
            raise Unreadable(
                _("Counts are whole numbers. Paste the counts of cases, and not rates.")
            )
        cells = [cell.removesuffix(".000") for cell in cells]
    return [cell if (count := count_in(cell)) is None else str(count) for cell in cells]
