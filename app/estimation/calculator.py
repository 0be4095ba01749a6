"""From a test and a survey to the true prevalence, its interval, and what may be concluded."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from app.core.mixture import Answer, Channel, Keyword
from app.estimation.bootstrap import DEFAULT_SEED, predictive_intervals
from app.estimation.intervals import (
    METHODS,
    SIGNIFICANT,
    Count,
    Interval,
    clopper_pearson,
    lang_reiczigel,
)
from app.i18n import N_, lazy, sentences

LANG_REICZIGEL = "Lang–Reiczigel"

_CLAIM_IF_KNOWN = N_(
    "The interval assumes that the survey is a random sample, and that the sensitivity and "
    "specificity hold exactly in this population. The data cannot confirm either assumption."
)
_CLAIM_IF_COUNTED = N_(
    "The interval assumes that the survey is a random sample, and that the test works in this "
    "population as it did on the known cases. The data cannot confirm either assumption."
)
_REVERSED = N_(
    "The sensitivity and specificity add up to less than 100%%, so this test is worse than a "
    "guess. That usually means a slip. Check that you gave the specificity, and not the false "
    "positive rate, and that positive and negative are not swapped."
)
_MAY_BE_BLIND = N_(
    "The known cases are too few to show that the test tells the two groups apart. Do not rely on "
    "the estimate or its interval."
)
_OUTSIDE_BY_CHANCE = N_(
    "The estimate lies outside 0%% to 100%%, which sampling error alone can explain. Report the "
    "part of the interval that is inside."
)


class PredictiveValue(NamedTuple):
    """It has no interval if no case had that result, which leaves it undefined."""

    value: Answer
    interval: Interval | None


@dataclass(frozen=True)
class Survey:
    """The channel is either known, or counted on labelled cases of S and of N."""

    reports: Count
    rates: Channel | tuple[Count, Count]
    method_for_r: str = "Clopper–Pearson"
    level: float = 0.95

    @property
    def counted(self) -> tuple[Count, Count] | None:
        return None if isinstance(self.rates, Channel) else self.rates

    @property
    def method(self) -> str:
        return LANG_REICZIGEL if self.counted else self.method_for_r

    @property
    def channel(self) -> Channel:
        if isinstance(self.rates, Channel):
            return self.rates
        return Channel(*(count.rate for count in self.rates))

    @property
    def estimate(self) -> Fraction | None:
        return self.channel.inverse(self.reports.rate)

    @property
    def posterior(self) -> Answer | None:
        if self.estimate is None or not 0 <= self.estimate <= 1:
            return None
        return self.channel.table(self.estimate).posterior

    @cached_property
    def for_r(self) -> Interval:
        return METHODS[self.method_for_r](self.reports, self.level)

    @cached_property
    def interval(self) -> Interval | None:
        if self.counted and not self.channel.blind:
            return lang_reiczigel(self.reports, *self.counted, self.level)
        return self.for_r.through(self.channel)

    @cached_property
    def predictive_values(self) -> list[PredictiveValue]:
        """P(S|+) and P(N|−), with the parts of their intervals that lie in [0, 1].

        There are none without an estimate in [0, 1].
        """
        if self.estimate is None or self.posterior is None:
            return []
        values = self._predictive_values_at(self.estimate)
        return [
            PredictiveValue(value, _holding(value, ends) if isinstance(value, Fraction) else None)
            for value, ends in zip(values, self._predictive_ends(), strict=True)
        ]

    def _predictive_values_at(self, t: Fraction) -> tuple[Answer, Answer]:
        table = self.channel.table(t)
        return table.posterior, table.negative_posterior

    def _predictive_ends(self) -> list[list[float]]:
        if self.counted:
            found = predictive_intervals(self.reports, *self.counted, self.level, DEFAULT_SEED)
            return [list(interval.inside or ()) for interval in found]
        # With known rates, each value moves only one way as t rises.
        prevalences = (self.interval and self.interval.inside) or ()
        at_ends = [self._predictive_values_at(Fraction(t)) for t in prevalences]
        return [[float(it[n]) for it in at_ends if it[n] != Keyword.UNDEFINED] for n in (0, 1)]

    @property
    def may_be_blind(self) -> bool:
        """Whether counted rates differ, but their intervals overlap."""
        if not self.counted or self.channel.blind:
            return False
        of_s, of_n = (clopper_pearson(count, 1 - SIGNIFICANT) for count in self.counted)
        return of_s.low <= of_n.high and of_n.low <= of_s.high

    @property
    def interval_misses_estimate(self) -> bool:
        """Lang and Reiczigel's adjustment can do that, with very few known cases."""
        if not (self.counted and self.interval and self.estimate is not None):
            return False
        return not self.interval.holds(self.estimate)

    @property
    def warnings(self) -> list[str]:
        applies = {_REVERSED: self.channel.a < self.channel.b, _MAY_BE_BLIND: self.may_be_blind}
        return [warning for warning in applies if applies[warning]]

    @property
    def conclusion(self) -> str:
        if self.estimate is None:
            return self._why_no_estimate()
        if self.interval is None:
            return N_(
                "This method adds one positive and one negative to each group of known cases. "
                "Their rates are then equal, so it gives no interval."
            )
        if self.interval_misses_estimate:
            return N_(
                "This method's adjustment has moved the interval off the estimate. There are too "
                "few labelled cases for it, so conclude nothing until you have more."
            )
        if self.interval.inside is None:
            return N_(
                "The whole interval lies outside 0%% to 100%%. Sampling error seldom does that, so "
                "it is evidence that the sensitivity or specificity does not hold here, or that "
                "the sample is not random."
            )
        claim = _CLAIM_IF_COUNTED if self.counted else _CLAIM_IF_KNOWN
        if 0 <= self.estimate <= 1:
            return claim
        if self.warnings:
            return N_("The estimate lies outside 0%% to 100%%.")
        return lazy(sentences, _OUTSIDE_BY_CHANCE, claim)

    def _why_no_estimate(self) -> str:
        if self.counted:
            return N_(
                "The test was positive equally often in your two groups of known cases, so these "
                "counts give no estimate. That does not prove that the test is blind. More known "
                "cases may show a difference."
            )
        blind = N_(
            "The sensitivity and specificity add up to exactly 100%%, so the test is blind: it is "
            "positive equally often with and without the condition."
        )
        if self.for_r.holds(self.channel.a):
            return lazy(
                sentences, blind, N_("The prevalence is not identified, whatever the sample.")
            )
        return lazy(
            sentences,
            blind,
            N_(
                "The survey does not show that rate of positives. This is evidence against the "
                "sensitivity and specificity, and says nothing about the prevalence."
            ),
        )


def _holding(value: Fraction, ends: list[float]) -> Interval:
    """A value of exactly 0 or 1 lies beyond every resample, so the interval reaches out to it."""
    return Interval(min([float(value), *ends]), max([float(value), *ends]))


# Bendavid and others, 2021: antibody tests in Santa Clara County, and the kit's validation.
SANTA_CLARA_COUNTS = (Count(50, 3330), Count(130, 157), Count(16, 3324))
SANTA_CLARA = Survey(SANTA_CLARA_COUNTS[0], SANTA_CLARA_COUNTS[1:])
