"""Test whether the new cases differ from every mixture of the classes by more than chance."""

from typing import NamedTuple

from app.estimation.arrays import Array

NO_MISFIT = 1e-9


class Misfit(NamedTuple):
    statistic: float
    degrees_of_freedom: int
    p: float


def misfit(by_state: Array, reports: Array, shares: Array) -> Misfit:
    """A minimum chi-squared test on counts of any kinds of report, with the error of both samples.

    Each class that has a share takes one degree of freedom. A class that is held at 0 takes none,
    so a negative share in the exact solution is tested too.
    """
    import numpy as np
    from scipy.optimize import minimize, nnls
    from scipy.special import chdtrc

    used = by_state.any(axis=0) | (reports > 0)
    by_state, reports = by_state[:, used], reports[used]
    labelled = by_state.sum(axis=1)
    rates, seen = by_state / labelled[:, None], reports / reports.sum()
    possible = (by_state + 0.5) / labelled[:, None]  # a rate that was counted as 0 may not be

    def errors(mix: Array) -> Array:
        """As in Pearson's test of two samples, each comes from both samples together."""
        mix = mix + 1e-12
        of_one_labelled_case = (mix**2 / labelled) @ possible / (mix @ possible)
        return np.asarray(np.sqrt(mix @ rates / reports.sum() + of_one_labelled_case * seen))

    def distance(mix: Array) -> float:
        return float((((seen - mix @ rates) / errors(mix)) ** 2).sum())

    # The errors move with the mixture. Holding them still would fail a weak classifier too often.
    near = nnls((rates / errors(shares)).T, seen / errors(shares))[0]
    bounds = [(0, None)] * len(shares)
    best = minimize(distance, min(near, shares, key=distance), bounds=bounds, tol=1e-5)
    statistic, freedom = float(best.fun), len(reports) - int(np.count_nonzero(best.x))
    if statistic < NO_MISFIT or not freedom:
        return Misfit(0, 0, 1)
    return Misfit(statistic, freedom, float(chdtrc(freedom, statistic)))
