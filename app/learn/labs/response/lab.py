"""The lab on randomized response, from its first beat to its last."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from app.core.mixture import HALF, Keyword, solve
from app.core.population import from_odds
from app.display.numbers import Notation, as_percent, plural_count, roughly
from app.engine.idea import Idea
from app.engine.mistake import Mistake
from app.engine.problem_id import ProblemKind
from app.engine.question import Option, TypedQuestion
from app.i18n import N_, Np_, _, ngettext
from app.learn.board.mistakes import ONE_WITNESS, OTHER_STATE, R_FOR_T, SWAPPED
from app.learn.labs.common.beat import Changes, LabBeat, LabTask, last_beat
from app.learn.labs.common.lab import About, Lab
from app.learn.labs.common.questions import choice, typed, wrong
from app.learn.labs.response.fields import APPARATUS, FLIP, ROUND, TRIAL, C
from app.learn.labs.response.model import HIDDEN_RATE, PROMISE, Coin, Poll

_ABOUT = About(
    N_("Randomized response"),
    N_("Ask an awkward question through a coin. No one is exposed, yet you learn the total."),
    N_("“Have you ever cheated?” Each person's hidden coin says whether to answer truly or lie."),
    N_(
        "The coin is a detector whose two rates you chose yourself, so you can work back to the "
        "true share. What hides one person also blurs the total, and a fair coin hides everything."
    ),
)
_COIN = ProblemKind("coin", "c = {c}")
_BEST = Coin(from_odds(PROMISE))
_THREE_IN_FOUR: Changes = {C: "3/4"}

_TRUTHFUL_ONLY = Mistake(
    "truthful-only",
    N_("false yeses left out"),
    N_("This may be the truthful yeses alone."),
    N_("Some who should say no say yes too."),
)
_NOT_INVERTED = Mistake(
    "not-inverted",
    N_("a − b for the sensitivity"),
    N_("This may be the gap between the two chances."),
    N_("An error is divided by that gap, so take one over it."),
)
# The board's mistakes, under the same ids, in this lab's words.
_YESES_FOR_RATE = replace(
    R_FOR_T,
    looks_like=N_("This may be the share who say yes."),
    advice=N_("Some of them are lying, and so are some noes."),
)
_MIRRORED = replace(
    OTHER_STATE,
    looks_like=N_("This may be the share who have not cheated."),
    advice=N_("You are asked about those who have."),
)
_ONE_RATE = replace(
    ONE_WITNESS,
    looks_like=N_("This may be one of the rates that fit."),
    advice=N_("Would any other rate change the yeses?"),
)
_NONE_FITS = replace(
    SWAPPED,
    looks_like=N_("This may be the word for no rate fitting."),
    advice=N_("Here the trouble is that too many do."),
)

_HEAR = [
    LabBeat(
        "biased",
        N_("“Have you ever cheated?”"),
        N_(
            "Nobody wants to admit it. So each student flips a secret coin, which says “tell the "
            "truth” or “lie”. Drag the slider until 3 in 4 are told to be truthful."
        ),
        picture="coins",
        controls=[C],
        goal=lambda it: it.coin.c == Fraction(3, 4),
        feedback=lambda it: (
            _("Nobody lies yet, so a yes would show who cheated.")
            if it.coin.c == 1
            else _(
                "Now %(share)s are told to be truthful. You want 75%%.", share=as_percent(it.coin.c)
            )
        ),
        explanation=N_("Now a yes may be a lie, so no student can be accused."),
        optional=True,
    ),
    LabBeat(
        "yeses",
        N_("How many will say yes?"),
        N_("Predict: 26%% have cheated, and 3 in 4 tell the truth. What share will say yes?"),
        picture="coins",
        start=_THREE_IN_FOUR,
        prediction=lambda it: typed(
            it.coin.known_school.positive,
            "r",
            rules=wrong({_TRUTHFUL_ONLY: it.coin.known_school.s_pos}),
        ),
        guesses=(20, 26, 40, 50),
    ),
    LabBeat(
        "asked",
        N_("Ask everyone"),
        N_("Press the button under the picture. You can press it again and again."),
        picture="asking",
        start=_THREE_IN_FOUR,
        moves=[FLIP],
        also=[ROUND],
        goal=lambda it: it.round > 0,
        feedback=N_("Then those who say no will turn into rings."),
        explanation=lambda it: _(
            "On average, %(share)s say yes. A few cheats lie and say no, but more of the others "
            "lie and say yes.",
            share=as_percent(it.coin.known_school.positive),
        ),
        hints=[N_("The button is called “Flip every coin, and ask”.")],
        solution=N_("Press “Flip every coin, and ask”."),
    ),
]


def _share_of_cheats(poll: Poll) -> TypedQuestion:
    is_fair = poll.coin.channel.blind
    if is_fair:
        why = _("Half say yes whatever the true share is, so the answers cannot find it.")
        rules = wrong({_ONE_RATE: None, _NONE_FITS: Keyword.INCOMPATIBLE})
    else:
        why = _("You found the total from the answers alone, without seeing any coin.")
        rules = wrong({_YESES_FOR_RATE: poll.heard, _MIRRORED: 1 - HIDDEN_RATE})
    return typed(
        solve(poll.coin.hidden_school).t,
        "t",
        hint=_("Drag the top bar, and see which shares give the yeses that were heard."),
        idea=Idea.BLIND_TEST if is_fair else Idea.POSITIVE_SHARE,
        why=why,
        rules=rules,
        keywords=is_fair,
        write=Notation.PERCENTS.write,
        problem_id=_COIN.id(c=poll.coin.c),
    )


def _about_yeses(poll: Poll) -> str:
    gap = 100 * abs(poll.expected - poll.heard)
    if poll.expected > poll.heard:
        return ngettext(
            "In 100 students, that gives %(gap)s yes too many.",
            "In 100 students, that gives %(gap)s yeses too many.",
            plural_count(gap),
            gap=roughly(gap),
        )
    return ngettext(
        "In 100 students, that gives %(gap)s yes too few.",
        "In 100 students, that gives %(gap)s yeses too few.",
        plural_count(gap),
        gap=roughly(gap),
    )


_second_school = partial(
    LabBeat,
    picture="matching",
    start=_THREE_IN_FOUR,
    given=[C, TRIAL],
    obstacle=lambda it: (
        N_("With a fair coin, the answers tell you nothing.") if it.coin.c == HALF else ""
    ),
)
_RECOVER = [
    _second_school(
        "more-or-fewer",
        N_("A school that you do not know"),
        lambda it: _(
            "Predict: %(share)s say yes here. Is the share who really cheated lower than that, or "
            "higher?",
            share=as_percent(it.heard),
        ),
        picture="heard",
        given=[C],
        prediction=choice(
            lambda it: "lower" if it.heard > HIDDEN_RATE else "same",
            Option("lower", Np_("the share who cheated", "Lower")),
            Option("same", Np_("the share who cheated", "The same")),
            Option("higher", Np_("the share who cheated", "Higher")),
        ),
    ),
    _second_school(
        "matched",
        N_("Work backwards"),
        N_(
            "Drag the top bar, which is the share who cheated, until it gives the yeses that were "
            "heard."
        ),
        controls=[TRIAL],
        goal=lambda it: it.expected == it.heard,
        feedback=_about_yeses,
        explanation=N_("Only this share of cheats gives these yeses."),
        optional=True,
    ),
    _second_school(
        "t",
        N_("So how many cheated?"),
        lambda it: _(
            "In this school %(share)s say yes. What share has cheated?", share=as_percent(it.heard)
        ),
        controls=[TRIAL],
        question=_share_of_cheats,
        hints=[
            N_("With no cheats at all, what share would say yes? And with only cheats?"),
            N_(
                "If c is the chance of the truth and r say yes, the share is (r − (1 − c))/(2c − "
                "1)."
            ),
        ],
    ),
]


def _about_promise(poll: Poll) -> str:
    ratio = poll.coin.likelihood_ratio
    if ratio is not None and abs(ratio - PROMISE) < Fraction(1, 25):
        return _(
            "That is very near. A setting is taken exactly as typed, so give it as a fraction."
        )
    if ratio is None or ratio > PROMISE:
        return _("One answer reveals too much. Move toward 50%%.")
    return _("You keep the promise, but a coin further from 50%% would give smaller errors.")


def _price(_poll: Poll) -> TypedQuestion:
    assert _BEST.sensitivity
    return typed(
        _BEST.sensitivity,
        "sensitivity",
        hint=_("Read the curve “errors grow” at the coin that keeps the promise."),
        idea=Idea.WEAK_TEST,
        why=_("This number is the estimate's sensitivity to r, the share who say yes."),
        rules=wrong({_NOT_INVERTED: 1 / _BEST.sensitivity}),
        probability=False,
        context=_(
            "You promise that a cheat is at most 2 times as likely to say yes as anyone else. The "
            "best coin keeps that promise with the smallest errors."
        ),
    )


_on_curves = partial(LabBeat, picture="trade_off", start=_THREE_IN_FOUR, controls=[C], given=[C])
_TRADE = [
    LabBeat(
        "blur",
        N_("Privacy has a price"),
        N_(
            "Predict: a coin nearer to 50%% protects people better. "
            "What does it do to your estimate?"
        ),
        picture="coins",
        start=_THREE_IN_FOUR,
        prediction=choice(
            "worse",
            Option("better", N_("It gets more exact")),
            Option("same", Np_("what a change does", "Nothing")),
            Option("worse", N_("It gets less exact")),
        ),
    ),
    _on_curves(
        "traded",
        N_("Keep your promise"),
        N_(
            "You promise that a cheat is at most 2 times as likely to say yes as anyone else. "
            "Drag the line to keep that promise with the smallest errors."
        ),
        obstacle=lambda it: (
            N_(
                "A coin under 50%% mostly lies. "
                "This screen is about coins that are mostly truthful."
            )
            if it.coin.c < HALF
            else ""
        ),
        goal=lambda it: it.coin == _BEST,
        feedback=_about_promise,
        explanation=N_("More privacy means larger errors."),
        hints=[
            N_("Go as far from 50%% as the curve “a cheat stands out” allows."),
            N_("Put the ring on that curve onto the dashed line of the promise."),
        ],
        solution=N_("Tell the truth 2 times in 3."),
    ),
    _on_curves(
        "price",
        N_("What did it cost?"),
        N_(
            "With the best coin, how many times larger is an error in your estimate than in the "
            "yeses?"
        ),
        question=_price,
        hints=[
            N_("The best coin tells the truth 2 times in 3."),
            N_("Divide 1 by the gap between 2/3 and 1/3."),
        ],
    ),
    _on_curves(
        "symbols",
        N_("The same in symbols"),
        N_(
            "A cheat says yes with chance a, and anyone else with chance b. If a share r say yes, "
            "the share of cheats is (r\xa0−\xa0b)/(a\xa0−\xa0b). "
            "A fairer coin brings a and b together."
        ),
    ),
]

_FAIR_COIN = [
    LabBeat(
        "fair-yeses",
        N_("Perfect privacy"),
        N_("Predict: if the coin is fair, about how many of these 100 students will say yes?"),
        picture="coins",
        prediction=choice(
            "half", Option("cheats", "26"), Option("half", "50"), Option("others", "74")
        ),
    ),
    LabBeat(
        "tossed",
        N_("Make the coin fair"),
        N_("Drag the slider until 1 in 2 are told to be truthful."),
        picture="answering",
        start=_THREE_IN_FOUR,
        controls=[C],
        also=[ROUND],
        goal=lambda it: it.coin.c == HALF,
        feedback=lambda it: _(
            "Now %(share)s are told to be truthful. You want 50%%.", share=as_percent(it.coin.c)
        ),
        explanation=N_("On average half say yes, among the cheats and among the others alike."),
        hints=[N_("A fair coin says “lie” half of the time.")],
        solution=N_("Set the chance of the truth to 1/2."),
    ),
    LabBeat(
        "fair",
        N_("Can you still work backwards?"),
        N_("The coin is fair, and half say yes. What share has cheated?"),
        picture="matching",
        start={C: "1/2"},
        controls=[TRIAL],
        question=_share_of_cheats,
        hints=[
            N_("Drag the top bar. What share says yes if nobody has cheated? And if everyone has?"),
            N_(
                "When many shares fit, the answer is not identified. When none does, it is "
                "incompatible."
            ),
        ],
    ),
    last_beat("answering", {C: "3/4", ROUND: "1"}),
]

RESPONSE = Lab(
    "labs/response",
    _ABOUT,
    APPARATUS,
    LabTask("predict", N_("Hear the answers"), _HEAR),
    LabTask("recover", N_("Recover a hidden rate"), _RECOVER),
    LabTask("trade", N_("Trade privacy for accuracy"), _TRADE),
    LabTask("fair-coin", N_("Try the fair coin"), _FAIR_COIN),
)
