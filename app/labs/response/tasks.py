"""The tasks of the lab on randomized response."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from app.core.mixture import HALF, Keyword, solve
from app.core.population import from_odds
from app.engine.mistake import Mistake, WrongRule
from app.engine.problem_id import ProblemKind
from app.engine.question import TypedQuestion
from app.labs.common.task import Goal, LabTask
from app.labs.response.model import HIDDEN_RATE, KNOWN_RATE, PROMISE, Coin
from app.workshop.mistakes import ONE_WITNESS, OTHER_STATE, R_FOR_T, SWAPPED

_COIN = ProblemKind("coin", "c = {c}")
_TRIAL, _BEST, _FAIR = Coin(Fraction(3, 4)), Coin(from_odds(PROMISE)), Coin(HALF)
_TRUTHFUL_ONLY = Mistake(
    "truthful-only",
    "false yeses left out",
    "the truthful yeses alone",
    "Some who should say no say yes too.",
)
_NOT_INVERTED = Mistake(
    "not-inverted", "a − b for the sensitivity", "a − b", "The sensitivity is one over that."
)


# The board's mistakes, under the same ids, in this lab's words.
_YESES_FOR_RATE = replace(
    R_FOR_T,
    looks_like="the share who say yes",
    advice="Some of them are lying, and so are some noes.",
)
_MIRRORED = replace(
    OTHER_STATE, looks_like="the share who have not cheated", advice="Check which chance is a."
)
_ONE_RATE = replace(
    ONE_WITNESS,
    looks_like="one of the rates that fit",
    advice="Would any other rate change the yeses?",
)
_NONE_FITS = replace(
    SWAPPED,
    looks_like="the word for no rate fitting",
    advice="Here the trouble is that too many do.",
)


def _recover(name: str, prompt: str, coin: Coin) -> TypedQuestion:
    problem = coin.hidden_school
    if coin.channel.blind:
        why = "Every true rate gives half yeses."
        rules = [WrongRule(_ONE_RATE, None), WrongRule(_NONE_FITS, Keyword.INCOMPATIBLE)]
    else:
        why = "t = (r − b)/(a − b), though no one answer can be trusted."
        rules = [WrongRule(_YESES_FOR_RATE, problem.r), WrongRule(_MIRRORED, 1 - HIDDEN_RATE)]
    return TypedQuestion(
        name,
        prompt,
        solve(problem).t,
        "t",
        hint="Which rates would give this share of yeses?",
        why=why,
        rules=rules,
        keywords=True,
        problem_id=_COIN.id(c=coin.c),
    )


def _trade(coin: Coin) -> Goal:
    ratio = coin.likelihood_ratio
    if ratio is not None and 0 < abs(ratio - PROMISE) < Fraction(1, 25):
        feedback = "Very near. A setting is taken exactly as typed, so give it as a fraction."
    elif ratio is None or ratio > PROMISE:
        feedback = "One answer says too much. Move c toward 1/2."
    elif ratio < PROMISE:
        feedback = "Private enough, but a coin further from 1/2 would enlarge errors less."
    else:
        feedback = "Any further from 1/2, and the promise is broken."
    return Goal(
        "traded",
        "Keep the promise, with the least enlargement of errors",
        ratio == PROMISE,
        feedback,
        f"c/(1 − c) = {PROMISE} gives c = {_BEST.c}. Its mirror, {1 - _BEST.c}, does as well.",
    )


def tasks(coin: Coin) -> Sequence[LabTask]:
    assert _BEST.sensitivity
    yeses = TypedQuestion(
        "yeses",
        f"Predict: what share will say yes when c = {_TRIAL.c}?",
        _TRIAL.known_school.positive,
        "r",
        hint="Add the truthful yeses to the lying ones.",
        why="Set that coin to see both kinds of yes.",
        rules=[WrongRule(_TRUTHFUL_ONLY, _TRIAL.known_school.s_pos)],
        prediction=True,
    )
    price = TypedQuestion(
        "price",
        "What is the best coin's sensitivity, 1/|a − b|?",
        _BEST.sensitivity,
        "sensitivity",
        hint="Use the coin that meets the goal above.",
        why=f"An error in r is {_BEST.sensitivity} times as large in t.",
        rules=[WrongRule(_NOT_INVERTED, 1 / _BEST.sensitivity)],
        probability=False,
    )
    toss = Goal("tossed", "Set the coin to be fair", coin == _FAIR, solution=f"c = {HALF}.")
    return [
        LabTask(
            "predict",
            "Hear the answers",
            f"In this school {KNOWN_RATE} have cheated.",
            [yeses],
            (
                "A yes comes from a cheat who tells the truth, or from anyone else who lies.",
                "r = c·t + (1 − c)·(1 − t).",
            ),
        ),
        LabTask(
            "recover",
            "Recover a hidden rate",
            f"Another school is surveyed with your coin, and r = {coin.hidden_school.r} say yes.",
            [_recover("t", "What share of that school has cheated?", coin)],
            (
                "With no cheats at all, what share would say yes? With only cheats?",
                "t = (r − b)/(a − b).",
            ),
            "A fair coin can recover nothing. Choose another." if coin == _FAIR else "",
        ),
        LabTask(
            "trade",
            "Trade privacy for sensitivity",
            f"You promise that no answer multiplies the odds on a person by over {PROMISE}.",
            [_trade(coin), price],
            (
                "Follow the curve as far to the right as the promise allows.",
                "The likelihood ratio is c/(1 − c), and the sensitivity is 1/|2c − 1|.",
            ),
        ),
        LabTask(
            "fair-coin",
            "Try the fair coin",
            "Perfect privacy. Answer with a number, or with one of the words.",
            [
                toss,
                _recover("fair", "Half say yes to a fair coin. What share has cheated?", _FAIR),
            ],
            (
                "What share says yes if nobody has cheated? And if everyone has?",
                "When many rates fit, t is not identified. When none does, it is incompatible.",
            ),
        ),
    ]
