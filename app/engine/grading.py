"""Compare a reading with the exact answer."""

from enum import StrEnum
from fractions import Fraction

from app.core.mixture import Answer, Keyword
from app.parsing.answers import Reading
from app.parsing.numerals import Number

FLOAT_ERROR = Fraction(1, 10**12)


class Verdict(StrEnum):
    CORRECT = "correct"
    WRONG = "wrong"
    CLOSE = "close"
    UNREADABLE = "unreadable"
    EMPTY = "empty"
    NOT_NEEDED = "not_needed"
    OTHER_PROBLEM = "other_problem"  # right, but not for the problem that was set
    UNFINISHED = "unfinished"  # a whole number that may be the start of a longer answer


def grade(
    reading: Reading, truth: Answer, probability: bool = True, *, in_percents: bool = False
) -> Verdict:
    """Exact, with an allowance for a decimal or a percent that has enough digits.

    For a problem that is stated in percents, two digits of a percent are enough.
    """
    if reading is None:
        return Verdict.EMPTY
    if isinstance(reading, Keyword) or isinstance(truth, Keyword):
        return Verdict.CORRECT if reading == truth else Verdict.WRONG
    if reading.value.as_integer_ratio() == truth.as_integer_ratio():  # quicker than Fraction's ==
        return Verdict.CORRECT
    if reading.places is None or (probability and reading.value in (0, 1)):
        return Verdict.WRONG
    error = abs(reading.value - truth)
    if error < FLOAT_ERROR * abs(truth):
        return Verdict.CORRECT
    enough = 2 if in_percents and reading.is_percent else 3
    verdicts = {
        _grade_rounding(error, reading.significant - zeros, reading.places - zeros, enough)
        for zeros in range(reading.placeholders + 1)
    }
    return min(verdicts, key=[Verdict.CORRECT, Verdict.CLOSE, Verdict.WRONG].index)


def _grade_rounding(error: Fraction, digits: int, places: int, enough: int) -> Verdict:
    unit = Fraction(10) ** -places
    if error <= unit / 2 and (digits >= enough or (digits >= 2 and places >= 3)):
        return Verdict.CORRECT
    if error < unit and (digits >= 2 or places >= 2):
        return Verdict.CLOSE
    return Verdict.WRONG


_TWO_POINTS = Fraction(2, 100)


def could_pass_for(share: Fraction, truth: Answer) -> bool:
    """A quick test that spares most shares from 0 to 1 from being written as percents and graded.

    Two digits are within half a point of the share, and a close answer is within one of the truth.
    """
    return isinstance(truth, Fraction) and abs(share - truth) < _TWO_POINTS


def is_rounded_to_certainty(reading: Reading, truth: Answer) -> bool:
    """Whether a typed 0 or 1 is a correct rounding of the answer, to at least one place."""
    if not isinstance(reading, Number) or not isinstance(truth, Fraction) or reading.places is None:
        return False
    unit = Fraction(10) ** -max(reading.places, 1)
    return reading.value in (0, 1) and 0 < abs(reading.value - truth) <= unit / 2
