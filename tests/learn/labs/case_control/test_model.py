from fractions import Fraction as F
from math import log

import pytest

from app.core.population import REFERENCE
from app.learn.labs.case_control.model import DOLL_HILL, Measures, Study
from tests.support import cases

PUBLISHED = {case["id"]: case for case in cases("published.json")}


def test_what_moves_in_the_reference_population():
    study = Study("bent", F(1), F(1, 1000))
    assert study.target.odds_ratio == study.sample.odds_ratio == 76
    assert (study.target.risk_ratio, study.sample.risk_ratio) == (16, F(1136, 161))
    assert round(study.offset, 5) == 1.04597
    assert [round(each.line.slope, 4) for each in (study.target, study.sample)] == [1.4340, 1.4459]
    assert study.weights == (F(13, 25), F(37, 25))
    assert study.sample.population.weighted(*study.weights) == REFERENCE


@pytest.mark.parametrize("controls", ["1/10000", "1/3", "1", "10000"])
def test_a_right_model_keeps_its_slope_and_moves_its_intercept_by_the_offset(controls):
    study = Study("straight", F(controls), F(1, 1000))
    assert study.sample.line.slope == pytest.approx(log(3))
    assert study.sample.line.intercept - study.offset == pytest.approx(log(1 / 81))


def test_doll_and_hill():
    exact = F(PUBLISHED["doll-hill-men"]["recomputed"]["odds_ratio_exact"])
    assert Measures(DOLL_HILL).odds_ratio == exact
    assert Measures(DOLL_HILL.sampled(F(1, 1000))).odds_ratio == exact


@pytest.mark.parametrize("controls", ["1/10000", "1", "10000"])
@pytest.mark.parametrize("weights", [(1, 10**5), (F(1, 10**5), 10**5), (10**5, F(1, 10**5))])
def test_the_fit_keeps_its_digits_at_the_most_extreme_weights(controls, weights):
    fitted = Study("straight", F(controls), F(1, 2)).reweighted(*map(F, weights))
    assert fitted.line.slope == pytest.approx(log(3), abs=1e-8)
