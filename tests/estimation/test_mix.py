"""The most likely real mixture from counts, and the test of its misfit."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.core.mixture import Keyword
from app.estimation.classifier import ClassifierEstimate
from app.estimation.likelihood import most_likely
from app.estimation.many_states import ConfusionCounts


def estimate_of(by_state, reports):
    counts = ConfusionCounts(tuple(map(tuple, by_state)), tuple(reports))
    return ClassifierEstimate(tuple(map(str, range(len(reports)))), counts)


def by_em(likelihoods, counts):
    shares = np.full(len(likelihoods), 1 / len(likelihoods))
    for _ in range(20_000):
        shares *= likelihoods @ (counts / (shares @ likelihoods)) / counts.sum()
    return shares


@pytest.mark.parametrize("seed", range(6))
def test_newtons_method_ends_where_em_does(seed):
    random = np.random.default_rng(seed)
    likelihoods, counts = random.dirichlet(np.ones(9), 5), random.integers(1, 50, 9)
    assert most_likely(likelihoods, counts) == pytest.approx(by_em(likelihoods, counts), abs=1e-5)


def test_an_exact_solution_that_is_real_is_the_most_likely_mix():
    found = estimate_of([(80, 20), (5, 95)], (300, 700))
    assert (found.mix.shares, found.mix.misfit.p, found.residual) == ([1 / 3, 2 / 3], 1, (0, 0))
    assert np.array(found.mix.intervals) == pytest.approx(np.array(found.intervals))


def test_a_negative_share_gives_way_to_the_nearest_real_mix_and_a_residual():
    found = estimate_of([(80, 20), (5, 95)], (2, 98))
    assert (found.mix.shares, list(map(float, found.residual))) == ([0, 1], [-0.03, 0.03])
    # With the first class absent, this is Pearson's test of 5 in 100 against 2 in 100.
    assert found.mix.misfit.statistic == pytest.approx(9 / 7 + 9 / 193, rel=0.02)
    assert found.mix.intervals[0].low == 0 < found.mix.intervals[0].high
    assert estimate_of([(8000, 2000), (500, 9500)], (200, 9800)).mix.misfit.p < 1e-6


def test_only_the_classes_that_cannot_be_told_apart_get_no_share():
    for reports in (3, 0, 1), (3, 1, 1):  # the second has a prediction that no class gives
        mix = estimate_of([(9, 0, 0), (9, 0, 0), (0, 0, 9)], reports).mix
        assert mix.shares == [None, None, pytest.approx(0.25)]
        assert mix.intervals[0].low == 0 < 0.75 <= mix.intervals[0].high


@pytest.mark.slow
def test_honest_samples_of_ten_classes_are_seldom_called_a_misfit():
    random, mixture = np.random.default_rng(0), 0.6 ** np.arange(10) / (0.6 ** np.arange(10)).sum()
    rates = 0.74 * np.eye(10) + 0.26 * random.dirichlet(np.ones(10), 10)
    found = [
        estimate_of(
            [random.multinomial(50, row).tolist() for row in rates],
            random.multinomial(500, mixture @ rates).tolist(),
        )
        for _ in range(100)
    ]
    assert sum(it.box.kind is Keyword.INCOMPATIBLE for it in found) > 60
    assert sum(it.mix.misfit.p < 0.05 for it in found) <= 7
    low, high = np.array([it.mix.intervals for it in found]).T
    assert ((mixture >= low.T) & (mixture <= high.T)).mean() > 0.94


@pytest.mark.slow
@settings(max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([0, 0, 1, 2, 50, 1234, 10**9]), min_size=20, max_size=20))
def test_any_counts_give_a_real_mix_inside_its_intervals(numbers):
    *by_state, reports = (
        row if any(row) else [1, 0, 0, 0] for row in np.reshape(numbers, (5, 4)).tolist()
    )
    shares, intervals, misfit = estimate_of(by_state, reports).mix
    assert None in shares or sum(shares) == pytest.approx(1)
    for share, (low, high) in zip(shares, intervals, strict=True):
        assert 0 <= low <= (low if share is None else share) <= high <= 1
    assert 0 <= misfit.p <= 1
