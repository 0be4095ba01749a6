"""The binomial distribution, and confidence intervals built on it. These are floats."""

from bisect import bisect_right
from collections.abc import Callable
from fractions import Fraction
from math import sqrt
from typing import NamedTuple

from app.core.mixture import Channel

BISECTIONS = 50


SIGNIFICANT = 0.05  # for every verdict, whatever level is chosen for the intervals


class Count(NamedTuple):
    hits: int
    size: int

    @property
    def rate(self) -> Fraction:
        return Fraction(self.hits, self.size)


class Interval(NamedTuple):
    low: float
    high: float

    def holds(self, value: Fraction) -> bool:
        return self.low <= value <= self.high

    def holding(self, *values: float) -> "Interval":
        """Widened, if need be."""
        return Interval(min(self.low, *values), max(self.high, *values))

    @property
    def inside(self) -> "Interval | None":
        """The part that lies in [0, 1], if any."""
        low, high = max(self.low, 0), min(self.high, 1)
        return Interval(low, high) if low <= high else None

    def through(self, channel: Channel) -> "Interval | None":
        """An interval for r, as one for t. Its ends swap when a < b."""
        ends = [channel.inverse(Fraction(end)) for end in self]
        return None if channel.blind else Interval(*sorted(float(t) for t in ends if t is not None))


def at_least(hits: int, size: int, chance: float) -> float:
    """The probability of so many hits or more."""
    from scipy.special import betainc  # here, so that the board never waits for SciPy

    return float(hits <= 0 or (hits <= size and betainc(hits, size - hits + 1, chance)))


def at_most(hits: int, size: int, chance: float) -> float:
    from scipy.special import betaincc

    return float(hits >= size or (hits >= 0 and betaincc(hits + 1, size - hits, chance)))


def _z(level: float) -> float:
    from scipy.special import ndtri

    return float(ndtri((1 + level) / 2))


def clopper_pearson(count: Count, level: float) -> Interval:
    # Not betaincinv: in SciPy 1.17 its value at (1000, 1e9, 0.025) is twice the true one.
    from scipy.special import bdtri

    (hits, size), tail = count, (1 - level) / 2
    return Interval(
        float(bdtri(hits - 1, size, 1 - tail)) if hits else 0.0,
        float(bdtri(hits, size, tail)) if hits < size else 1.0,
    )


def wilson(count: Count, level: float) -> Interval:
    (hits, size), z = count, _z(level)
    centre, reach = hits + z * z / 2, z * sqrt(hits * (size - hits) / size + z * z / 4)
    # With no hits or no misses an end is exactly 0 or 1, which rounding must not move.
    return Interval(
        (centre - reach) / (size + z * z) if hits else 0.0,
        (centre + reach) / (size + z * z) if hits < size else 1.0,
    )


def blaker(count: Count, level: float) -> Interval:
    hits, size = count
    return Interval(_blaker_low(count, level), 1 - _blaker_low(Count(size - hits, size), level))


def _blaker_low(count: Count, level: float) -> float:
    """The least chance that Blaker's test accepts.

    The test adds to the upper tail the largest lower tail that is no larger. From Clopper and
    Pearson's end upward, that sum passes 1 − level at the latest when the lower tail gains a term.
    """
    hits, size = count
    if not hits:
        return 0.0
    low, high = clopper_pearson(count, level).low, hits / size
    upper_tail = at_least(hits, size, low)
    terms = bisect_right(range(hits), upper_tail, key=lambda n: at_most(n, size, low))
    for _ in range(BISECTIONS):
        chance = (low + high) / 2
        upper_tail = at_least(hits, size, chance)
        is_accepted = (
            upper_tail + at_most(terms - 1, size, chance) > 1 - level
            or at_most(terms, size, chance) <= upper_tail
        )
        low, high = (low, chance) if is_accepted else (chance, high)
    return high


def lang_reiczigel(reports: Count, of_s: Count, of_n: Count, level: float) -> Interval | None:
    """An interval for t when a and b are counts too. None when their adjusted rates are equal."""
    a, b = (Fraction(hits + 1, size + 2) for hits, size in (of_s, of_n))
    if a == b:
        return None
    z = _z(level)
    size = reports.size + z * z
    r = (reports.hits + z * z / 2) / size
    t = (r - b) / (a - b)
    a_variance, b_variance = a * (1 - a) / (of_s.size + 2), b * (1 - b) / (of_n.size + 2)
    centre = t + 2 * z * z * (t * a_variance - (1 - t) * b_variance)
    variance = r * (1 - r) / size + t * t * a_variance + (1 - t) ** 2 * b_variance
    reach = z * sqrt(variance) / abs(a - b)
    return Interval(centre - reach, centre + reach)


METHODS: dict[str, Callable[[Count, float], Interval]] = {
    "Clopper–Pearson": clopper_pearson,
    "Wilson": wilson,
    "Blaker": blaker,
}
