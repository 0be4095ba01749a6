"""Intervals that count the sampling error of both the labelled cases and the new ones.

They come from the Bayesian bootstrap, with one more case spread evenly over each set of counts.
The plain bootstrap takes a count of 0 as a rate that is certainly 0, and so is too sure of itself.
"""

from collections.abc import Sequence

from app.estimation.arrays import Array
from app.estimation.intervals import Count, Interval
from app.estimation.many_states import ConfusionCounts

RESAMPLES = 4000
SCORE_RESAMPLES = 2000  # each takes longer
DEFAULT_SEED = 1


def _resampled(samples: Sequence[Sequence[int]], seed: int) -> Array:
    """Shares, indexed by the resample, then the sample, and then the report."""
    import numpy as np  # here, so that the board never waits for NumPy

    counts = np.array(samples) + 1 / len(samples[0])
    # RandomState is the one generator whose stream never changes.
    draws = np.random.RandomState(seed).standard_gamma(counts, (RESAMPLES, *counts.shape))
    shares: Array = draws / draws.sum(axis=2, keepdims=True)
    return shares


def _percentiles(values: Array, level: float) -> list[Interval]:
    """An interval for each column."""
    import numpy as np

    ends = np.quantile(values, [(1 - level) / 2, (1 + level) / 2], axis=0)
    return [Interval(float(low), float(high)) for low, high in ends.T]


def _solutions(resamples: Array) -> Array:
    """Of M·t = μ. Each resample has a row for each class, and then one for μ."""
    import numpy as np

    return np.linalg.solve(resamples[:, :-1].transpose(0, 2, 1), resamples[:, -1, :, None])[..., 0]


def resampled_counts(counts: ConfusionCounts, seed: int) -> Array:
    return _resampled([*counts.by_state, counts.reports], seed)


def mixture_intervals(counts: ConfusionCounts, level: float, seed: int) -> list[Interval] | None:
    """For each share of the exact solution. A singular matrix has no such solution."""
    if not counts.box.invertible:
        return None
    return _percentiles(_solutions(resampled_counts(counts, seed)), level)


def share_intervals(
    resamples: Array, cases: Array, shares: Array, residual: Array, level: float, seed: int
) -> list[Interval]:
    """For a real mixture, within [0, 1]. `cases` has the size of each resampled sample.

    Taking the mixture's residual from μ centres the solutions on that mixture.
    """
    import numpy as np

    size, centred = len(shares), resamples.copy()
    centred[:, -1] -= residual
    solutions = _solutions(centred)
    # With many classes, 1/k of a case is too little for a rare class. So each end has the count
    # that matters most topped up to Jeffreys's half: the new cases of the class for the upper
    # end, and the labelled cases of another class that are mistaken for it for the lower end.
    more = np.random.RandomState(seed + 1).standard_gamma(1 / 2 - 1 / size, (len(solutions), 1))
    of_one_mistake = (shares / cases[:-1] * (1 - np.eye(size))).max(axis=1)
    lower = _percentiles(solutions - more * of_one_mistake, level)
    upper = _percentiles(solutions + more * (1 - shares) / cases[-1], level)
    return [
        Interval(max(min(low, share), 0.0), min(max(high, share), 1.0))
        for (low, _), (_, high), share in zip(lower, upper, shares.tolist(), strict=True)
    ]


def predictive_intervals(
    reports: Count, of_s: Count, of_n: Count, level: float, seed: int
) -> list[Interval]:
    """For P(S|+) and P(N|−). They are not clipped."""
    import numpy as np

    samples = [(hits, size - hits) for hits, size in (reports, of_s, of_n)]
    (r, a, b), (negatives, _, specificity) = _resampled(samples, seed).T
    t = (r - b) / (a - b)
    return _percentiles(np.stack([a * t / r, specificity * (1 - t) / negatives], axis=1), level)
