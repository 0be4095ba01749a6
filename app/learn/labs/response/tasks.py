"""The tasks of the lab on randomized response."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from app.core.mixture import HALF, Keyword, solve
from app.core.population import from_odds
from app.display.numbers import Notation, as_percent
from app.engine.idea import Idea
from app.engine.mistake import Mistake, WrongRule
from app.engine.problem_id import ProblemKind
from app.engine.question import TypedQuestion
from app.learn.board.mistakes import ONE_WITNESS, OTHER_STATE, R_FOR_T, SWAPPED
from app.learn.labs.common.beats import Ask, Explain, Goal, LabBeat, Obstacle, Predict
from app.learn.labs.common.task import LabTask, prediction
from app.learn.labs.response.fields import ROUND, TRIAL, C
from app.learn.labs.response.model import HIDDEN_RATE, PROMISE, Coin, Poll

_COIN = ProblemKind("coin", "c = {c}")
_TRIAL, _BEST, _FAIR = Coin(Fraction(3, 4)), Coin(from_odds(PROMISE)), Coin(HALF)
_TRUTHFUL_ONLY = Mistake(
    "truthful-only",
    "false yeses left out",
    "the truthful yeses alone",
    "Some who should say no say yes too.",
)
_NOT_INVERTED = Mistake(
    "not-inverted",
    "a − b for the sensitivity",
    "the gap between the two chances",
    "An error is divided by that gap, so take one over it.",
)


# The board's mistakes, under the same ids, in this lab's words.
_YESES_FOR_RATE = replace(
    R_FOR_T,
    looks_like="the share who say yes",
    advice="Some of them are lying, and so are some noes.",
)
_MIRRORED = replace(
    OTHER_STATE,
    looks_like="the share who have not cheated",
    advice="You are asked about the orange part.",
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
        why = "Half say yes whatever the true share is, so the answers cannot find it."
        rules = [WrongRule(_ONE_RATE, None), WrongRule(_NONE_FITS, Keyword.INCOMPATIBLE)]
    else:
        why = "You found the total, although you cannot trust any one answer."
        rules = [WrongRule(_YESES_FOR_RATE, problem.r), WrongRule(_MIRRORED, 1 - HIDDEN_RATE)]
    return TypedQuestion(
        name,
        prompt,
        solve(problem).t,
        "t",
        hint="Drag the top bar, and see which shares give the yeses that were heard.",
        idea=Idea.BLIND_TEST if coin.channel.blind else Idea.POSITIVE_SHARE,
        why=why,
        rules=rules,
        keywords=coin.channel.blind,
        write=Notation.PERCENTS.write,
        problem_id=_COIN.id(c=coin.c),
    )


def _hear_task(poll: Poll) -> LabTask:
    coin = poll.coin
    bias = Goal(
        "biased",
        "“Have you ever cheated?”",
        "Nobody wants to admit it. So each student flips a secret coin, which says “tell the "
        "truth” or “lie”. Drag the slider until 3 in 4 are told to be truthful.",
        picture="coins",
        met=coin == _TRIAL,
        feedback="Nobody lies yet, so a yes would show who cheated."
        if coin.c == 1
        else f"Now {as_percent(coin.c)} are told to be truthful. You want 75%.",
        explanation="Now a yes may be a lie, so no student can be accused.",
        optional=True,
    )
    yeses = TypedQuestion(
        "yeses",
        "Predict: 26% have cheated, and 3 in 4 tell the truth. What share will say yes?",
        _TRIAL.known_school.positive,
        "r",
        rules=[WrongRule(_TRUTHFUL_ONLY, _TRIAL.known_school.s_pos)],
        prediction=True,
    )
    predict = Predict(
        yeses,
        "How many will say yes?",
        picture="still",
        outcome=f"On average, {as_percent(_TRIAL.known_school.positive)} say yes.",
        guesses=("20%", "26%", "40%", "50%"),
    )
    ask = Goal(
        "asked",
        "Ask everyone",
        "Press the button under the picture. You can press it again and again.",
        picture="asking",
        met=coin == _TRIAL and poll.round > 0,
        feedback="Then those who say no will turn into rings.",
        explanation="A few cheats lie and say no, but many more of the others lie and say yes.",
        start={ROUND: "0"},
        obstacle=None
        if coin == _TRIAL
        else Obstacle("This needs the coin of 3 in 4.", "Use that coin", {C: str(_TRIAL.c)}),
        hints=("The button is called “Flip every coin, and ask”.",),
        solution="Use the coin of 3 in 4, and press “Flip every coin, and ask”.",
    )
    beats: list[LabBeat] = [bias, predict, ask]
    return LabTask("predict", "Hear the answers", beats, picture="asking", settings=[C, ROUND])


def _recover_task(poll: Poll) -> LabTask:
    coin, heard = poll.coin, poll.coin.hidden_school.r
    obstacle = None
    if coin == _FAIR:
        obstacle = Obstacle("A fair coin can recover nothing.", "Use another coin", {C: "3/4"})
    guess = prediction(
        "more-or-fewer",
        f"Predict: {as_percent(heard)} say yes here. "
        "Is the share who really cheated lower than that, or higher?",
        "lower" if heard > HIDDEN_RATE else "same",
        lower="Lower",
        same="The same",
        higher="Higher",
    )
    would_say = coin.channel.forward(poll.trial)
    match = Goal(
        "matched",
        "Work backwards",
        "Drag the top bar, until the middle bar is as long as the bottom one.",
        picture="matching",
        met=would_say == heard and not obstacle,
        feedback=f"That gives too {'many' if would_say > heard else 'few'} yeses.",
        explanation="Only this share of cheats gives these yeses.",
        start={TRIAL: TRIAL.default},
        obstacle=obstacle,
        optional=True,
    )
    question = _recover(
        "t", f"In this school {as_percent(heard)} say yes. What share has cheated?", coin
    )
    hints = (
        "With no cheats at all, what share would say yes? And with only cheats?",
        "If c is the chance of the truth and r say yes, the share is (r − (1 − c))/(2c − 1).",
    )
    beats: list[LabBeat] = [
        Predict(guess, "A school that you do not know", picture="heard"),
        match,
        Ask(question, "So how many cheated?", picture="matching", hints=hints, obstacle=obstacle),
    ]
    return LabTask(
        "recover", "Recover a hidden rate", beats, picture="matching", settings=[C, TRIAL]
    )


def _trade_feedback(ratio: Fraction | None) -> str:
    if ratio is not None and 0 < abs(ratio - PROMISE) < Fraction(1, 25):
        return "That is very near. A setting is taken exactly as typed, so give it as a fraction."
    if ratio is None or ratio > PROMISE:
        return "One answer reveals too much. Move toward 50%."
    return "You keep the promise, but a coin further from 50% would give smaller errors."


def _trade_task(poll: Poll) -> LabTask:
    assert _BEST.sensitivity
    guess = prediction(
        "blur",
        "Predict: a coin nearer to 50% protects people better. What does it do to your estimate?",
        "worse",
        better="It gets more exact",
        same="Nothing",
        worse="It gets less exact",
    )
    trade = Goal(
        "traded",
        "Keep your promise",
        f"You promise that a cheat is at most {PROMISE} times as likely to say yes as anyone else. "
        "Drag the line to keep that promise with the smallest errors.",
        picture="trade_off",
        met=poll.coin.likelihood_ratio == PROMISE,
        feedback=_trade_feedback(poll.coin.likelihood_ratio),
        explanation="More privacy means larger errors.",
        start={C: "3/4"} if poll.coin.likelihood_ratio == PROMISE else {},
        hints=(
            "Go as far from 50% as the orange curve allows.",
            "Put the orange ring on the dashed line.",
        ),
        solution=f"Tell the truth {_BEST.c} of the time. Its mirror, {1 - _BEST.c}, does as well.",
    )
    price = TypedQuestion(
        "price",
        "With the best coin, how many times larger is an error in your estimate than in the yeses?",
        _BEST.sensitivity,
        "sensitivity",
        hint="Read the blue curve at the coin that keeps the promise.",
        idea=Idea.WEAK_TEST,
        why="This number is the estimate's sensitivity to r, the share who say yes.",
        rules=[WrongRule(_NOT_INVERTED, 1 / _BEST.sensitivity)],
        probability=False,
        context=f"You promise that a cheat is at most {PROMISE} times as likely to say yes as "
        "anyone else. The best coin keeps that promise with the smallest errors.",
    )
    symbols = Explain(
        "symbols",
        "The same in symbols",
        "A cheat says yes with chance a, and anyone else with chance b. If a share r say yes, the "
        "share of cheats is (r − b)/(a − b). A fairer coin brings a and b together.",
        picture="trade_off",
    )
    hints = (
        "The best coin tells the truth 2 times in 3.",
        "Divide 1 by the gap between 2/3 and 1/3.",
    )
    beats: list[LabBeat] = [
        Predict(guess, "Privacy has a price", picture="students"),
        trade,
        Ask(price, "What did it cost?", picture="trade_off", hints=hints),
        symbols,
    ]
    return LabTask(
        "trade",
        "Trade privacy for accuracy",
        beats,
        picture="trading",
        settings=[C],
    )


def _fair_task(poll: Poll) -> LabTask:
    guess = prediction(
        "fair-yeses",
        "Predict: if the coin is fair, about how many of these 100 students will say yes?",
        "half",
        cheats="26",
        half="50",
        others="74",
    )
    toss = Goal(
        "tossed",
        "Make the coin fair",
        "Drag the slider until 1 in 2 are told to be truthful.",
        picture="answering",
        met=poll.coin == _FAIR,
        feedback=f"Now {as_percent(poll.coin.c)} are told to be truthful. You want 50%.",
        explanation="On average half say yes, among the cheats and among the others alike.",
        start={C: "3/4"} if poll.coin == _FAIR else {},
        hints=("A fair coin says “lie” half of the time.",),
        solution=f"Set the chance of the truth to {HALF}.",
    )
    question = _recover(
        "fair", "The coin is fair, and half say yes. What share has cheated?", _FAIR
    )
    hints = (
        "Drag the top bar. What share says yes if nobody has cheated? And if everyone has?",
        "When many shares fit, the answer is not identified. When none does, it is incompatible.",
    )
    beats: list[LabBeat] = [
        Predict(guess, "Perfect privacy", picture="students"),
        toss,
        Ask(question, "Can you still work backwards?", picture="matching_fair", hints=hints),
    ]
    settings = (C, ROUND, TRIAL)
    return LabTask("fair-coin", "Try the fair coin", beats, picture="answering", settings=settings)


def tasks(poll: Poll) -> Sequence[LabTask]:
    return [_hear_task(poll), _recover_task(poll), _trade_task(poll), _fair_task(poll)]
