import numpy as np
import pytest
from scipy.stats import chi2_contingency, hypergeom

from app.estimation.many_states import ConfusionCounts
from app.estimation.shift_test import shift_test


def test_large_counts_agree_with_scipy():
    counts = ConfusionCounts(((80, 15, 5), (10, 70, 20), (4, 6, 90)), (250, 300, 450))
    expected = chi2_contingency([[94, 91, 115], [250, 300, 450]])
    assert shift_test(counts, 1) == pytest.approx((expected.statistic, 2, expected.pvalue, False))


def test_small_counts_agree_with_a_sum_over_every_table():
    test = shift_test(ConfusionCounts(((6, 0), (3, 1)), (4, 6)), 1)
    labelled = np.arange(3, 11)  # of the 13 predictions of the first class, among 10 of 20 cases
    exact = hypergeom.pmf(labelled[abs(labelled - 6.5) >= 2.5], 20, 13, 10).sum()
    assert test.is_by_permutation
    assert test.p == pytest.approx(exact, abs=0.008)


def test_a_class_that_is_never_predicted_is_left_out():
    assert shift_test(ConfusionCounts(((45, 0), (55, 0)), (300, 0)), 1).p == 1
    counts = ConfusionCounts(((40, 5, 0), (10, 45, 0), (6, 4, 0)), (500, 500, 0))
    assert shift_test(counts, 1).degrees_of_freedom == 1


def test_it_is_always_the_smaller_sample_that_is_dealt():
    many, few = (10**9, 5 * 10**8), (0, 2)
    test = shift_test(ConfusionCounts(((many[0], 0), (0, many[1])), few), 1)
    assert test == shift_test(ConfusionCounts(((0, 1), (0, 1)), many), 1)
    assert test.p == pytest.approx(1 / 9, abs=0.008)
