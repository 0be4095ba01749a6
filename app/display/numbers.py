"""How numbers are written in text."""

from decimal import Context, Decimal
from enum import Enum, auto
from fractions import Fraction
from functools import lru_cache
from math import ceil, log10

from app.core.mixture import nearest_whole

LARGEST_EXACT = 10**9  # a fraction with a larger part is written as a rounded decimal


def decimal(value: Fraction | float, digits: int = 4) -> str:
    """A value rounded to significant digits, for reading beside or in place of a long fraction."""
    top, bottom = value.as_integer_ratio()
    rounded = Context(prec=digits).divide(Decimal(top), Decimal(bottom)).normalize()
    style = "f" if -7 < rounded.adjusted() < 12 else "e"
    return format(rounded, style).replace("-", "−")


def as_decimal(value: Fraction) -> str:
    """What follows a fraction: its decimal, marked as exact or rounded."""
    return f"{'=' if _fits_digits(value, 4) else '≈'} {decimal(value)}"


@lru_cache(maxsize=2048)
def _fits_digits(value: Fraction, digits: int) -> bool:
    return Fraction(decimal(value, digits).replace("−", "-")) == value


def as_percent(share: Fraction) -> str:
    """Exact where four digits are enough. It is never rounded to 100%, which means certain."""
    if _fits_digits(share, 4):
        return f"{decimal(100 * share)}%"
    rounded = decimal(100 * share, 3)
    return "nearly 100%" if rounded == "100" and share < 1 else f"about {rounded}%"


def whole_percent(share: Fraction) -> str:
    """For a label in a picture. Only none is written as 0%, and only all as 100%."""
    rounded = nearest_whole(100 * share)
    if rounded in (0, 100) and 0 < share < 1:
        return "<1%" if rounded == 0 else ">99%"
    return f"{rounded}%".replace("-", "−")


def roughly(value: Fraction) -> str:
    """A number to think with. It is exact where that is short, and otherwise says it is not."""
    if value.denominator == 1:
        return f"{value.numerator:,}".replace("-", "−")
    if _fits_digits(value, 4):
        return decimal(value)
    return whole_count(value) if value >= 100 else f"about {decimal(value, 3)}"


class Notation(Enum):
    """How a problem's numbers were given, and so how they are shown."""

    FRACTIONS = auto()
    DECIMALS = auto()
    PERCENTS = auto()

    def write(self, value: object) -> str:
        """Exactly, so a value whose decimal is long stays a fraction."""
        if not isinstance(value, Fraction) or self is Notation.FRACTIONS:
            return number(value)
        if not _fits_digits(value, 6):
            return number(value)
        return f"{decimal(100 * value, 6)}%" if self is Notation.PERCENTS else decimal(value, 6)


def interval(ends: tuple[float, float]) -> str:
    """An interval, with enough digits to show its width."""
    low, high = ends
    narrowness = max(abs(low), abs(high)) / (high - low) if high > low else 1
    digits = max(4, 2 + ceil(log10(narrowness)))
    return f"{decimal(low, digits)} to {decimal(high, digits)}"


def fixed(value: float, places: int) -> str:
    return f"{value:z.{places}f}".replace("-", "−")


def percent(share: float, places: int = 1) -> str:
    return f"{share:z.{places}%}"


def number(value: object) -> str:
    """An exact value in running text. One too long to read is marked as approximate."""
    if isinstance(value, Fraction) and is_long(value):
        return f"≈{decimal(value)}"
    return str(value).replace("-", "−") if isinstance(value, Fraction | int) else str(value)


def is_long(value: Fraction) -> bool:
    return max(abs(value.numerator), value.denominator) > LARGEST_EXACT and value.denominator > 1


def mixed_number(value: Fraction) -> str:
    """A number of tickets or markers, such as 1 1/2. The sign is dropped."""
    whole, part = divmod(abs(value), 1)
    if part.denominator > 8:
        return f"about {decimal(abs(value), 3)}"
    return " ".join(str(term) for term in (whole, part) if term) or "0"


def whole_count(value: Fraction) -> str:
    """A number of people or things, which cannot be split. The sign is dropped."""
    if value.denominator == 1:
        return f"{abs(value.numerator):,}"
    return "less than 1" if abs(value) < 1 else f"about {nearest_whole(abs(value)):,}"
