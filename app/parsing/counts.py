"""Read counts, and other amounts that are not probabilities."""

import re
from fractions import Fraction

from app.i18n import N_, lazy, thousands
from app.parsing.answers import MAX_LENGTH, read_value, unwrap
from app.parsing.numerals import Unreadable
from app.parsing.phrases import in_english, without_hedge
from app.parsing.units import without_currency, without_units
from app.parsing.vocabulary import cleaned
from app.parsing.words import too_long

MAX_COUNT = 10**9
_DIGITS_ONLY = re.compile(r"[0-9]{1,9}")
# Digits in groups of three, or of two as in India. `plain` turns an apostrophe into a quote.
_GROUPED = re.compile(r'[1-9]\d{0,2}([,. "_٬])(?:\d{2,3}\1)*\d{3}')
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


def _bare(text: str) -> str:
    return without_units(without_currency(in_english(without_hedge(unwrap(cleaned(text))))), "")


def _ungrouped(text: str) -> str:
    grouped = _GROUPED.fullmatch(_bare(text)) if len(text) <= MAX_LENGTH else None
    return grouped[0].replace(grouped[1], "") if grouped else text


def _within_limit(value: Fraction) -> Fraction:
    if value < 0:
        raise Unreadable(N_("This cannot be negative."))
    if value > MAX_COUNT:
        raise Unreadable(N_("The limit is %(limit)s.", limit=lazy(thousands, MAX_COUNT)))
    return value


def read_count(text: str, quantity: str = "") -> int:
    """A whole number, in which a mark can only be for thousands: 3,330 is 3330."""
    if _DIGITS_ONLY.fullmatch(text):  # as in most cells of a table, which is read again and again
        return int(text)
    if len(text.strip()) > MAX_LENGTH:
        raise Unreadable(too_long(text.strip(), MAX_LENGTH))
    if not (words := in_english(cleaned(text))):
        raise Unreadable(N_("Type a whole number here, such as 120."))
    if found := re.fullmatch(r"\D*([1-9]\d{0,2})\.000\D*", words):
        raise Unreadable(
            N_("This could be %(number)s or %(number)s000. Leave out the point.", number=found[1])
        )
    if re.search(r"\d ?(%|per ?cent|/|(out )?of\b|in\b)", words):
        raise Unreadable(N_("A count is one whole number, not a share."))
    try:
        value = read_value(_ungrouped(text), quantity)
    except Unreadable as cause:
        raise Unreadable(N_("This is not a count. Type a whole number, such as 120.")) from cause
    if _within_limit(value).denominator > 1:
        raise Unreadable(N_("A count is a whole number."))
    return int(value)


def read_size(text: str, quantity: str = "") -> int:
    """How many cases a sample has."""
    if not (size := read_count(text, quantity)):
        raise Unreadable(N_("With no cases there is no share. Type 1 or more."))
    return size


def read_amount(text: str, quantity: str = "") -> Fraction:
    """A weight, cost or table cell: not negative, and not always whole."""
    if _EITHER_WAY.fullmatch(_bare(text)):
        raise Unreadable(
            N_(
                "The mark could be for thousands or for decimals. "
                "Leave it out, or use another number of decimals."
            )
        )
    return _within_limit(read_value(_ungrouped(text), quantity))


def read_factor(text: str, quantity: str = "") -> Fraction:
    """A ratio between 1/10,000 and 10,000."""
    value = read_amount(text, quantity)
    if not Fraction(1, 10_000) <= value <= 10_000:
        raise Unreadable(N_("Type a number from 1/10000 to 10000."))
    return value
