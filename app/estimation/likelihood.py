"""The most likely mixture of classes, which is where EM ends."""

from app.estimation.arrays import Array

MOST_STEPS = 200
CLOSE_ENOUGH = 1e-10  # in the mean log likelihood, and so also the smallest share that is not 0


def most_likely(likelihoods: Array, counts: Array) -> Array:
    """`likelihoods[j, i]` is P(report i | class j), up to a factor for each report.

    EM needs thousands of steps when a share is near 0 or the classifier is weak. Newton's method
    within non-negative shares reaches the same point in about ten.
    """
    import numpy as np
    from scipy.optimize import nnls

    seen = counts > 0
    likelihoods, weights = likelihoods[:, seen], counts[seen] / counts.sum()

    def merit(shares: Array) -> float:
        """It is greatest where the shares add up to 1, so they need no other constraint."""
        with np.errstate(divide="ignore"):
            return float(weights @ np.log(shares @ likelihoods) - shares.sum())

    shares = np.full(len(likelihoods), 1 / len(likelihoods))
    for _ in range(MOST_STEPS):
        ratios = likelihoods / (shares @ likelihoods)
        slopes = ratios @ weights  # one step of EM multiplies the shares by these
        if slopes.max() < 1 + CLOSE_ENOUGH:
            break
        curvature = (ratios * weights) @ ratios.T
        curvature += np.diag(1e-10 * curvature.diagonal() + 1e-20)  # it may be singular
        root = np.linalg.cholesky(curvature)
        aim = nnls(root.T, np.linalg.solve(root, curvature @ shares + slopes - 1))[0]
        before = merit(shares) - 1e-14
        steps = (shares + (aim - shares) / 2**n for n in range(60))
        shares = next((step for step in steps if merit(step) >= before), shares * slopes)
        shares = shares / shares.sum()
    return np.where(shares < CLOSE_ENOUGH, 0, shares)
