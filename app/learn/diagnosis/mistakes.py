"""The wrong rules of the forward problem, and what each gives.

A seed's problem and a scenario's versions avoid these, so a new rule needs a list of its own.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction

from app.core.diagnosis import ratio
from app.core.mixture import HALF, Answer
from app.engine.mistake import Mistake, WrongRule
from app.i18n import N_
from app.learn.board import mistakes as board
from app.learn.diagnosis.case import Case

_AMONG_NEGATIVE = N_("Look only at the %(negative)s %(cases)s, and ask what share is %(n)s.")
_START_FROM_FIRST = N_("Start from the %(cases)s whose first result was %(positive)s.")

_PREVALENCE_IGNORED = Mistake(
    "prevalence-ignored",
    "prevalence ignored",
    N_("the answer if half of the %(cases)s were %(s)s"),
    N_("The two groups differ in size, so count the results in each."),
)
_SPECIFICITY_FOR_NPV = Mistake(
    "specificity-for-npv",
    "specificity taken for the negative predictive value",
    N_("the specificity, which is a share of the %(n_cases)s"),
    _AMONG_NEGATIVE,
)
_PRIOR_FOR_NPV = Mistake(
    "prior-for-npv",
    "1 − prevalence taken for the negative predictive value",
    N_("the share that is %(n)s before any result is known"),
    _AMONG_NEGATIVE,
)
_COMPLEMENT_OF_PPV = Mistake(
    "complement-of-ppv",
    "one minus the positive predictive value",
    N_("the share of the %(positive)s %(cases)s that is %(n)s"),
    _AMONG_NEGATIVE,
)
_MISS_RATE = Mistake(
    "miss-rate-for-posterior",
    "1 − sensitivity taken for the chance after a negative",
    N_("the share of the %(s_cases)s that is %(negative)s"),
    N_("Look only at the %(negative)s %(cases)s, and ask what share is %(s)s."),
)
_UNLIKE_RATES = Mistake(
    "unlike-rates",
    "rates of different results divided",
    N_("the rate of one result divided by the rate of the other"),
    N_("Both rates must be for the same result. The specificity is for a %(negative)s one."),
)
_UPSIDE_DOWN = Mistake(
    "likelihood-ratio-upside-down",
    "likelihood ratio upside down",
    N_("the ratio upside down"),
    N_("The rate among the %(s_cases)s goes on top."),
)
_TIMES_PROBABILITY = Mistake(
    "ratio-times-probability",
    "likelihood ratio times a probability",
    N_("the likelihood ratio times a probability"),
    N_(
        "The ratio multiplies the odds, which are p/(1 − p). At the end, odds of x give a chance "
        "of x/(1 + x)."
    ),
)
_FIRST_FORGOTTEN = Mistake(
    "first-result-forgotten",
    "first result forgotten",
    N_("what one result means on its own"),
    _START_FROM_FIRST,
)
_SECOND_IGNORED = Mistake(
    "second-result-ignored",
    "second result ignored",
    N_("what the first result means on its own"),
    N_("The second result is evidence too. How many of each group get it?"),
)
_ADDED = Mistake(
    "values-added",
    "two predictive values added",
    N_("the chances from the two results, added"),
    _START_FROM_FIRST,
)
_MULTIPLIED = Mistake(
    "values-multiplied",
    "two predictive values multiplied",
    N_("the chances from the two results, multiplied"),
    _START_FROM_FIRST,
)


def _rules(case: Case, answers: Mapping[Mistake, Answer]) -> list[WrongRule]:
    return [
        WrongRule(
            replace(it, looks_like=case.say(it.looks_like), advice=case.say(it.advice)), gives
        )
        for it, gives in answers.items()
        if isinstance(gives, Fraction)
    ]


def for_positive_value(case: Case) -> Iterable[WrongRule]:
    channel, t = case.diagnosis
    as_on_the_board = {
        board.A_FOR_POSTERIOR: channel.a,
        board.SPECIFICITY: 1 - channel.b,
        board.T_FOR_POSTERIOR: t,
        board.JOINT: channel.a * t,
    }
    return [
        *(WrongRule(case.words.reword(it), gives) for it, gives in as_on_the_board.items()),
        *_rules(case, {_PREVALENCE_IGNORED: channel.table(HALF).posterior}),
    ]


def for_negative_value(case: Case) -> Iterable[WrongRule]:
    (_a, b), t = case.diagnosis
    table = case.diagnosis.table
    complement = ratio(table.n_pos, table.positive)
    return _rules(
        case, {_SPECIFICITY_FOR_NPV: 1 - b, _PRIOR_FOR_NPV: 1 - t, _COMPLEMENT_OF_PPV: complement}
    )


def for_positive_ratio(case: Case) -> Iterable[WrongRule]:
    a, b = case.diagnosis.channel
    return _rules(case, {_UNLIKE_RATES: ratio(a, 1 - b), _UPSIDE_DOWN: ratio(b, a)})


def for_negative_ratio(case: Case) -> Iterable[WrongRule]:
    a, b = case.diagnosis.channel
    return _rules(case, {_UNLIKE_RATES: ratio(1 - a, b), _UPSIDE_DOWN: ratio(1 - b, 1 - a)})


def for_chance_by_odds(case: Case) -> Iterable[WrongRule]:
    (a, b), t = case.diagnosis
    odds = ratio(a * t, b * (1 - t))
    as_odds = [WrongRule(case.words.reword(board.ODDS), odds)] if isinstance(odds, Fraction) else []
    return [
        *_rules(case, {_TIMES_PROBABILITY: ratio(a * t, b)}),
        *as_odds,
        *for_positive_value(case),
    ]


def for_negative_result(case: Case) -> Iterable[WrongRule]:
    diagnosis, other_state = case.diagnosis, case.words.reword(board.OTHER_STATE)
    npv = diagnosis.negative_value
    as_npv = [WrongRule(other_state, npv)] if isinstance(npv, Fraction) else []
    return [*_rules(case, {_MISS_RATE: 1 - diagnosis.channel.a}), *as_npv]


def _for_two_results(case: Case, second_alone: Answer) -> dict[Mistake, Answer]:
    first = case.diagnosis.positive_value
    if not isinstance(first, Fraction) or not isinstance(second_alone, Fraction):
        return {}
    return {
        _FIRST_FORGOTTEN: second_alone,
        _ADDED: first + second_alone,
        _MULTIPLIED: first * second_alone,
    }


def for_two_positives(case: Case) -> Iterable[WrongRule]:
    return _rules(case, _for_two_results(case, case.diagnosis.positive_value))


def for_positive_and_negative(case: Case) -> Iterable[WrongRule]:
    table = case.diagnosis.table
    answers = _for_two_results(case, ratio(table.s_neg, table.negative))
    return _rules(case, answers | {_SECOND_IGNORED: case.diagnosis.positive_value})
