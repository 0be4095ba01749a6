"""All that a classifier's counts say about the classes among the new cases."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from app.core.mixture import Keyword
from app.estimation.bootstrap import (
    DEFAULT_SEED,
    mixture_intervals,
    resampled_counts,
    share_intervals,
)
from app.estimation.intervals import Interval
from app.estimation.likelihood import most_likely
from app.estimation.linear import Vector
from app.estimation.many_states import BlackBox, ConfusionCounts, shares
from app.estimation.misfit import misfit
from app.estimation.mix import Mix
from app.estimation.shift_test import ShiftTest, shift_test

SAME = 1e-9  # a range of shares that is narrower than this is one share


@dataclass(frozen=True)
class ClassifierEstimate:
    names: tuple[str, ...]
    counts: ConfusionCounts
    level: float = 0.95
    seed: int = DEFAULT_SEED

    @property
    def box(self) -> BlackBox:
        return self.counts.box

    @property
    def mixture(self) -> Vector | None:
        """The one mixture that fits, or else the one solution, which has a negative share."""
        return self.box.corners[0] if self.box.kind is Keyword.UNIQUE else self.box.raw

    @cached_property
    def intervals(self) -> list[Interval] | None:
        return mixture_intervals(self.counts, self.level, self.seed)

    @property
    def weights(self) -> Vector | None:
        """A negative share is no weight, so there are none unless one mixture fits."""
        return self.box.weights if self.box.kind is Keyword.UNIQUE else None

    @cached_property
    def _likeliest(self) -> Vector:
        """A real mixture under which the new predictions are most likely."""
        import numpy as np

        if self.box.corners:
            return self.box.corners[0]
        rates = np.array(self.box.columns, float)
        # A prediction that no labelled case got says nothing about the shares.
        counts = np.array(self.counts.reports) * rates.any(axis=0)
        if not counts.any():
            return self.box.source
        return shares(list(map(Fraction, most_likely(rates, counts).tolist())))

    @cached_property
    def fitted(self) -> Vector:
        """The share of each prediction under the most likely mixture."""
        pairs = list(zip(self._likeliest, self.box.columns, strict=True))
        return tuple(
            sum((t * rates[i] for t, rates in pairs), Fraction(0)) for i in self.box.states
        )

    @cached_property
    def residual(self) -> Vector:
        return tuple(seen - fit for seen, fit in zip(self.box.reports, self.fitted, strict=True))

    @cached_property
    def _equally_likely(self) -> list[tuple[Fraction, Fraction]]:
        """Each share's range, among the mixtures that are as likely as any."""
        if not any(seen and fit for seen, fit in zip(self.box.reports, self.fitted, strict=True)):
            return [(Fraction(0), Fraction(1))] * len(self.names)
        if self.box.invertible:
            return [(share, share) for share in self._likeliest]
        return (self.box if self.box.corners else replace(self.box, reports=self.fitted)).ranges

    @cached_property
    def mix(self) -> Mix:
        import numpy as np

        by_state, reports = np.array(self.counts.by_state), np.array(self.counts.reports)
        likeliest, residual, ranges = (
            np.array(it, float) for it in (self._likeliest, self.residual, self._equally_likely)
        )
        resamples = resampled_counts(self.counts, self.seed)
        cases = np.append(by_state.sum(axis=1), reports.sum())
        intervals = share_intervals(resamples, cases, likeliest, residual, self.level, self.seed)
        return Mix(
            [low if high - low < SAME else None for low, high in ranges.tolist()],
            [it.holding(*ends) for it, ends in zip(intervals, ranges.tolist(), strict=True)],
            misfit(by_state, reports, likeliest),
        )

    @cached_property
    def shift(self) -> ShiftTest:
        return shift_test(self.counts, self.seed)

    @property
    def confounded(self) -> list[list[str]]:
        """The groups of classes that the classifier cannot tell apart."""
        return [[self.names[j] for j in group] for group in self.box.confounded]
