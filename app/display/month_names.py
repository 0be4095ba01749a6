"""The words that a spreadsheet can read as part of a date or an amount, such as “May” in May 5."""

from app.parsing.words import folded

# English, German, French, Spanish, Portuguese, Italian, Dutch, Nordic, Polish and Turkish.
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


def is_no_part_of_a_date(word: str) -> bool:
    """False where that is in doubt: a word in another script, or one that may name a currency."""
    plain = folded(word)
    may_be_currency = len(word) < 3 or (len(word) == 3 and word.isupper())
    return plain.isascii() and not may_be_currency and f" {plain}" not in _MONTHS
