from fractions import Fraction as F

from app.core.mixture import Problem, solve
from app.learn.labs.response.model import Coin
from tests.support import cases

PUBLISHED = {case["id"]: case for case in cases("published.json")}


def test_the_coin():
    coin = Coin(F(3, 4))
    assert (coin.known_school.positive, coin.likelihood_ratio, coin.sensitivity) == (
        F(19, 50),
        3,
        2,
    )
    assert (Coin(F(1, 4)).likelihood_ratio, Coin(F(1, 4)).sensitivity) == (3, 2)
    assert (
        Coin(F(0)).likelihood_ratio
        is Coin(F(1)).likelihood_ratio
        is Coin(F(1, 2)).sensitivity
        is None
    )
    assert solve(Coin(F(1, 2)).hidden_school).t == "not identified"


def test_warners_die():
    case = PUBLISHED["warner-die"]
    problem = Problem(Coin(F(case["inputs"]["a"])).channel, F(case["inputs"]["r"]))
    assert solve(problem).t == F(case["published"]["t"])
