import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom, gamma

from app.estimation.intervals import Count, blaker, clopper_pearson
from app.parsing.counts import MAX_COUNT


@pytest.mark.parametrize("hits", [1, 999, 1000])
def test_a_billion_reports_agree_with_the_poisson_limit(hits):
    limit = [gamma.ppf(0.025, hits) / 1e9, gamma.ppf(0.975, hits + 1) / 1e9]
    assert clopper_pearson(Count(hits, 10**9), 0.95) == pytest.approx(limit, rel=1e-5)


@given(st.integers(2, MAX_COUNT), st.data(), st.sampled_from([0.9, 0.95, 0.99]))
def test_each_end_of_an_exact_interval_leaves_its_tail(size, data, level):
    hits = data.draw(st.integers(1, size - 1))
    low, high = clopper_pearson(Count(hits, size), level)
    tails = [binom.sf(hits - 1, size, low), binom.cdf(hits, size, high)]
    assert tails == pytest.approx([(1 - level) / 2] * 2, rel=1e-4)


def acceptability(hits, size, chances):
    """By definition, the chance of a count whose smaller tail is no larger than this one's."""
    counts = np.arange(size + 1)[:, None]
    tails = np.minimum(binom.cdf(counts, size, chances), binom.sf(counts - 1, size, chances))
    return (binom.pmf(counts, size, chances) * (tails <= tails[hits] * (1 + 1e-12))).sum(axis=0)


@pytest.mark.slow
@pytest.mark.parametrize("level", [0.9, 0.95, 0.99])
@pytest.mark.parametrize("size", [1, 7, 20, 31])
def test_blakers_interval_spans_the_chances_that_his_test_accepts(size, level):
    chances = np.linspace(0, 1, 5001)
    for hits in range(size + 1):
        low, high = blaker(Count(hits, size), level)
        accepted = chances[acceptability(hits, size, chances) > 1 - level + 1e-12]
        assert low - 1e-9 <= accepted[0] <= accepted[-1] <= high + 1e-9
        assert min(acceptability(hits, size, np.array([low + 1e-9, high - 1e-9]))) > 1 - level


def test_the_published_blaker_interval_ends_where_the_test_starts_to_refuse():
    low, high = blaker(Count(45, 150), 0.95)
    around = acceptability(45, 150, np.array([low - 1e-8, low + 1e-8, high - 1e-8, high + 1e-8]))
    assert list(around > 0.05) == [False, True, True, False]
