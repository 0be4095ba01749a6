"""A camera that gives each part a score. EM's steps are floats, as a fitted model's are."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from app.core.mixture import HALF, Channel

SCORES = range(1, 7)
# How many of 100 scratched parts get each score, and how many of 100 normal parts.
OF_S, OF_N = (1, 2, 7, 20, 40, 30), (40, 30, 18, 7, 4, 1)
CUTOFFS = range(1, 8)  # a part is flagged if its score is at least this, so 7 flags none
PARTS = 2000  # in the factory. At any multiple of 5%, every count is then whole.
HIDDEN_RATE = Fraction(1, 5)  # among the new parts that EM is given
FIRST_GUESS = 0.5
MOST_STEPS, STEPS_TO_THE_END = 20, 2000

CHANNELS = {
    cutoff: Channel(Fraction(sum(OF_S[cutoff - 1 :]), 100), Fraction(sum(OF_N[cutoff - 1 :]), 100))
    for cutoff in CUTOFFS
}
AREA = sum(
    ((one.b - next.b) * (one.a + next.a) / 2 for one, next in pairwise(CHANNELS.values())),
    Fraction(0),
)


def parts_by_score(t: Fraction, parts: int = PARTS) -> list[tuple[Fraction, Fraction]]:
    """How many scratched parts have each score, and how many normal ones."""
    return [
        (t * parts * s / 100, (1 - t) * parts * n / 100) for s, n in zip(OF_S, OF_N, strict=True)
    ]


NEW_PARTS = [int(sum(both)) for both in parts_by_score(HIDDEN_RATE, 1000)]


def mistakes(cutoff: int, t: Fraction) -> tuple[Fraction, Fraction]:
    """The shares of all parts that are missed, and that are flagged wrongly."""
    table = CHANNELS[cutoff].table(t)
    return table.s_neg, table.n_pos


def count_of_mistakes(cutoff: int, t: Fraction) -> Fraction:
    missed, false = mistakes(cutoff, t)
    return PARTS * (missed + false)


def best_cutoff(t: Fraction) -> int:
    return min(CUTOFFS, key=lambda cutoff: count_of_mistakes(cutoff, t))


def forecast(score: int, guess: Fraction = HALF) -> Fraction:
    scratched, normal = parts_by_score(guess)[score - 1]
    return scratched / (scratched + normal)


def forecasts(guess: float, confidence: Fraction) -> list[float]:
    """Of a camera whose log odds are multiplied by `confidence`, carried over to a guess of t."""
    ratios = ((s / n) ** float(confidence) for s, n in zip(OF_S, OF_N, strict=True))
    return [ratio * guess / (ratio * guess + 1 - guess) for ratio in ratios]


def counted_as_scratched(guess: float, confidence: Fraction) -> list[float]:
    """How many of the new parts with each score, by their forecast."""
    return [n * it for n, it in zip(NEW_PARTS, forecasts(guess, confidence), strict=True)]


@lru_cache(maxsize=16)
def guesses(confidence: Fraction) -> Sequence[float]:
    """Each guess is the mean forecast of the new parts, at the guess before it."""
    found = [FIRST_GUESS]
    for _ in range(STEPS_TO_THE_END):
        found.append(sum(counted_as_scratched(found[-1], confidence)) / sum(NEW_PARTS))
    return found


@dataclass(frozen=True)
class Scoring:
    cutoff: int
    t: Fraction
    steps: int
    confidence: Fraction
    nines: int  # the percentage of the new images that show a 9
    method: str

    @property
    def channel(self) -> Channel:
        return CHANNELS[self.cutoff]

    @property
    def best_cutoff(self) -> int:
        return best_cutoff(self.t)

    @property
    def extra_mistakes(self) -> Fraction:
        return count_of_mistakes(self.cutoff, self.t) - count_of_mistakes(self.best_cutoff, self.t)

    @property
    def guess(self) -> float:
        return guesses(self.confidence)[self.steps]

    @property
    def last_guess(self) -> float:
        return guesses(self.confidence)[-1]


NINES = range(10, 100, 10)
COUNTING, LABELS, WHOLE_SCORES = "counting", "labels", "scores"


class Image(NamedTuple):
    pixels: Sequence[Sequence[int]]  # 8 rows of 8, with ink from 0 to 16
    digit: int
    read_as: int


class Batch(NamedTuple):
    """New images with one mix of digits, and each method's estimate of that mix."""

    truth: Sequence[float]
    estimates: Mapping[str, Sequence[float]]
    intervals: Sequence[tuple[float, float]]  # from the whole scores
    images: Sequence[Image]  # a few, in proportion to the mix

    def error(self, method: str) -> float:
        """The share of the images that the estimate gives to the wrong digits."""
        pairs = zip(self.estimates[method], self.truth, strict=True)
        return sum(abs(found - true) for found, true in pairs) / 2


class Digits(NamedTuple):
    batches: Mapping[int, Batch]  # by the percentage of nines
    # How many images it was trained on, was calibrated on, and had left for the new batches.
    sizes: tuple[int, int, int]
