"""Randomized response and case-control studies."""

from fractions import Fraction as F
from math import log

import pytest

from app.core.mixture import Problem, solve
from app.core.population import REFERENCE
from app.labs.case_control.tasks import DOLL_HILL, Measures, Study
from app.labs.response.tasks import Coin
from tests.support import cases

PUBLISHED = {case["id"]: case for case in cases("published.json")}


def test_the_coin():
    coin = Coin(F(3, 4))
    assert (coin.known.positive, coin.exposure, coin.sensitivity) == (F(19, 50), 3, 2)
    assert (Coin(F(1, 4)).exposure, Coin(F(1, 4)).sensitivity) == (3, 2)
    assert Coin(F(0)).exposure is Coin(F(1)).exposure is Coin(F(1, 2)).sensitivity is None
    assert solve(Coin(F(1, 2)).survey).t == "not identified"


def test_warners_die():
    case = PUBLISHED["warner-die"]
    problem = Problem(Coin(F(case["inputs"]["a"])).channel, F(case["inputs"]["r"]))
    assert solve(problem).t == F(case["published"]["t"])


def test_what_moves_in_the_reference_population():
    study = Study("bent", F(1), F(1, 1000))
    assert study.target.odds_ratio == study.sample.odds_ratio == 76
    assert (study.target.risk_ratio, study.sample.risk_ratio) == (16, F(1136, 161))
    assert round(study.offset, 5) == 1.04597
    assert [round(it.line.slope, 4) for it in (study.target, study.sample)] == [1.4340, 1.4459]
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
