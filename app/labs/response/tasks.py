"""Randomized response: a channel built on purpose, to hide each answer and keep the rate."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from app.core.mixture import HALF, Channel, Keyword, Problem, Table, solve
from app.core.population import REFERENCE, from_odds
from app.engine.question import Mistake, Typed, WrongRule
from app.labs.common.lab import Assignment, Goal, Lab, Setting, Values
from app.parsing.answers import read_probability
from app.workshop.mistakes import ONE_WITNESS, OTHER_STATE, R_FOR_T, SWAPPED

KNOWN_RATE = REFERENCE.prevalence
HIDDEN_RATE = Fraction(3, 20)
PROMISE = Fraction(2)  # the greatest likelihood ratio that respondents will accept


class Coin(NamedTuple):
    """Each respondent tells the truth with probability c, and otherwise the opposite."""

    c: Fraction

    @property
    def channel(self) -> Channel:
        return Channel(self.c, 1 - self.c)

    @property
    def exposure(self) -> Fraction | None:
        """The worst likelihood ratio of one answer. None when an answer gives all away."""
        low, high = self.channel.reach
        return high / low if low else None

    @property
    def sensitivity(self) -> Fraction | None:
        move = self.channel.sensitivity(Fraction(1))
        return None if move is None else abs(move)

    @property
    def known(self) -> Table:
        return self.channel.table(KNOWN_RATE)

    @property
    def survey(self) -> Problem:
        return Problem(self.channel, self.channel.forward(HIDDEN_RATE))


_TRIAL, _BEST, _FAIR = Coin(Fraction(3, 4)), Coin(from_odds(PROMISE)), Coin(HALF)
_TRUTHFUL_ONLY = Mistake(
    "false yeses left out", "the truthful yeses alone", "Some who should say no say yes too."
)
_NOT_INVERTED = Mistake("a − b for the sensitivity", "a − b", "The sensitivity is one over that.")


# The board's mistakes, under the same names, in this lab's words.
_YESES_FOR_RATE = R_FOR_T._replace(
    looks_like="the share who say yes", advice="Some of them are lying, and so are some noes."
)
_MIRRORED = OTHER_STATE._replace(
    looks_like="the share who have not cheated", advice="Check which chance is a."
)
_ONE_RATE = ONE_WITNESS._replace(
    looks_like="one of the rates that fit", advice="Would any other rate change the yeses?"
)
_NONE_FITS = SWAPPED._replace(
    looks_like="the word for no rate fitting", advice="Here the trouble is that too many do."
)


def _recover(name: str, prompt: str, coin: Coin) -> Typed:
    problem = coin.survey
    if coin.channel.blind:
        why = "Every true rate gives half yeses."
        rules = [WrongRule(_ONE_RATE, None), WrongRule(_NONE_FITS, Keyword.INCOMPATIBLE)]
    else:
        why = "t = (r − b)/(a − b), though no one answer can be trusted."
        rules = [WrongRule(_YESES_FOR_RATE, problem.r), WrongRule(_MIRRORED, 1 - HIDDEN_RATE)]
    return Typed(
        name,
        prompt,
        solve(problem).t,
        "t",
        hint="Which rates would give this share of yeses?",
        why=why,
        rules=rules,
        keywords=True,
        problem=f"c = {coin.c}",
    )


def _trade(coin: Coin) -> Goal:
    exposure = coin.exposure
    if exposure is not None and 0 < abs(exposure - PROMISE) < Fraction(1, 25):
        feedback = "Very near. A setting is taken exactly as typed, so give it as a fraction."
    elif exposure is None or exposure > PROMISE:
        feedback = "One answer says too much. Move c toward 1/2."
    elif exposure < PROMISE:
        feedback = "Private enough, but a coin further from 1/2 would enlarge errors less."
    else:
        feedback = "Any further from 1/2, and the promise is broken."
    return Goal(
        "traded",
        "Keep the promise, with the least enlargement of errors",
        exposure == PROMISE,
        feedback,
        f"c/(1 − c) = {PROMISE} gives c = {_BEST.c}. Its mirror, {1 - _BEST.c}, does as well.",
    )


class RandomizedResponse(Lab[Coin]):
    id = "labs/response"
    title = "Randomized response"
    blurb = "Ask an awkward question through a coin, and trade privacy against sensitivity."
    task = "“Have you ever cheated?” Each person's hidden coin says whether to answer truly or lie."
    typed = {"c": Setting("9/10", read_probability, "c")}
    terms = {
        "t, r": "the share who have cheated, and the share who say yes",
        "a, b": "the chance of a yes from a cheat, and from anyone else",
        "likelihood ratio": "what one answer multiplies the odds on a person by",
        "sensitivity": "how many times an error in r is enlarged in t",
    }
    takeaway = (
        "The coin is a channel whose rates are known by design, so the workshop's inverse finds "
        "the rate. What hides one person also blurs the total. A fair coin hides everything."
    )

    def experiment(self, values: Values) -> Coin:
        return Coin(values["c"])

    def assignments(self, coin: Coin) -> Sequence[Assignment]:
        assert _BEST.sensitivity
        yeses = Typed(
            "yeses",
            f"Predict: what share will say yes when c = {_TRIAL.c}?",
            _TRIAL.known.positive,
            "r",
            hint="Add the truthful yeses to the lying ones.",
            why="Set that coin to see both kinds of yes.",
            rules=[WrongRule(_TRUTHFUL_ONLY, _TRIAL.known.s_pos)],
        )
        price = Typed(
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
            Assignment(
                "Hear the answers",
                f"In this school {KNOWN_RATE} have cheated.",
                [yeses],
                (
                    "A yes comes from a cheat who tells the truth, or from anyone else who lies.",
                    "r = c·t + (1 − c)·(1 − t).",
                ),
            ),
            Assignment(
                "Recover a hidden rate",
                f"Another school is surveyed with your coin, and r = {coin.survey.r} say yes.",
                [_recover("t", "What share of that school has cheated?", coin)],
                (
                    "With no cheats at all, what share would say yes? With only cheats?",
                    "t = (r − b)/(a − b).",
                ),
                "A fair coin can recover nothing. Choose another." if coin == _FAIR else "",
            ),
            Assignment(
                "Trade privacy for sensitivity",
                f"You promise that no answer multiplies the odds on a person by over {PROMISE}.",
                [_trade(coin), price],
                (
                    "Follow the curve as far to the right as the promise allows.",
                    "The likelihood ratio is c/(1 − c), and the sensitivity is 1/|2c − 1|.",
                ),
            ),
            Assignment(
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
