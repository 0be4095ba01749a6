"""The lab's answers and takeaway, against the real fits, for each setting that ticks a goal."""

from itertools import product
from math import log
from warnings import catch_warnings

import pytest

from app.learn.labs.learners.fields import LEARNER, SEED
from app.learn.labs.learners.fitting import one_dimension
from app.learn.labs.learners.fitting.comparison import _fit
from app.learn.labs.learners.jobs import compare
from app.learn.labs.learners.lab import HEAVY, SOFT
from app.learn.labs.learners.model import HARD_C, RATIOS, Trial

every_setting = pytest.mark.parametrize(
    ("ratio", "seed"),
    list(product([each for each in RATIOS if each >= HEAVY], map(int, SEED.labels))),
)


def test_the_population_fits():
    fits = [
        [round(value, 4) for value in fit.population + fit.sample] for fit in one_dimension.fits()
    ]
    assert fits == [
        [-2, 0.8, -0.3010, 0.8],
        [-2, 0.8, -0.7559, 0.9451],
        [-3.4811, 1.4414, -0.8976, 1.1994],
    ]


@every_setting
def test_weights_move_a_right_models_intercept_and_a_wrong_ones_ranking(ratio, seed):
    for learner in ("probit", "lda", "logit"):
        right, wrong = (compare(Trial(learner, ratio, seed, shape)) for shape in (True, False))
        assert right.disagreement > 0.05
        assert max(right.swapped, right.reflagged) < 0.01
        assert wrong.swapped > 0.03
        assert wrong.reflagged > 0.01
    moved = right.weighted.coefficients[0] - right.plain.coefficients[0]
    assert moved == pytest.approx(-log(ratio), abs=0.1)


@every_setting
def test_only_the_soft_margin_notices(ratio, seed):
    hard, soft = (compare(Trial(learner, ratio, seed, True)) for learner in ("hard", "soft"))
    assert hard.weighted.coefficients == pytest.approx(hard.plain.coefficients)
    assert soft.disagreement > 0.03
    assert compare(Trial("soft", ratio, seed, True, SOFT)).disagreement > 0.02


@pytest.mark.slow
@every_setting
def test_a_networks_weights_fade_and_less_so_with_l2(ratio, seed):
    plain, with_l2 = compare(Trial("network", ratio, seed, True)).training
    assert plain[2000] < plain[10] / 4
    assert 1.5 * plain[2000] < with_l2[2000] < with_l2[10]


@every_setting
def test_a_kernel_ignores_the_weights_only_while_its_margin_is_hard(ratio, seed):
    hard, soft = (compare(Trial("kernel", ratio, seed, True, c)) for c in (HARD_C, 1))
    assert hard.disagreement == 0
    assert soft.disagreement > (0.2 if ratio == 9 else 0.05)


@pytest.mark.parametrize("learner", LEARNER.labels)
def test_no_fit_warns_and_a_weight_of_one_changes_nothing(learner):
    _fit.cache_clear()
    with catch_warnings(action="error"):
        fit = compare(Trial(learner, 1, 1, True))
    assert (fit.disagreement, fit.reflagged) == (0, 0)
