"""Write CSV that a spreadsheet opens without reinterpreting it."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

from app.i18n import ENGLISH, using
from app.parsing.characters import printable
from app.parsing.words import folded

Row = Sequence[str | int | Decimal]
LONGEST_DATE = 40


# Months in English, German, French, Spanish, Portuguese, Italian, Dutch, Nordic, Polish, Turkish.
_MONTHS = """
    january januar januari janvier janeiro janner enero gennaio styczen stycznia ocak
    february februar februari fevrier febrero fevereiro febbraio luty lutego subat
    march marz mars marts marzo marco maart mrz mrt marzec marca mart
    april avril abril aprile kwiecien kwietnia nisan
    may mai maj mayo maio maggio mei maja mayis
    june juni juin junio junho giugno czerwiec czerwca haziran
    july juli juillet julio julho luglio lipiec lipca temmuz
    august aout agosto augustus augusti sierpien sierpnia agustos
    september septembre septiembre setembro settembre wrzesien wrzesnia eylul
    october oktober octobre octubre outubro ottobre pazdziernik pazdziernika ekim
    november novembre noviembre novembro listopad listopada kasim
    december dezember desember decembre diciembre dezembro dicembre grudzien grudnia aralik
"""


def _is_no_part_of_a_date(word: str) -> bool:
    """False where that is in doubt: a word in another script, or one that may name a currency."""
    plain = folded(word)
    may_be_currency = len(word) < 3 or (len(word) == 3 and word.isupper())
    return plain.isascii() and not may_be_currency and f" {plain}" not in _MONTHS


def as_text(cell: str) -> str:
    """Put an apostrophe before whatever could be read as a number, date, formula or truth value."""
    cell = printable(cell)
    may_be_date = len(cell) <= LONGEST_DATE and any(char.isdigit() for char in cell)
    word = cell[:1].isalpha() and not may_be_date and cell.strip().lower() not in ("true", "false")
    return cell if word or not cell else f"'{cell}"


def as_name(name: str) -> str:
    """A name may hold digits, as “Student 1” does, if a word in it shows that it is no date."""
    name = printable(name)
    is_plain = name[:1].isalpha() and any(map(_is_no_part_of_a_date, re.findall(r"[^\W\d]+", name)))
    return name if is_plain and any(char.isdigit() for char in name) else as_text(name)


def to_csv(rows: Iterable[Row]) -> bytes:
    """The rows of a generator are made in English, so a file is the same for every reader."""
    text = io.StringIO()
    with using(ENGLISH):
        csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    # Without a byte order mark, Excel guesses the encoding.
    return text.getvalue().encode("utf-8-sig")
