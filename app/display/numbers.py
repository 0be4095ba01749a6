"""How numbers are written in text."""

from decimal import Context, Decimal
from enum import Enum, auto
from fractions import Fraction
from functools import lru_cache
from itertools import count
from math import ceil, log10

from app.core.mixture import nearest_whole

LARGEST_EXACT = 10**9  # a fraction with a larger part is written as a rounded decimal


def decimal(value: Fraction | float, digits: int = 4) -> str:
    """A value rounded to significant digits, for reading beside or in place of a long fraction."""
    top, bottom = value.as_integer_ratio()
    nearest = Context(prec=digits).divide(Decimal(top), Decimal(bottom)).normalize()
    style = "f" if -7 < nearest.adjusted() < 12 else "e"
    return format(nearest, style).replace("-", "−")


def rounded(value: Fraction | float, digits: int = 3) -> str:
    """With its trailing zeros, so that it is a right answer when it is typed back."""
    return _rounded(Fraction(value), _digits_short_of_one(Fraction(value), digits))


def _rounded(value: Fraction, digits: int) -> str:
    nearest = Context(prec=digits).divide(Decimal(value.numerator), Decimal(value.denominator))
    if value and -7 < nearest.adjusted() < 12:
        return f"{nearest:.{max(digits - 1 - nearest.adjusted(), 0)}f}".replace("-", "−")
    return f"{nearest:.{digits - 1}e}".replace("-", "−") if value else "0"


def _digits_short_of_one(value: Fraction, fewest: int) -> int:
    """A probability is never rounded to 1, which means certain."""
    return next(n for n in count(fewest) if not 0 < 2 * (1 - value) * 10**n <= 1)


@lru_cache(maxsize=2048)
def fits_digits(value: Fraction, digits: int) -> bool:
    return Fraction(decimal(value, digits).replace("−", "-")) == value


def thousands(count: int) -> str:
    return f"{count:,}"


def as_percent(share: Fraction, about: str = "about ") -> str:
    """Exact where four digits are enough, or a few more for a share that is nearly 100%."""
    digits = _digits_short_of_one(share, 3)
    if fits_digits(share, digits + 1):
        return f"{decimal(100 * share, digits + 1)}%"
    return f"{about}{_rounded(100 * share, digits)}%"


def whole_percent(share: Fraction) -> str:
    """For a label in a picture. Only none is written as 0%, and only all as 100%."""
    nearest = nearest_whole(100 * share)
    if nearest in (0, 100) and 0 < share < 1:
        return "<1%" if nearest == 0 else ">99%"
    return f"{nearest}%".replace("-", "−")


def roughly(value: Fraction) -> str:
    """A number to think with. It is exact where that is short, and otherwise says it is not."""
    if value.denominator == 1:
        return f"{value.numerator:,}".replace("-", "−")
    if fits_digits(value, 4):
        return decimal(value)
    return whole_count(value) if value >= 100 else f"about {rounded(value)}"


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
            return f"{decimal(100 * value, 12)}%"
        return decimal(value, 6) if fits_digits(value, 6) else number(value)


def interval(ends: tuple[float, float], unit: str = "") -> str:
    """An interval, with enough digits to show its width."""
    low, high = ends
    narrowness = max(abs(low), abs(high)) / (high - low) if high > low else 1
    digits = max(4, 2 + ceil(log10(narrowness)))
    return f"{decimal(low, digits)}{unit} to {decimal(high, digits)}{unit}"


def fixed(value: float, places: int) -> str:
    return f"{value:z.{places}f}".replace("-", "−")


def percent(share: float, places: int = 1) -> str:
    return f"{share:z.{places}%}"


def number(value: object) -> str:
    """An exact value in running text. One too long to read is marked as approximate."""
    if isinstance(value, Fraction) and is_long(value):
        return f"≈{rounded(value, 4)}"
    return str(value).replace("-", "−") if isinstance(value, Fraction | int) else str(value)


def is_long(value: Fraction) -> bool:
    return max(abs(value.numerator), value.denominator) > LARGEST_EXACT and value.denominator > 1


def mixed_number(value: Fraction) -> str:
    """A number of tickets or markers, such as 1 1/2. The sign is dropped."""
    whole, part = divmod(abs(value), 1)
    if part.denominator > 8:
        return f"about {rounded(abs(value))}"
    return " ".join(str(term) for term in (whole, part) if term) or "0"


def whole_count(value: Fraction) -> str:
    """A number of people or things. It is whole, unless it is under 1. The sign is dropped."""
    if value.denominator == 1:
        return f"{abs(value.numerator):,}"
    return roughly(abs(value)) if abs(value) < 1 else f"about {nearest_whole(abs(value)):,}"


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"
