"""Test whether a classifier's predictions are spread differently on the new cases."""

from typing import NamedTuple

from app.estimation.many_states import ConfusionCounts

PERMUTATIONS = 9999
SMALLEST_EXPECTED = 5  # below this, the chi-squared distribution is a poor guide


class ShiftTest(NamedTuple):
    """Pearson's chi-squared test that two samples of predictions come from one distribution."""

    statistic: float
    degrees_of_freedom: int
    p: float
    is_by_permutation: bool = False


def shift_test(counts: ConfusionCounts, seed: int) -> ShiftTest:
    import numpy as np
    from scipy.special import chdtrc

    # The test is symmetric, and NumPy is very slow to deal nearly all of a large pool.
    smaller, larger = sorted([np.sum(counts.by_state, axis=0), np.array(counts.reports)], key=sum)
    pooled = smaller + larger
    smaller, pooled = smaller[pooled > 0], pooled[pooled > 0]
    share = smaller.sum() / pooled.sum()
    variances = pooled * share * (1 - share)
    statistic = float(((smaller - share * pooled) ** 2 / variances).sum())
    freedom = len(pooled) - 1
    if not freedom:  # every prediction, in both samples, is of one class
        return ShiftTest(0, 0, 1)
    if pooled.min() * share >= SMALLEST_EXPECTED:
        return ShiftTest(statistic, freedom, float(chdtrc(freedom, statistic)))
    dealt = np.array(_dealt_at_random(pooled.tolist(), int(smaller.sum()), seed)).T
    statistics = ((dealt - share * pooled) ** 2 / variances).sum(axis=1)
    as_extreme = int((statistics >= statistic * (1 - 1e-9)).sum())
    return ShiftTest(statistic, freedom, (as_extreme + 1) / (PERMUTATIONS + 1), True)


def _dealt_at_random(pooled: list[int], sample: int, seed: int) -> list[list[int]]:
    """For each class, how many of its predictions each permutation puts in the sample."""
    import numpy as np

    random, dealt = np.random.RandomState(seed), []
    wanted = np.full(PERMUTATIONS, sample)
    for n, size in enumerate(pooled):
        # NumPy refuses to draw no cases.
        drawn = random.hypergeometric(size, sum(pooled[n + 1 :]), np.maximum(wanted, 1))
        drawn = np.where(wanted > 0, drawn, 0)
        dealt.append(drawn.tolist())
        wanted = wanted - drawn
    return dealt
