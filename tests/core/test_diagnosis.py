from fractions import Fraction as F
from itertools import product

import pytest

from app.core.diagnosis import Diagnosis
from app.core.mixture import Channel

SCREENING = Diagnosis(Channel(F(95, 100), F(5, 100)), F(1, 100))


def test_the_check_values():
    assert (SCREENING.positive_value, SCREENING.negative_value) == (F(19, 118), F(1881, 1882))
    assert (SCREENING.positive_ratio, SCREENING.negative_ratio) == (19, F(1, 19))
    assert SCREENING.after_two_positives == F(361, 460)
    assert SCREENING.after_positive_and_negative == F(1, 100)
    assert SCREENING.population_size() == 10_000


def test_a_test_that_repeats_itself_adds_nothing():
    assert SCREENING.retested(F(1)).posterior == F(19, 118)
    assert F(19, 118) < SCREENING.retested(F(1, 2)).posterior < F(361, 460)


@pytest.mark.parametrize(
    ("a", "b", "positive", "negative"),
    [(F(1, 2), 0, "infinite", F(1, 2)), (0, 0, "undefined", 1), (1, 1, 1, "undefined")],
)
def test_a_ratio_over_zero_is_infinite_or_undefined(a, b, positive, negative):
    diagnosis = Diagnosis(Channel(F(a), F(b)), F(1, 10))
    assert (diagnosis.positive_ratio, diagnosis.negative_ratio) == (positive, negative)


@pytest.mark.parametrize(("a", "b", "t"), list(product(range(5), range(5), range(1, 4))))
def test_two_results_agree_with_counting_every_case(a, b, t):
    """In quarters, 64 cases hold every pairing of a state and two independent draws."""
    cases = [
        (state < t, *(draw < (a if state < t else b) for draw in draws))
        for state, *draws in product(range(4), repeat=3)
    ]

    def share_sick(*results):
        alike = [sick for sick, *own in cases if tuple(own) == results]
        return F(sum(alike), len(alike)) if alike else "undefined"

    diagnosis = Diagnosis(Channel(F(a, 4), F(b, 4)), F(t, 4))
    assert diagnosis.after_two_positives == share_sick(True, True)
    assert diagnosis.after_positive_and_negative == share_sick(True, False)
