"""Points as they are written. They are exact, and have at most two decimal places."""

from collections.abc import Collection, Iterable
from fractions import Fraction

from app.display import numbers
from app.i18n import local_number, ngettext


def rounded(points: Fraction) -> Fraction:
    """To hundredths, as gradebooks keep them. A half goes up."""
    top, bottom = points.as_integer_ratio()
    return Fraction((200 * top + bottom) // (2 * bottom), 100)


def plain_points(points: Fraction) -> str:
    """For files, stored text and platforms. It is the same in every language."""
    whole, hundredths = divmod(int(rounded(points) * 100), 100)
    return f"{whole}.{hundredths:02}".rstrip("0").rstrip(".")


def write_points(points: Fraction) -> str:
    return local_number(plain_points(points))


def plural_count(points: Fraction) -> int:
    """Of the points as they are written, so 0.999 is singular."""
    return numbers.plural_count(rounded(points))


def in_points(points: Fraction) -> str:
    written = write_points(points)
    return ngettext("%(points)s point", "%(points)s points", plural_count(points), points=written)


def add_up(points: Iterable[Fraction]) -> Fraction:
    """They are whole hundredths, which add up much faster than fractions."""
    return Fraction(sum(100 * each.numerator // each.denominator for each in points), 100)


def mean(points: Collection[Fraction]) -> Fraction:
    return rounded(add_up(points) / (len(points) or 1))
