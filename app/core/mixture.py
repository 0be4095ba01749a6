"""A two-state population seen through a fixed channel."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from itertools import product
from math import ceil, floor
from typing import NamedTuple

MARKERS = 8
TICKETS = 32
POPULATIONS = (100, 1_000, 10_000, 100_000)
HALF = Fraction(1, 2)


class Keyword(StrEnum):
    """An answer that is not a number."""

    UNIQUE = "unique"
    NOT_IDENTIFIED = "not identified"
    INCOMPATIBLE = "incompatible"
    UNDEFINED = "undefined"
    INFINITE = "infinite"  # only a likelihood ratio can be


CLASSES = (Keyword.UNIQUE, Keyword.NOT_IDENTIFIED, Keyword.INCOMPATIBLE)
Answer = Fraction | Keyword

# Groups of a table's cells, by name.
Cells = tuple[str, ...]
S_ROW, N_ROW = ("s_pos", "s_neg"), ("n_pos", "n_neg")
POSITIVES, NEGATIVES = ("s_pos", "n_pos"), ("s_neg", "n_neg")
EVERY_CELL = (*S_ROW, *N_ROW)


class Table(NamedTuple):
    """The share of the population in each pairing of state and report."""

    s_pos: Fraction
    s_neg: Fraction
    n_pos: Fraction
    n_neg: Fraction

    @property
    def s(self) -> Fraction:
        return self.s_pos + self.s_neg

    @property
    def n(self) -> Fraction:
        return self.n_pos + self.n_neg

    @property
    def positive(self) -> Fraction:
        return self.s_pos + self.n_pos

    @property
    def negative(self) -> Fraction:
        return self.s_neg + self.n_neg

    def total(self, cells: Cells) -> Fraction:
        return sum((getattr(self, cell) for cell in cells), Fraction(0))

    @property
    def posterior(self) -> Answer:
        """P(S|+): the share of the positive reports that came from S."""
        return self.s_pos / self.positive if self.positive else Keyword.UNDEFINED

    @property
    def negative_posterior(self) -> Answer:
        """P(N|−): the share of the negative reports that came from N."""
        return self.n_neg / self.negative if self.negative else Keyword.UNDEFINED


class Channel(NamedTuple):
    """The reporting rule: a = P(+|S) and b = P(+|N)."""

    a: Fraction
    b: Fraction

    @property
    def blind(self) -> bool:
        return self.a == self.b

    @property
    def reach(self) -> tuple[Fraction, Fraction]:
        """The least and greatest positive fraction that any mixture gives."""
        return min(self), max(self)

    @property
    def likelihood_ratio(self) -> Fraction | None:
        """What a + multiplies the odds on S by. None where N never reports +."""
        return self.a / self.b if self.b else None

    def forward(self, t: Fraction) -> Fraction:
        """The positive fraction when a share t of the population is in S."""
        return self.a * t + self.b * (1 - t)

    def table(self, t: Fraction) -> Table:
        s_pos, n_pos = self.a * t, self.b * (1 - t)
        return Table(s_pos, t - s_pos, n_pos, 1 - t - n_pos)

    def inverse(self, r: Fraction) -> Fraction | None:
        """The t whose forward total is r, inside [0, 1] or not. A blind channel has none."""
        return None if self.blind else (r - self.b) / (self.a - self.b)

    def sensitivity(self, delta_r: Fraction) -> Fraction | None:
        """How far t moves when r moves by delta_r."""
        return None if self.blind else delta_r / (self.a - self.b)


PRESETS = {
    "separated": Channel(Fraction(3, 4), Fraction(1, 4)),
    "reversed": Channel(Fraction(1, 4), Fraction(3, 4)),
    "weak": Channel(HALF, Fraction(1, 4)),
    "blind": Channel(HALF, HALF),
    "silent": Channel(Fraction(0), Fraction(0)),
}


class Problem(NamedTuple):
    """A known channel, and the positive fraction r observed in deployment."""

    channel: Channel
    r: Fraction

    def gap(self, candidate: Fraction) -> Fraction:
        """How far the candidate's forward total overshoots r. A witness has no gap."""
        return self.channel.forward(candidate) - self.r


@dataclass(frozen=True)
class Solution:
    kind: Keyword
    t: Answer
    posterior: Answer
    residual: Fraction = Fraction(0)
    raw_inverse: Fraction | None = None


def solve(problem: Problem) -> Solution:
    """Say whether one mixture fits, many, or none, and what follows for t and P(S|+)."""
    channel, r = problem
    low, high = channel.reach
    t = channel.inverse(r)
    if not low <= r <= high:
        none = Keyword.INCOMPATIBLE
        return Solution(none, none, none, residual=r - (low if r < low else high), raw_inverse=t)
    if t is None:
        many = Keyword.NOT_IDENTIFIED
        return Solution(many, many, many if r else Keyword.UNDEFINED)
    posterior = channel.a * t / r if r else Keyword.UNDEFINED
    return Solution(Keyword.UNIQUE, t, posterior, raw_inverse=t)


def population_size(problem: Problem) -> int:
    """The 32 tickets if the problem fits them, or else the fewest cases that count it wholly.

    Where no size gives whole counts, it is one that is large enough for rounded ones.
    """
    (a, b), r = problem
    if _are_whole((a, b), TICKETS // MARKERS) and _are_whole((r,), TICKETS):
        return TICKETS
    t = solve(problem).t
    shares = problem.channel.table(t) if isinstance(t, Fraction) else (a, b, r)
    is_rare = r < Fraction(1, 100) or any(0 < each < Fraction(1, 1000) for each in shares)
    rounded = 100_000 if is_rare else 10_000
    return next((size for size in POPULATIONS if _are_whole(shares, size)), rounded)


def nearest_whole(value: Fraction) -> int:
    """A half goes up, as it does at school. Python's round would send it to the even number."""
    return floor(value + HALF)


def whole_counts(table: Table, size: int) -> Table:
    """The table in whole cases that add up. Every cell and total is less than 1 from the truth.

    The positives get their nearest count, so that a mix that fits shows the observed count.
    """
    exact = Table(*(share * size for share in table))
    positives = nearest_whole(exact.positive)

    def adds_up(counts: Table) -> bool:
        return sum(counts) == size and counts.positive == positives and abs(counts.s - exact.s) < 1

    def error(counts: Table) -> Fraction:
        pairs = zip(counts, exact, strict=True)
        return abs(counts.s - exact.s) + sum(abs(count - truth) for count, truth in pairs)

    roundings = product(*((Fraction(ceil(each)), Fraction(floor(each))) for each in exact))
    return min(filter(adds_up, map(Table._make, roundings)), key=error)


def _are_whole(shares: tuple[Fraction, ...], size: int) -> bool:
    return all(size % share.denominator == 0 for share in shares)


def tickets(share: Fraction) -> Fraction:
    return share * TICKETS


def eighths(share: Fraction) -> Fraction:
    return share * MARKERS
