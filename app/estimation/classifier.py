"""All that a classifier's counts say about the classes among the new cases."""

from dataclasses import dataclass
from functools import cached_property

from app.core.mixture import Keyword
from app.estimation.bootstrap import DEFAULT_SEED, mixture_intervals
from app.estimation.intervals import Interval
from app.estimation.linear import Vector
from app.estimation.many_states import BlackBox, ConfusionCounts
from app.estimation.shift_test import ShiftTest, shift_test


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

    @property
    def weight_intervals(self) -> list[Interval] | None:
        """The weights are for these labelled cases, so their mix is taken as it is."""
        if not (self.weights and self.intervals):
            return None
        pairs = zip(self.intervals, self.box.source, strict=True)
        return [Interval(low / share, high / share) for (low, high), share in pairs]

    @cached_property
    def shift(self) -> ShiftTest:
        return shift_test(self.counts, self.seed)

    @property
    def confounded(self) -> list[list[str]]:
        """The groups of classes that the classifier cannot tell apart."""
        return [[self.names[j] for j in group] for group in self.box.confounded]
