"""The wrong rules of the forward problem, and what each gives.

A seed's problem and a scenario's versions avoid these, so a new rule needs a list of its own.
"""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from app.core.diagnosis import ratio
from app.core.mixture import HALF, Answer
from app.engine.mistake import Mistake, WrongRule
from app.i18n import N_
from app.learn.board import mistakes as board
from app.learn.diagnosis.case import Case
from app.learn.scenarios import IN_DIAGNOSIS, phrase

_AMONG_NEGATIVE = phrase(
    IN_DIAGNOSIS, "Look only at the {negative} {cases}, and ask what share is {n}."
)
_START_FROM_FIRST = phrase(
    IN_DIAGNOSIS,
    "Start from the {cases} whose first result was {positive}.",
    own="Start from the cases whose first result was “{positive}”.",
)

_PREVALENCE_IGNORED = Mistake(
    "prevalence-ignored",
    N_("prevalence ignored"),
    phrase(IN_DIAGNOSIS, "This may be the answer if half of the {cases} were {s}."),
    N_("The two groups differ in size, so count the results in each."),
)
_SPECIFICITY_FOR_NPV = Mistake(
    "specificity-for-npv",
    N_("specificity taken for the negative predictive value"),
    phrase(IN_DIAGNOSIS, "This may be the specificity, which is a share of the {n_cases}."),
    _AMONG_NEGATIVE,
)
_PRIOR_FOR_NPV = Mistake(
    "prior-for-npv",
    N_("1 − prevalence taken for the negative predictive value"),
    phrase(IN_DIAGNOSIS, "This may be the share that is {n} before any result is known."),
    _AMONG_NEGATIVE,
)
_COMPLEMENT_OF_PPV = Mistake(
    "complement-of-ppv",
    N_("one minus the positive predictive value"),
    phrase(IN_DIAGNOSIS, "This may be the share of the {positive} {cases} that is {n}."),
    _AMONG_NEGATIVE,
)
_MISS_RATE = Mistake(
    "miss-rate-for-posterior",
    N_("1 − sensitivity taken for the chance after a negative"),
    phrase(IN_DIAGNOSIS, "This may be the share of the {s_cases} that is {negative}."),
    phrase(IN_DIAGNOSIS, "Look only at the {negative} {cases}, and ask what share is {s}."),
)
_UNLIKE_RATES = Mistake(
    "unlike-rates",
    N_("rates of different results divided"),
    N_("This may be the rate of one result divided by the rate of the other."),
    phrase(
        IN_DIAGNOSIS,
        "Both rates must be for the same result. The specificity is for a {negative} one.",
        own="Both rates must be for the same result. The specificity is for the result "
        "“{negative}”.",
    ),
)
_UPSIDE_DOWN = Mistake(
    "likelihood-ratio-upside-down",
    N_("likelihood ratio upside down"),
    N_("This may be the ratio upside down."),
    phrase(IN_DIAGNOSIS, "The rate among the {s_cases} goes on top."),
)
_TIMES_PROBABILITY = Mistake(
    "ratio-times-probability",
    N_("likelihood ratio times a probability"),
    N_("This may be the likelihood ratio times a probability."),
    N_(
        "The ratio multiplies the odds, which are p/(1 − p). At the end, odds of x give a chance "
        "of x/(1 + x)."
    ),
)
_FIRST_FORGOTTEN = Mistake(
    "first-result-forgotten",
    N_("first result forgotten"),
    N_("This may be what one result means on its own."),
    _START_FROM_FIRST,
)
_SECOND_IGNORED = Mistake(
    "second-result-ignored",
    N_("second result ignored"),
    N_("This may be what the first result means on its own."),
    N_("The second result is evidence too. How many of each group get it?"),
)
_ADDED = Mistake(
    "values-added",
    N_("two predictive values added"),
    N_("This may be the chances from the two results, added."),
    _START_FROM_FIRST,
)
_MULTIPLIED = Mistake(
    "values-multiplied",
    N_("two predictive values multiplied"),
    N_("This may be the chances from the two results, multiplied."),
    _START_FROM_FIRST,
)


def _rules(case: Case, answers: Mapping[Mistake, Answer]) -> list[WrongRule]:
    return [
        WrongRule(case.words.reword(it), gives)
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
