"""The examples of the lab on many states, and what its fields are read as."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from app.estimate.reading.count_table import CountTable
from app.estimation.many_states import BlackBox, ConfusionCounts, shares

LETTERS = "ABCDEF"
MOST_STATES = len(LETTERS)
LONGEST_NAME = 24
FRUIT = ("apples", "bananas", "cherries")


def _box(columns: Sequence[Sequence[int]], reports: Sequence[int]) -> BlackBox:
    return BlackBox(tuple(map(shares, columns)), shares(reports), shares([1] * len(reports)))


INVERTIBLE = _box(((8, 1, 1), (1, 7, 2), (1, 2, 7)), (45, 30, 25))
FEW_APPLES = replace(INVERTIBLE, source=shares((1, 2, 2)))
# State C reports like an even mix of A and B.
SINGULAR_UNIQUE = _box(((1, 0, 0), (0, 1, 0), (1, 1, 0)), (1, 0, 0))
SINGULAR_MANY = replace(SINGULAR_UNIQUE, reports=shares((3, 1, 0)))
# The same, before state C has been moved between the other two.
NOT_YET_FLAT = _box(((1, 0, 0), (0, 1, 0), (1, 1, 8)), (3, 1, 0))
# A sorter that guesses, counted on 30 fruit of each kind.
GUESSING = ConfusionCounts(((13, 8, 9), (8, 13, 9), (9, 9, 12)), (34, 33, 33))


class Grid(NamedTuple):
    """The matrix in the grid of fields. `box` is None while there are errors."""

    names: list[str]
    box: BlackBox | None
    counts: ConfusionCounts | None  # if the cells hold counts, and not rates
    errors: dict[str, str]  # by field


class Paste(NamedTuple):
    """The pasted text, as far as it can be read. `counts` is None while there are errors."""

    counts: ConfusionCounts | None
    table: CountTable | None
    names: Sequence[str]
    notes: Sequence[str]
    errors: dict[str, str]  # by field


class ManyStates(NamedTuple):
    grid: Grid
    paste: Paste
    digits_corrected: bool


class Digits(NamedTuple):
    """A real classifier's counts, and the mix of digits that it really met."""

    names: list[str]
    counts: ConfusionCounts
    truth: tuple[Fraction, ...]
    # How many images it was trained on, was counted on, and met in deployment.
    training_size: int
    labelled_size: int
    deployment_size: int
