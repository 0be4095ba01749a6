"""Write CSV that a spreadsheet opens without reinterpreting it."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

from app.display.month_names import is_no_part_of_a_date
from app.parsing.characters import printable

Row = Sequence[str | int | Decimal]
LONGEST_DATE = 40


def as_text(cell: str) -> str:
    """Put an apostrophe before whatever could be read as a number, date, formula or truth value."""
    cell = printable(cell)
    may_be_date = len(cell) <= LONGEST_DATE and any(char.isdigit() for char in cell)
    word = cell[:1].isalpha() and not may_be_date and cell.strip().lower() not in ("true", "false")
    return cell if word or not cell else f"'{cell}"


def as_name(name: str) -> str:
    """A name may hold digits, as “Student 1” does, if a word in it shows that it is no date."""
    name = printable(name)
    is_plain = name[:1].isalpha() and any(map(is_no_part_of_a_date, re.findall(r"[^\W\d]+", name)))
    return name if is_plain and any(char.isdigit() for char in name) else as_text(name)


def to_csv(rows: Iterable[Row]) -> bytes:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    # Without a byte order mark, Excel guesses the encoding.
    return text.getvalue().encode("utf-8-sig")
