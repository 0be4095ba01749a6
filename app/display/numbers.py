"""How numbers are written in text."""

from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache
from math import ceil, log10

LARGEST_EXACT = 10**9  # a fraction with a larger part is written as a rounded decimal


def decimal(value: Fraction | float, digits: int = 4) -> str:
    """A value rounded to significant digits, for reading beside or in place of a long fraction."""
    top, bottom = value.as_integer_ratio()
    rounded = Context(prec=digits).divide(Decimal(top), Decimal(bottom)).normalize()
    style = "f" if -7 < rounded.adjusted() < 12 else "e"
    return format(rounded, style).replace("-", "−")


def as_decimal(value: Fraction) -> str:
    """What follows a fraction: its decimal, marked as exact or rounded."""
    exact = Fraction(decimal(value).replace("−", "-")) == value
    return f"{'=' if exact else '≈'} {decimal(value)}"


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


@lru_cache(maxsize=1024)
def mixed_number(value: Fraction) -> str:
    """A number of tickets or markers, such as 1 1/2. The sign is dropped."""
    whole, part = divmod(abs(value), 1)
    if part.denominator > 1000:
        return f"≈{decimal(abs(value))}"
    return " ".join(str(term) for term in (whole, part) if term) or "0"
