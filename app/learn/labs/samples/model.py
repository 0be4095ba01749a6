"""Samples of reports from a known population, beside their exact distribution."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import pairwise
from math import ceil, floor, sqrt
from typing import NamedTuple

from app.core.mixture import PRESETS, Channel
from app.estimation.calculator import Survey
from app.estimation.intervals import METHODS, Count, Interval, at_least, at_most

MOST_BINS = 48
INTERVALS_SHOWN = 25
DRAW_COUNTS = (1, 5, 25, 100, 300, 1000)
LARGE, LARGEST = 200, 10_000  # sample sizes
NEAR = Fraction(1, 10)  # for a and b
FEW = 6  # flagged parts of the small sample: fewer than any mix gives on average
# By the stored option: how many cases are labelled, and how far b has moved toward a.
LABELLED = {"no": 0, "few": 25, "more": 100, "yes": 400, "most": 2000}
DRIFTS = {
    "no": Fraction(0),
    "little": Fraction(1, 8),
    "yes": Fraction(1, 4),
    "much": Fraction(1, 2),
}


class Bin(NamedTuple):
    """A run of possible counts, by the estimates at its edges."""

    low: float
    high: float
    chance: float
    drawn: int
    outside: bool


class LabelCheck(NamedTuple):
    """One of the channel's rates, against labelled deployment cases."""

    stated: Fraction
    labelled: Count
    interval: Interval | None
    has_drifted: bool

    @property
    def exposed(self) -> bool:
        return self.interval is not None and not self.interval.holds(self.stated)


def _binomial(seed: int, size: int, chance: Fraction, draws: int = 1) -> list[int]:
    from numpy.random import RandomState  # the one NumPy generator whose stream never changes

    return [int(hits) for hits in RandomState(seed).binomial(size, float(chance), draws)]


@dataclass(frozen=True)
class Sampling:
    channel: Channel  # as it is believed to be
    t: Fraction
    size: int
    draws: int = 1
    seed: int = 1
    method: str = "Clopper–Pearson"
    level: float = 0.95
    drift: Fraction = Fraction(0)
    labelled: int = 0

    @property
    def actual(self) -> Channel:
        a, b = self.channel
        return Channel(a, b + (a - b) * self.drift)

    @cached_property
    def r(self) -> Fraction:
        return self.actual.forward(self.t)

    @cached_property
    def counts(self) -> list[int]:
        return _binomial(self.seed, self.size, self.r, self.draws)

    def estimate(self, hits: int | Fraction) -> Fraction:
        """The raw inverse of a sample's share. The channel must not be blind."""
        t = self.channel.inverse(Fraction(hits, self.size))
        assert t is not None
        return t

    @property
    def width(self) -> float:
        """Of the first sample's interval. The channel must not be blind."""
        interval = self.interval(self.counts[0])
        assert interval
        return interval.high - interval.low

    def interval(self, hits: int) -> Interval | None:
        return METHODS[self.method](Count(hits, self.size), self.level).through(self.channel)

    @cached_property
    def shown(self) -> list[tuple[Interval, bool]]:
        """The first draws: each interval, and whether it holds the true t."""
        return [
            (interval, hits in self._covering)
            for hits in _binomial(self.seed, self.size, self.r, INTERVALS_SHOWN)
            if (interval := self.interval(hits))
        ]

    @property
    def holding(self) -> int:
        return sum(holds for _, holds in self.shown)

    @property
    def is_misled(self) -> bool:
        return 2 * self.holding < INTERVALS_SHOWN

    @property
    def shows_dust(self) -> bool:
        """An interval that misses b on the other side is bad luck, and shows nothing."""
        interval = self.label_checks[1].interval
        return interval is not None and interval.low > self.channel.b

    @cached_property
    def at_most(self) -> "Sampling":
        """With the most draws and labels that the sliders offer."""
        return replace(self, draws=max(DRAW_COUNTS), labelled=max(LABELLED.values()))

    @cached_property
    def at_largest(self) -> "Sampling":
        return replace(self, size=LARGEST)

    @cached_property
    def _feasible(self) -> range:
        low, high = self.channel.reach
        return range(ceil(low * self.size), floor(high * self.size) + 1)

    @cached_property
    def _covering(self) -> range:
        return _covering(self.method, self.level, self.size, self.channel.forward(self.t))

    def _chance_outside(self, counts: range) -> float:
        r = float(self.r)
        return at_most(counts.start - 1, self.size, r) + at_least(counts.stop, self.size, r)

    @property
    def chance_outside(self) -> float:
        """The probability of an estimate outside [0, 1]."""
        return self._chance_outside(self._feasible)

    @cached_property
    def drawn_outside(self) -> int:
        return sum(hits not in self._feasible for hits in self.counts)

    @property
    def coverage(self) -> float:
        """The probability that the interval holds the true t."""
        return 1 - self._chance_outside(self._covering)

    @cached_property
    def bins(self) -> list[Bin]:
        """Out to four standard deviations, and to every draw. No bin straddles 0 or 1."""
        middle, reach = self.size * self.r, 4 * sqrt(self.size * self.r * (1 - self.r))
        start = min(max(0, floor(middle - reach)), *self.counts)
        stop = max(min(self.size, ceil(middle + reach)), *self.counts) + 1
        cuts = {self._feasible.start, self._feasible.stop}
        edges = {*range(start, stop, ceil((stop - start) / MOST_BINS)), stop}
        edges |= {cut for cut in cuts if start < cut < stop}
        return list(self._bins(sorted(edges)))

    def _bins(self, edges: list[int]) -> Iterator[Bin]:
        r, counts = float(self.r), sorted(self.counts)
        places = {edge: float(self.estimate(Fraction(2 * edge - 1, 2))) for edge in edges}
        beyond = {edge: at_least(edge, self.size, r) for edge in edges}
        for start, stop in pairwise(edges):
            low, high = sorted((places[start], places[stop]))
            drawn = bisect_left(counts, stop) - bisect_left(counts, start)
            yield Bin(low, high, beyond[start] - beyond[stop], drawn, start not in self._feasible)

    @cached_property
    def label_checks(self) -> list[LabelCheck]:
        """What the labelled deployment cases show about a and b."""
        (in_s,) = _binomial(self.seed + 1, self.labelled, self.t)
        sizes = (in_s, self.labelled - in_s)
        rates = zip(self.channel, self.actual, sizes, strict=True)
        found = []
        for offset, (stated, actual, size) in enumerate(rates, 2):
            count = Count(_binomial(self.seed + offset, size, actual)[0], size)
            interval = METHODS[self.method](count, self.level) if size else None
            found.append(LabelCheck(stated, count, interval, stated != actual))
        return found


@lru_cache(maxsize=256)
def _covering(method: str, level: float, size: int, r: Fraction) -> range:
    """The counts whose interval holds r. Both its ends rise with the count."""

    def interval(hits: int) -> Interval:
        return METHODS[method](Count(hits, size), level)

    counts = range(size + 1)
    return range(
        bisect_left(counts, True, key=lambda hits: interval(hits).high >= r),
        bisect_left(counts, True, key=lambda hits: interval(hits).low > r),
    )


class Samples(NamedTuple):
    """The lab's experiment: the drawn samples, and the calculator's survey."""

    sampling: Sampling
    survey: Survey


SMALL_SAMPLE = Sampling(PRESETS["separated"], Fraction(1, 4), 32)
