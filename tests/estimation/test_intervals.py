import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom, gamma

from app.estimation.intervals import Count, clopper_pearson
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
