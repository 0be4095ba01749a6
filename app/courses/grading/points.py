"""Read points and percents as an instructor types them."""

from fractions import Fraction

from app.display.points import rounded, write_points
from app.parsing.answers import may_have_thousands_comma, read_value
from app.parsing.numerals import Unreadable

MAX_POINTS = 1000  # for one page


def _read_number(text: str, example: str) -> Fraction:
    if may_have_thousands_comma(text):
        raise Unreadable("A comma before three digits could mean two things. Leave it out.")
    try:
        return read_value(text)
    except Unreadable as cause:
        raise Unreadable(f"Type a number, such as {example}.") from cause


def read_points(text: str, most: Fraction | int = MAX_POINTS) -> Fraction:
    # “8/10” may well mean 8 points out of 10, so it is not read as 0.8.
    if "%" in text or "/" in text:
        raise Unreadable("Type only the number of points, such as 7.5.")
    points = _read_number(text, "7.5")
    if not 0 <= points <= most:
        raise Unreadable(f"The points must be from 0 to {write_points(Fraction(most))}.")
    if points != rounded(points):
        raise Unreadable("Points can have at most two decimal places.")
    return points


def read_whole(text: str, least: int, most: int) -> int:
    number = _read_number(text, str(most // 4))
    if number.denominator != 1 or not least <= number <= most:
        raise Unreadable(f"Type a whole number from {least} to {most}.")
    return int(number)


def read_percent(text: str) -> int:
    """The field is labelled with a % sign, so the sign may be typed or left out."""
    return read_whole(text.strip().rstrip("%％"), 0, 100)
