"""What `import baserate` gives. See docs/interface.md."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from app.core import mixture
from app.estimate import outputs
from app.estimate.classifier_report import ClassifierReport
from app.estimate.reading.arrays import read_arrays
from app.estimate.report import level_as_share
from app.estimate.score_report import report_on
from app.estimation.arrays import Array
from app.estimation.classifier import ClassifierEstimate
from app.estimation.many_states import ConfusionCounts
from app.estimation.scores import Scores
from app.parsing.answers import read_probability
from app.parsing.numerals import Unreadable

Probability = Fraction | Decimal | float | str
LARGEST_DENOMINATOR = 10**7  # of a fraction that a float is taken to stand for


@dataclass(frozen=True, repr=False, eq=False)
class Estimate:
    """The most likely mix of classes among the new cases."""

    _classes: Sequence[Hashable]
    _report: ClassifierReport
    _scores: Scores | None

    def _by_class(self, values: Sequence[float | None]) -> dict[Any, float]:
        numbers = (np.nan if value is None else value for value in values)
        return dict(zip(self._classes, numbers, strict=True))

    @property
    def shares(self) -> dict[Any, float]:
        """NaN for a class that the classifier cannot tell from another."""
        return self._by_class(self._report.mix.shares)

    @property
    def share_intervals(self) -> dict[Any, tuple[float, float]]:
        """They count the sampling error of both the labelled cases and the new ones."""
        ends = ((low, high) for low, high in self._report.mix.intervals)
        return dict(zip(self._classes, ends, strict=True))

    @property
    def share_weights(self) -> dict[Any, float]:
        """Each class's share over its share of the labelled cases."""
        return self._by_class(self._report.weights)

    @property
    def fit_p(self) -> float:
        """A small value is evidence that more than the mix of classes has changed."""
        return self._report.mix.misfit.p

    @property
    def warnings(self) -> list[str]:
        return self._report.warnings

    @property
    def methods(self) -> str:
        """A paragraph for a paper."""
        return self._report.methods

    @cached_property
    def probabilities(self) -> Array | None:
        """The new cases' probabilities, calibrated and corrected. None if labels were given."""
        if not (self._scores and self._report.uses_scores):
            return None
        return self._scores.corrected(self._report.mix).T

    def __repr__(self) -> str:
        return outputs.as_text(self._report)

    def _repr_html_(self) -> str:
        return outputs.as_html(self._report)


def estimate(
    truth: ArrayLike, labelled: ArrayLike, new: ArrayLike, *, level: float = 0.95
) -> Estimate:
    """Estimate the share of each class among new cases, from a classifier's output on them.

    `truth` has the true classes of some cases that the classifier was not trained on. `labelled`
    has its output on those cases, and `new` on the new ones. The output is either what `predict`
    gives, or what `predict_proba` gives. The confidence `level` can be written as 0.95 or as 95.
    Raises ValueError, which names the cause.
    """
    level = level_as_share(level)
    classes, data = read_arrays(truth, labelled, new)
    names = tuple(map(str, classes))
    if isinstance(data, ConfusionCounts):
        return Estimate(classes, ClassifierReport(ClassifierEstimate(names, data, level)), None)
    return Estimate(classes, report_on(names, data, level), data)


def _exact(name: str, value: Probability) -> Fraction:
    """A float stands for the short fraction that rounds to it, so 0.1 is 1/10."""
    try:
        exact = read_probability(value) if isinstance(value, str) else Fraction(str(value))
    except Unreadable as cause:
        raise ValueError(f"{name}: {cause}") from None
    except ValueError:
        raise ValueError(f"{name} is {value!r}, which is not a number.") from None
    if (
        isinstance(value, float)
        and float(short := exact.limit_denominator(LARGEST_DENOMINATOR)) == value
    ):
        exact = short
    if not 0 <= exact <= 1:
        raise ValueError(f"{name} is {value}. It must be from 0 to 1.")
    return exact


def solve(a: Probability, b: Probability, r: Probability) -> mixture.Solution:
    """The exact base rate t and forecast P(S|+), given a = P(+|S), b = P(+|N) and r = P(+)."""
    channel = mixture.Channel(_exact("a", a), _exact("b", b))
    return mixture.solve(mixture.Problem(channel, _exact("r", r)))
