"""The forward problem: what a result means when the prevalence is known."""

from fractions import Fraction
from typing import NamedTuple

from app.core.mixture import POPULATIONS, Answer, Channel, Keyword, Table

# A tree only writes its counts, so it can have more cases than a picture of dots.
_SIZES = (*POPULATIONS, 1_000_000)


def ratio(top: Fraction, bottom: Fraction) -> Answer:
    if bottom:
        return top / bottom
    return Keyword.INFINITE if top else Keyword.UNDEFINED


class Diagnosis(NamedTuple):
    """A test, and the prevalence t where it is used."""

    channel: Channel
    t: Fraction

    @property
    def table(self) -> Table:
        return self.channel.table(self.t)

    @property
    def positive_value(self) -> Answer:
        return self.table.posterior

    @property
    def negative_value(self) -> Answer:
        return self.table.negative_posterior

    @property
    def positive_ratio(self) -> Answer:
        """What a + multiplies the odds on S by."""
        return ratio(self.channel.a, self.channel.b)

    @property
    def negative_ratio(self) -> Answer:
        return ratio(1 - self.channel.a, 1 - self.channel.b)

    def retested(self, repeats: Fraction = Fraction(0)) -> Table:
        """The positive cases by state and second result, as shares of the whole population.

        The second result copies the first with the chance `repeats`. Otherwise the two are
        independent given the state.
        """
        first, (a, b) = self.table, (repeats + (1 - repeats) * rate for rate in self.channel)
        return Table(first.s_pos * a, first.s_pos * (1 - a), first.n_pos * b, first.n_pos * (1 - b))

    def population_size(self, is_retested: bool = False) -> int:
        """The fewest cases that give whole counts, or else the most that a tree has."""
        shares = (*self.table, *(self.retested() if is_retested else ()))
        whole = (size for size in _SIZES if all((size * it).denominator == 1 for it in shares))
        return next(whole, _SIZES[-1])

    @property
    def after_two_positives(self) -> Answer:
        return self.retested().posterior

    @property
    def after_positive_and_negative(self) -> Answer:
        second = self.retested()
        return ratio(second.s_neg, second.negative)
