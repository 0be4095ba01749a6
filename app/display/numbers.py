"""How numbers are written for a reader, in their language.

A number that is stored, exported or put in an attribute must not come from here, unless it is
written under `using(ENGLISH)`.
"""

from collections.abc import Callable
from decimal import Context, Decimal
from enum import Enum, auto
from fractions import Fraction
from functools import lru_cache
from itertools import count
from math import ceil, log10

from app.core.mixture import nearest_whole
from app.i18n import _, local_number, thousands, with_percent_sign

LARGEST_EXACT = 10**9  # a fraction with a larger part is written as a rounded decimal


def _local(written: str) -> str:
    return local_number(written).replace("-", "−")


def _to_digits(value: Fraction | float, digits: int) -> Decimal:
    top, bottom = value.as_integer_ratio()
    return Context(prec=digits).divide(Decimal(top), Decimal(bottom))


def about(written: str) -> str:
    return _("about %(number)s", number=written)


def decimal(value: Fraction | float, digits: int = 4) -> str:
    """A value rounded to significant digits, for reading beside or in place of a long fraction."""
    nearest = _to_digits(value, digits).normalize()
    style = "f" if -7 < nearest.adjusted() < 12 else "e"
    return _local(format(nearest, style))


def rounded(value: Fraction | float, digits: int = 3) -> str:
    """With its trailing zeros, so that it is a right answer when it is typed back."""
    return _rounded(Fraction(value), _digits_short_of_one(Fraction(value), digits))


def _rounded(value: Fraction, digits: int) -> str:
    nearest = _to_digits(value, digits)
    if value and -7 < nearest.adjusted() < 12:
        return _local(f"{nearest:.{max(digits - 1 - nearest.adjusted(), 0)}f}")
    return _local(f"{nearest:.{digits - 1}e}") if value else "0"


def _digits_short_of_one(value: Fraction, fewest: int) -> int:
    """A probability is never rounded to 1, which means certain."""
    return next(n for n in count(fewest) if not 0 < 2 * (1 - value) * 10**n <= 1)


@lru_cache(maxsize=2048)
def fits_digits(value: Fraction, digits: int) -> bool:
    return Fraction(_to_digits(value, digits)) == value


def as_percent(share: Fraction, inexact: Callable[[str], str] = about) -> str:
    """Exact where four digits are enough, or a few more for a share that is nearly 100%."""
    digits = _digits_short_of_one(share, 3)
    if fits_digits(share, digits + 1):
        return with_percent_sign(decimal(100 * share, digits + 1))
    return inexact(with_percent_sign(_rounded(100 * share, digits)))


def whole_percent(share: Fraction) -> str:
    """For a label in a picture. Only none is written as 0%, and only all as 100%."""
    nearest = nearest_whole(100 * share)
    if nearest in (0, 100) and 0 < share < 1:
        return f"<{with_percent_sign('1')}" if nearest == 0 else f">{with_percent_sign('99')}"
    return with_percent_sign(number(nearest))


def roughly(value: Fraction) -> str:
    """A number to think with. It is exact where that is short, and otherwise says it is not."""
    if value.denominator == 1:
        return _local(f"{value.numerator:,}")
    if fits_digits(value, 4):
        return decimal(value)
    return whole_count(value) if value >= 100 else about(rounded(value))


class Notation(Enum):
    """How a problem's numbers were given, and so how they are shown."""

    FRACTIONS = auto()
    DECIMALS = auto()
    PERCENTS = auto()

    def write(self, value: object) -> str:
        """Exactly, so a value whose decimal is long stays a fraction."""
        if not isinstance(value, Fraction) or self is Notation.FRACTIONS:
            return number(value)
        if self is Notation.PERCENTS and fits_digits(value, 12):
            return with_percent_sign(decimal(100 * value, 12))
        return decimal(value, 6) if fits_digits(value, 6) else number(value)


def interval(ends: tuple[float, float], with_unit: Callable[[str], str] = str) -> str:
    """An interval, with enough digits to show its width."""
    low, high = ends
    narrowness = max(abs(low), abs(high)) / (high - low) if high > low else 1
    digits = max(4, 2 + ceil(log10(narrowness)))
    start, end = (with_unit(decimal(each, digits)) for each in ends)
    return _("%(low)s to %(high)s", low=start, high=end)


def fixed(value: float, places: int) -> str:
    return _local(f"{value:z.{places}f}")


def percent(share: float, places: int = 1) -> str:
    return with_percent_sign(local_number(f"{share:z.{places}%}"[:-1]))


def number(value: object) -> str:
    """An exact value in running text. One too long to read is marked as approximate."""
    if isinstance(value, Fraction) and is_long(value):
        return f"≈{rounded(value, 4)}"
    return str(value).replace("-", "−") if isinstance(value, Fraction | int) else str(value)


def is_long(value: Fraction) -> bool:
    return max(abs(value.numerator), value.denominator) > LARGEST_EXACT and value.denominator > 1


def plural_count(value: Fraction) -> int:
    """For `ngettext`, which takes whole numbers. Any other amount gets the plural."""
    return value.numerator if value.denominator == 1 else 2


def mixed_number(value: Fraction) -> str:
    """A number of tickets or markers, such as 1 1/2. The sign is dropped."""
    whole, part = divmod(abs(value), 1)
    if part.denominator > 8:
        return about(rounded(abs(value)))
    return " ".join(str(term) for term in (whole, part) if term) or "0"


def whole_count(value: Fraction) -> str:
    """A number of people or things. It is whole, unless it is under 1. The sign is dropped."""
    if value.denominator == 1:
        return thousands(abs(value.numerator))
    return roughly(abs(value)) if abs(value) < 1 else about(thousands(nearest_whole(abs(value))))
