"""Compare a reading with the exact answer."""

from enum import StrEnum
from fractions import Fraction

from app.core.mixture import Answer, Keyword
from app.parsing.answers import Reading

FLOAT_ERROR = Fraction(1, 10**12)


class Verdict(StrEnum):
    CORRECT = "correct"
    WRONG = "wrong"
    CLOSE = "close"
    UNREADABLE = "unreadable"
    EMPTY = "empty"
    NOT_NEEDED = "not_needed"


def grade(reading: Reading, truth: Answer) -> Verdict:
    """Exact, with an allowance for a decimal or a percent that has enough digits."""
    if reading is None:
        return Verdict.EMPTY
    if isinstance(reading, Keyword) or isinstance(truth, Keyword):
        return Verdict.CORRECT if reading == truth else Verdict.WRONG
    if reading.value == truth:
        return Verdict.CORRECT
    if reading.places is None or reading.value in (0, 1):
        return Verdict.WRONG
    error, unit = abs(reading.value - truth), Fraction(10) ** -reading.places
    digits, places = reading.significant, reading.places
    if error < FLOAT_ERROR * abs(truth):
        return Verdict.CORRECT
    if error <= unit / 2 and (digits >= 3 or (digits >= 2 and places >= 3)):
        return Verdict.CORRECT
    if error < unit and (digits >= 2 or places >= 2):
        return Verdict.CLOSE
    return Verdict.WRONG
