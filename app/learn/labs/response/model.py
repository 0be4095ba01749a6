"""A coin that decides whether a respondent tells the truth."""

from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import NamedTuple

from app.core.mixture import Channel, Problem, Table
from app.core.population import REFERENCE

KNOWN_RATE = REFERENCE.prevalence
HIDDEN_RATE = Fraction(3, 20)
PEOPLE = 100
PROMISE = Fraction(2)  # the greatest likelihood ratio that respondents will accept


class Coin(NamedTuple):
    """Each respondent tells the truth with probability c, and otherwise the opposite."""

    c: Fraction

    @property
    def channel(self) -> Channel:
        return Channel(self.c, 1 - self.c)

    @property
    def likelihood_ratio(self) -> Fraction | None:
        """The worst likelihood ratio of one answer. None if an answer reveals the truth."""
        low, high = self.channel.reach
        return high / low if low else None

    @property
    def sensitivity(self) -> Fraction | None:
        move = self.channel.sensitivity(Fraction(1))
        return None if move is None else abs(move)

    @property
    def known_school(self) -> Table:
        return self.channel.table(KNOWN_RATE)

    @property
    def hidden_school(self) -> Problem:
        return Problem(self.channel, self.channel.forward(HIDDEN_RATE))


class Person(NamedTuple):
    cheated: bool
    truthful: bool

    @property
    def says_yes(self) -> bool:
        return self.cheated == self.truthful


class Poll(NamedTuple):
    coin: Coin
    round: int  # 0 until everyone has been asked
    trial: Fraction  # a guess at the second school's rate

    @property
    def heard(self) -> Fraction:
        """The share of the second school that says yes."""
        return self.coin.hidden_school.r

    @property
    def expected(self) -> Fraction:
        """The share that would say yes if the trial were right."""
        return self.coin.channel.forward(self.trial)

    @property
    def people(self) -> list[Person]:
        """The first school, with its cheats first."""
        cheats, c = int(KNOWN_RATE * PEOPLE), float(self.coin.c)
        return [Person(n < cheats, luck < c) for n, luck in enumerate(_luck(self.round))]


@lru_cache(maxsize=64)
def _luck(round: int) -> list[float]:
    """A number in [0, 1) for each coin. Before the first round they are evenly spread."""
    rng = Random(round)  # only random() is sure to give the same in every Python
    luck = [rng.random() for _ in range(PEOPLE)]
    return luck if round else [(sorted(luck).index(each) + 0.5) / PEOPLE for each in luck]
