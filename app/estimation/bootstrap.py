"""Intervals that count the sampling error of both the labelled cases and the new ones.

They come from the Bayesian bootstrap, with one more case spread evenly over each set of counts.
The plain bootstrap takes a count of 0 as a rate that is certainly 0, and so is too sure of itself.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from app.estimation.intervals import Count, Interval
from app.estimation.many_states import ConfusionCounts

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

RESAMPLES = 4000
DEFAULT_SEED = 1


def _resampled(samples: Sequence[Sequence[int]], seed: int) -> "NDArray[np.float64]":
    """Shares, indexed by the resample, then the sample, and then the report."""
    import numpy as np  # here, so that the board never waits for NumPy

    counts = np.array(samples) + 1 / len(samples[0])
    # RandomState is the one generator whose stream never changes.
    draws = np.random.RandomState(seed).standard_gamma(counts, (RESAMPLES, *counts.shape))
    shares: NDArray[np.float64] = draws / draws.sum(axis=2, keepdims=True)
    return shares


def _percentiles(values: "NDArray[np.float64]", level: float) -> list[Interval]:
    """An interval for each column."""
    import numpy as np

    ends = np.quantile(values, [(1 - level) / 2, (1 + level) / 2], axis=0)
    return [Interval(float(low), float(high)) for low, high in ends.T]


def mixture_intervals(counts: ConfusionCounts, level: float, seed: int) -> list[Interval] | None:
    """For each share of the raw solution. A singular matrix has no such solution."""
    import numpy as np

    if not counts.box.invertible:
        return None
    shares = _resampled([*counts.by_state, counts.reports], seed)
    matrices, reports = shares[:, :-1].transpose(0, 2, 1), shares[:, -1, :, None]
    return _percentiles(np.linalg.solve(matrices, reports)[..., 0].astype(float), level)


def predictive_intervals(
    reports: Count, of_s: Count, of_n: Count, level: float, seed: int
) -> list[Interval]:
    """For P(S|+) and P(N|−). They are not clipped."""
    import numpy as np

    samples = [(hits, size - hits) for hits, size in (reports, of_s, of_n)]
    (r, a, b), (negatives, _, specificity) = _resampled(samples, seed).T
    t = (r - b) / (a - b)
    return _percentiles(np.stack([a * t / r, specificity * (1 - t) / negatives], axis=1), level)
