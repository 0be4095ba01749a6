"""Points as they are written. They are exact, and have at most two decimal places."""

from collections.abc import Collection, Iterable
from fractions import Fraction
from math import floor


def rounded(points: Fraction) -> Fraction:
    """To hundredths, as gradebooks keep them. A half goes up."""
    return Fraction(floor(points * 100 + Fraction(1, 2)), 100)


def write_points(points: Fraction) -> str:
    whole, hundredths = divmod(int(rounded(points) * 100), 100)
    return f"{whole}.{hundredths:02}".rstrip("0").rstrip(".")


def in_points(points: Fraction) -> str:
    return "1 point" if rounded(points) == 1 else f"{write_points(points)} points"


def add_up(points: Iterable[Fraction]) -> Fraction:
    """They are whole hundredths, which add up much faster than fractions."""
    return Fraction(sum(100 * each.numerator // each.denominator for each in points), 100)


def mean(points: Collection[Fraction]) -> Fraction:
    return rounded(add_up(points) / (len(points) or 1))
