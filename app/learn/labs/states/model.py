"""The examples of the lab on many states, and what its fields are read as."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from app.estimation.many_states import BlackBox, ConfusionCounts, shares
from app.i18n import N_

LETTERS = "ABCDEF"
MOST_STATES = len(LETTERS)
LONGEST_NAME = 24
# Translators: In a picture, a fruit's name is cut off after 12 letters.
FRUIT = (N_("apples"), N_("bananas"), N_("cherries"))


def _box(columns: Sequence[Sequence[int]], reports: Sequence[int]) -> BlackBox:
    return BlackBox(tuple(map(shares, columns)), shares(reports), shares([1] * len(reports)))


INVERTIBLE = _box(((8, 1, 1), (1, 7, 2), (1, 2, 7)), (45, 30, 25))
FEW_APPLES = replace(INVERTIBLE, source=shares((1, 2, 2)))
# State C reports like an even mix of A and B.
SINGULAR_UNIQUE = _box(((1, 0, 0), (0, 1, 0), (1, 1, 0)), (1, 0, 0))
SINGULAR_MANY = replace(SINGULAR_UNIQUE, reports=shares((3, 1, 0)))
# The same, before state C has been moved between the other two.
NOT_YET_FLAT = _box(((1, 0, 0), (0, 1, 0), (1, 1, 8)), (3, 1, 0))
# A camera that guesses, tested three times on 30 fruit of each kind. Today's reports are the same.
GUESSING = [
    ConfusionCounts(by_state, (34, 33, 33))
    for by_state in (
        ((13, 8, 9), (8, 13, 9), (9, 9, 12)),
        ((11, 10, 9), (7, 13, 10), (8, 8, 14)),
        ((12, 7, 11), (11, 12, 7), (10, 10, 10)),
    )
]


class ManyStates(NamedTuple):
    """While a cell has an error, `box` is the first example, and is not shown."""

    names: Sequence[str]
    box: BlackBox
    counts: ConfusionCounts | None  # if the cells hold counts, and not rates
    guessing: ConfusionCounts
    digits_corrected: bool


class Digits(NamedTuple):
    """A real classifier's counts, and the mix of digits that it really met."""

    digits: Sequence[int]
    counts: ConfusionCounts
    truth: tuple[Fraction, ...]
    # How many images it was trained on, was counted on, and met in deployment.
    training_size: int
    labelled_size: int
    deployment_size: int
