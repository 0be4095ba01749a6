"""What each topic asks, in order."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from app.core.diagnosis import ratio
from app.core.mixture import Answer, Keyword, nearest_whole
from app.display.numbers import Notation, as_percent, decimal, number, roughly, thousands
from app.engine.grading import Verdict
from app.engine.idea import Idea
from app.engine.mistake import Mistake, WrongRule
from app.engine.problem_id import ProblemKind
from app.engine.question import TypedQuestion
from app.i18n import N_, _
from app.learn.board import audit
from app.learn.diagnosis import mistakes
from app.learn.diagnosis.case import Case, Topic, as_chance, exactly
from app.parsing.answers import Reading
from app.parsing.characters import plain

_PROBLEM = ProblemKind("diagnosis", "a = {a}, b = {b}, t = {t}")
_INFINITE = {"infinite", "infinity", "inf", "∞"}


def as_ratio(answer: Answer) -> str:
    return roughly(answer) if isinstance(answer, Fraction) else answer


@dataclass(frozen=True, eq=False)
class _ShareQuestion(TypedQuestion):
    @property
    def solution(self) -> str:
        return f"{as_chance(self.truth)}. {self.why}"


@dataclass(frozen=True, eq=False)
class _RatioQuestion(TypedQuestion):
    @property
    def solution(self) -> str:
        return f"{as_ratio(self.truth)}. {self.why}"

    def read(self, text: str) -> Reading:
        is_infinite = plain(text).strip('"+. ') in _INFINITE
        return Keyword.INFINITE if is_infinite else super().read(text)


class Part(NamedTuple):
    """One question of a problem. The id is stored. The texts are marked with `N_`."""

    id: str
    heading: str  # of its column in a key
    title: str
    prompt: str
    question: Callable[[Case], TypedQuestion]
    picture: str  # a method of the view
    hints: Sequence[str]


def _problem_id(case: Case) -> str:
    (a, b), t = case.diagnosis
    return _PROBLEM.id(a=a, b=b, t=t)


def _share(
    case: Case, part: Fraction, rest: Fraction, why: str, rules: Iterable[WrongRule]
) -> TypedQuestion:
    """The share that one group is of two."""
    truth, counts = ratio(part, part + rest), [nearest_whole(it * case.size) for it in (part, rest)]
    is_exact = counts == [part * case.size, rest * case.size]
    if not isinstance(truth, Fraction):
        why = _("No case gets such a result, so there is nothing to take a share of.")
    elif is_exact or all(counts):
        whole = (
            case.amount(part + rest)
            if is_exact
            else _("about %(count)s", count=thousands(sum(counts)))
        )
        why = case.say(why, part=case.amount(part), whole=whole, chance=as_percent(truth))
    else:
        why = _("One of the two groups is under one in a million.")
    return _ShareQuestion(
        "",
        "",
        truth,
        hint=_("Count the cases of both kinds that get this result. Then divide one by the total."),
        why=why,
        rules=list(rules),
        units=case.words.say("{s_cases} {n_cases} {positive} {negative}"),
        from_rounded_counts=Fraction(counts[0], sum(counts)) if sum(counts) else None,
        keywords=truth is Keyword.UNDEFINED,
        write=exactly,
        in_percents=True,
        problem_id=_problem_id(case),
        context=case.statement,
    )


def _prevalence(case: Case) -> TypedQuestion:
    why = _("That is (positive share − false positive rate)/(sensitivity − false positive rate).")
    hint = _("Which prevalence would give exactly this positive share?")
    return replace(audit.questions(case.inverse).t, hint=hint, why=why, context=case.statement)


def _positive_value(case: Case) -> TypedQuestion:
    table = case.diagnosis.table
    why = N_("Of %(whole)s %(positive)s %(cases)s, %(part)s are %(s)s. That is %(chance)s.")
    question = _share(case, table.s_pos, table.n_pos, why, mistakes.for_positive_value(case))
    return replace(question, quantity="P(S|+)", idea=Idea.POSITIVE_RESULT)


def _negative_value(case: Case) -> TypedQuestion:
    table = case.diagnosis.table
    why = N_("Of %(whole)s %(negative)s %(cases)s, %(part)s are %(n)s. That is %(chance)s.")
    question = _share(case, table.n_neg, table.s_neg, why, mistakes.for_negative_value(case))
    return replace(question, quantity="NPV")


def _ratio(
    case: Case, quantity: str, top: Fraction, bottom: Fraction, rules: Iterable[WrongRule]
) -> TypedQuestion:
    return _RatioQuestion(
        "",
        "",
        ratio(top, bottom),
        quantity,
        hint=_(
            "Divide the first rate in the picture by the second. If the second is 0, type "
            "“infinite”, or “undefined” if both are."
        ),
        why=_(
            "It is %(top)s divided by %(bottom)s. It does not depend on the prevalence.",
            top=exactly(top),
            bottom=exactly(bottom),
        ),
        rules=list(rules),
        probability=False,
        write=Notation.DECIMALS.write,
        problem_id=_problem_id(case),
        context=case.statement,
    )


def _positive_ratio(case: Case) -> TypedQuestion:
    a, b = case.diagnosis.channel
    return _ratio(case, "LR+", a, b, mistakes.for_positive_ratio(case))


def _negative_ratio(case: Case) -> TypedQuestion:
    a, b = case.diagnosis.channel
    return _ratio(case, "LR−", 1 - a, 1 - b, mistakes.for_negative_ratio(case))


def _chance_by_odds(case: Case) -> TypedQuestion:
    question = replace(_positive_value(case), rules=list(mistakes.for_chance_by_odds(case)))
    t, factor = case.diagnosis.t, case.diagnosis.positive_ratio
    if not (isinstance(question.truth, Fraction) and isinstance(factor, Fraction)):
        return question
    why = _(
        "The odds were %(before)s to %(against)s, and become %(after)s to %(against)s. As a share, "
        "that is %(chance)s.",
        before=number(t.numerator),
        after=roughly(factor * t.numerator),
        against=roughly(Fraction(t.denominator - t.numerator)),
        chance=as_percent(question.truth),
    )
    return replace(question, why=why)


def _after_negative(case: Case) -> TypedQuestion:
    table = case.diagnosis.table
    why = N_("Of %(whole)s %(negative)s %(cases)s, %(part)s are %(s)s. That is %(chance)s.")
    return _share(case, table.s_neg, table.n_neg, why, mistakes.for_negative_result(case))


def _two_positives(case: Case) -> TypedQuestion:
    second = case.diagnosis.retested()
    why = N_("Of %(whole)s that are %(positive)s twice, %(part)s are %(s)s. That is %(chance)s.")
    return _share(case, second.s_pos, second.n_pos, why, mistakes.for_two_positives(case))


def _positive_and_negative(case: Case) -> TypedQuestion:
    second, rules = case.diagnosis.retested(), mistakes.for_positive_and_negative(case)
    why = N_("Of %(whole)s with these two results, %(part)s are %(s)s. That is %(chance)s.")
    return _share(case, second.s_neg, second.n_neg, why, rules)


_FILLED_IN = N_("The tree now has the counts that you need.")
_DIVIDE = N_(
    "Add the two counts that the tree gives for this result. Then divide the one that is %(s)s by "
    "that total."
)

PREVALENCE = Part(
    "t",
    N_("Prevalence"),
    N_("Find the prevalence"),
    N_("What share of the %(cases)s is really %(s)s?"),
    _prevalence,
    "first_test",
    [
        N_("What would the positive share be if none were %(s)s? And if all were?"),
        N_("Find how far the positive share is on the way from the first of those to the second."),
    ],
)
POSITIVE_VALUE = Part(
    "ppv",
    N_("PPV"),
    N_("The positive predictive value"),
    N_("What share of the %(positive)s %(cases)s is %(s)s?"),
    _positive_value,
    "positives",
    [_FILLED_IN, _DIVIDE],
)
_NEGATIVE_VALUE = Part(
    "npv",
    N_("NPV"),
    N_("The negative predictive value"),
    N_("What share of the %(negative)s %(cases)s is %(n)s?"),
    _negative_value,
    "negatives",
    [
        _FILLED_IN,
        N_(
            "Add the two counts that the tree gives for this result. Then divide the one that is "
            "%(n)s by that total."
        ),
    ],
)
_DIVIDE_RATES = N_("Divide the rate among the %(s_cases)s by the rate among the %(n_cases)s.")
_POSITIVE_RATIO = Part(
    "lr-positive",
    N_("LR+"),
    N_("The positive likelihood ratio"),
    N_(
        "How many times as likely is the result “%(positive)s” among %(s_cases)s as among "
        "%(n_cases)s?"
    ),
    _positive_ratio,
    "positive_rates",
    [_DIVIDE_RATES],
)
_NEGATIVE_RATIO = Part(
    "lr-negative",
    N_("LR−"),
    N_("The negative likelihood ratio"),
    N_(
        "How many times as likely is the result “%(negative)s” among %(s_cases)s as among "
        "%(n_cases)s?"
    ),
    _negative_ratio,
    "negative_rates",
    [_DIVIDE_RATES],
)
_CHANCE_BY_ODDS = Part(
    "ppv",
    N_("After +"),
    N_("The post-test probability"),
    N_(
        "A result multiplies the odds by its likelihood ratio. What share of the %(positive)s "
        "%(cases)s is %(s)s?"
    ),
    _chance_by_odds,
    "positives",
    [
        N_("The odds before the result are the %(s_cases)s to the %(n_cases)s."),
        N_(
            "Multiply the first number by the positive ratio. Odds of x to y are a share of x/(x + "
            "y)."
        ),
    ],
)
_AFTER_NEGATIVE = Part(
    "after-negative",
    N_("After −"),
    N_("The post-test probability after a negative result"),
    N_("Now use the negative ratio. What share of the %(negative)s %(cases)s is %(s)s?"),
    _after_negative,
    "negatives",
    [_FILLED_IN, _DIVIDE],
)
_TWO_POSITIVES = Part(
    "twice",
    N_("After + +"),
    N_("Two positive results"),
    N_(
        "The %(positive)s %(cases)s get a second test. It has the same rates, and its mistakes are "
        "independent of the first one's. What share of those that are %(positive)s twice is %(s)s?"
    ),
    _two_positives,
    "second_positives",
    [_FILLED_IN, _DIVIDE],
)
_POSITIVE_AND_NEGATIVE = Part(
    "mixed",
    N_("After + −"),
    N_("Two results that disagree"),
    N_("Some are %(positive)s first, and then %(negative)s. What share of those is %(s)s?"),
    _positive_and_negative,
    "second_negatives",
    [_FILLED_IN, _DIVIDE],
)
_PARTS = {
    Topic.PREDICTIVE_VALUES: (POSITIVE_VALUE, _NEGATIVE_VALUE),
    Topic.LIKELIHOOD_RATIOS: (_POSITIVE_RATIO, _NEGATIVE_RATIO, _CHANCE_BY_ODDS, _AFTER_NEGATIVE),
    Topic.SECOND_TEST: (POSITIVE_VALUE, _TWO_POSITIVES, _POSITIVE_AND_NEGATIVE),
}


def parts_of(case: Case) -> Sequence[Part]:
    return _PARTS[case.topic] if case.tells_prevalence else (PREVALENCE, *_PARTS[case.topic])


def lucky_mistakes(case: Case) -> Iterator[Mistake]:
    """The wrong rules whose result, rounded to two or three digits, would be called right."""
    for question in (part.question(case) for part in parts_of(case)):
        factor, unit = (100, "%") if question.probability else (1, "")
        for mistake, value in question.rules:
            if isinstance(value, Fraction):
                typed = (f"{decimal(factor * value, digits)}{unit}" for digits in (2, 3))
                is_right = (question.judge(each).verdict is Verdict.CORRECT for each in typed)
                if value == question.truth or any(is_right):
                    yield mistake
