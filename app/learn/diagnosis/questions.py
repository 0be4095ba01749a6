"""What each topic asks, in order."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import fields, replace
from fractions import Fraction
from typing import NamedTuple

from app.core.diagnosis import ratio
from app.core.mixture import Answer, Keyword, nearest_whole
from app.core.population import odds
from app.display.numbers import Notation, about, as_percent, decimal, roughly
from app.engine.grading import Verdict, could_pass_for
from app.engine.idea import Idea
from app.engine.mistake import Mistake, WrongRule
from app.engine.problem_id import ProblemKind
from app.i18n import ENGLISH, N_, _, sentences, thousands, using
from app.learn.board import audit
from app.learn.diagnosis import mistakes
from app.learn.diagnosis.case import Case, Topic, exactly
from app.learn.diagnosis.grading import ForwardQuestion, RatioQuestion
from app.learn.scenarios import IN_DIAGNOSIS, phrase

_PROBLEM = ProblemKind("diagnosis", "a = {a}, b = {b}, t = {t}")
# Translators: This is never shown. A student may type these words after a number.
_UNITS = phrase(IN_DIAGNOSIS, "{s_cases}, {n_cases}, {positive} {cases}, {negative} {cases}")


class Part(NamedTuple):
    """One question of a problem. The id is stored. Its prompt and hints are told by its case."""

    id: str
    heading: str  # of its column in a key
    title: str
    prompt: str
    question: Callable[[Case], ForwardQuestion]
    picture: str  # a method of the view
    hints: Sequence[str]


def _problem_id(case: Case) -> str:
    (a, b), t = case.diagnosis
    return _PROBLEM.id(a=a, b=b, t=t)


def _share(
    case: Case, part: Fraction, rest: Fraction, why: str, rules: Iterable[WrongRule]
) -> ForwardQuestion:
    """The share that one group is of two."""
    truth, counts = ratio(part, part + rest), [nearest_whole(it * case.size) for it in (part, rest)]
    is_exact = counts == [part * case.size, rest * case.size]
    if not isinstance(truth, Fraction):
        why = _("No case gets such a result, so there is nothing to take a share of.")
    elif is_exact or all(counts):
        whole = case.amount(part + rest) if is_exact else about(thousands(sum(counts)))
        why = case.say(why, part=case.amount(part), whole=whole, chance=as_percent(truth))
    else:
        why = _("One of the two groups is under one in a million.")
    return ForwardQuestion(
        "",
        "",
        truth,
        hint=_("Count the cases of both kinds that get this result. Then divide one by the total."),
        why=why,
        rules=list(rules),
        units=case.words.units(_UNITS),
        from_rounded_counts=Fraction(counts[0], sum(counts)) if sum(counts) else None,
        keywords=truth is Keyword.UNDEFINED,
        write=exactly,
        in_percents=True,
        problem_id=_problem_id(case),
        context=case.statement,
    )


def _prevalence(case: Case) -> ForwardQuestion:
    why = _("That is (positive share − false positive rate)/(sensitivity − false positive rate).")
    hint = _("Which prevalence would give exactly this positive share?")
    asked = replace(audit.questions(case.inverse).t, hint=hint, why=why, context=case.statement)
    return ForwardQuestion(**{each.name: getattr(asked, each.name) for each in fields(asked)})


def _positive_value(case: Case) -> ForwardQuestion:
    table = case.diagnosis.table
    why = phrase(
        IN_DIAGNOSIS, "That is %(part)s {s} out of %(whole)s {positive} {cases}, or %(chance)s."
    )
    question = _share(case, table.s_pos, table.n_pos, why, mistakes.for_positive_value(case))
    return replace(question, quantity="P(S|+)", idea=Idea.POSITIVE_RESULT)


def _negative_value(case: Case) -> ForwardQuestion:
    table = case.diagnosis.table
    why = phrase(
        IN_DIAGNOSIS, "That is %(part)s {n} out of %(whole)s {negative} {cases}, or %(chance)s."
    )
    question = _share(case, table.n_neg, table.s_neg, why, mistakes.for_negative_value(case))
    return replace(question, quantity="NPV")


def _ratio(
    case: Case, quantity: str, top: Fraction, bottom: Fraction, rules: Iterable[WrongRule]
) -> ForwardQuestion:
    return RatioQuestion(
        "",
        "",
        ratio(top, bottom),
        quantity,
        hint=_("Divide the first rate in the picture by the second.")
        if bottom
        else _("The second rate is 0, so type a word: “infinite”, or “undefined” if both are 0."),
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


def _positive_ratio(case: Case) -> ForwardQuestion:
    a, b = case.diagnosis.channel
    return _ratio(case, "LR+", a, b, mistakes.for_positive_ratio(case))


def _negative_ratio(case: Case) -> ForwardQuestion:
    a, b = case.diagnosis.channel
    return _ratio(case, "LR−", 1 - a, 1 - b, mistakes.for_negative_ratio(case))


def _chance_by_odds(case: Case) -> ForwardQuestion:
    question = replace(_positive_value(case), rules=list(mistakes.for_chance_by_odds(case)))
    t, factor = case.diagnosis.t, case.diagnosis.positive_ratio
    if t == 1 or not isinstance(factor, Fraction):
        return question
    steps = _(
        "The odds go from %(before)s to %(after)s.",
        before=roughly(odds(t)),
        after=roughly(factor * odds(t)),
    )
    return replace(question, why=sentences(steps, question.why))


def _after_negative(case: Case) -> ForwardQuestion:
    table = case.diagnosis.table
    why = phrase(
        IN_DIAGNOSIS, "That is %(part)s {s} out of %(whole)s {negative} {cases}, or %(chance)s."
    )
    return _share(case, table.s_neg, table.n_neg, why, mistakes.for_negative_result(case))


def _two_positives(case: Case) -> ForwardQuestion:
    second = case.diagnosis.retested()
    why = phrase(
        IN_DIAGNOSIS,
        "That is %(part)s {s} out of %(whole)s that are {positive} twice, or %(chance)s.",
    )
    return _share(case, second.s_pos, second.n_pos, why, mistakes.for_two_positives(case))


def _positive_and_negative(case: Case) -> ForwardQuestion:
    second, rules = case.diagnosis.retested(), mistakes.for_positive_and_negative(case)
    why = phrase(
        IN_DIAGNOSIS, "That is %(part)s {s} out of %(whole)s with these two results, or %(chance)s."
    )
    return _share(case, second.s_neg, second.n_neg, why, rules)


_FILLED_IN = N_("The tree now has the counts that you need.")
_DIVIDE = phrase(
    IN_DIAGNOSIS,
    "Add the two counts that the tree gives for this result. Then divide the one that is "
    "{s} by that total.",
)

PREVALENCE = Part(
    "t",
    N_("Prevalence"),
    N_("Find the prevalence"),
    phrase(IN_DIAGNOSIS, "What share of the {cases} is really {s}?"),
    _prevalence,
    "first_test",
    [
        phrase(IN_DIAGNOSIS, "What would the positive share be if none were {s}? And if all were?"),
        N_("Find how far the positive share is on the way from the first of those to the second."),
    ],
)
POSITIVE_VALUE = Part(
    "ppv",
    # Translators: Short for “positive predictive value”.
    N_("PPV"),
    N_("The positive predictive value"),
    phrase(IN_DIAGNOSIS, "What share of the {positive} {cases} is {s}?"),
    _positive_value,
    "positives",
    [_FILLED_IN, _DIVIDE],
)
_NEGATIVE_VALUE = Part(
    "npv",
    # Translators: Short for “negative predictive value”.
    N_("NPV"),
    N_("The negative predictive value"),
    phrase(IN_DIAGNOSIS, "What share of the {negative} {cases} is {n}?"),
    _negative_value,
    "negatives",
    [
        _FILLED_IN,
        phrase(
            IN_DIAGNOSIS,
            "Add the two counts that the tree gives for this result. Then divide the one that is "
            "{n} by that total.",
        ),
    ],
)
_DIVIDE_RATES = phrase(
    IN_DIAGNOSIS, "Divide the rate among the {s_cases} by the rate among the {n_cases}."
)
POSITIVE_RATIO = Part(
    "lr-positive",
    # Translators: Short for “positive likelihood ratio”.
    N_("LR+"),
    N_("The positive likelihood ratio"),
    phrase(
        IN_DIAGNOSIS,
        "This ratio compares how often {s_cases} and {n_cases} get the result “{positive}”. "
        "What is it? If you round, keep three digits.",
    ),
    _positive_ratio,
    "positive_rates",
    [_DIVIDE_RATES],
)
NEGATIVE_RATIO = Part(
    "lr-negative",
    N_("LR−"),
    N_("The negative likelihood ratio"),
    phrase(
        IN_DIAGNOSIS,
        "This ratio compares how often {s_cases} and {n_cases} get the result “{negative}”. "
        "What is it? If you round, keep three digits.",
    ),
    _negative_ratio,
    "negative_rates",
    [_DIVIDE_RATES],
)
_CHANCE_BY_ODDS = Part(
    "ppv",
    # Translators: The heading of a column: the chance after a positive result.
    N_("After +"),
    N_("The post-test probability"),
    phrase(
        IN_DIAGNOSIS,
        "A chance of 20%% has odds of 20/80. A result multiplies the odds by its likelihood "
        "ratio. So what share of the {positive} {cases} is {s}?",
    ),
    _chance_by_odds,
    "positives",
    [
        phrase(
            IN_DIAGNOSIS,
            "The odds before the result are the number of {s_cases} divided by the number of "
            "{n_cases}.",
        ),
        N_("Multiply those odds by the positive ratio. Odds of x give a chance of x/(1 + x)."),
    ],
)
_AFTER_NEGATIVE = Part(
    "after-negative",
    N_("After −"),
    N_("The post-test probability after a negative result"),
    phrase(
        IN_DIAGNOSIS, "Now use the negative ratio. What share of the {negative} {cases} is {s}?"
    ),
    _after_negative,
    "negatives",
    [_FILLED_IN, _DIVIDE],
)
_TWO_POSITIVES = Part(
    "twice",
    N_("After + +"),
    N_("Two positive results"),
    phrase(
        IN_DIAGNOSIS,
        "The {positive} {cases} get a second test. It has the same rates, and its mistakes "
        "are independent of the first one's. What share of those that are {positive} twice is "
        "{s}?",
    ),
    _two_positives,
    "second_positives",
    [_FILLED_IN, _DIVIDE],
)
_POSITIVE_AND_NEGATIVE = Part(
    "mixed",
    N_("After + −"),
    N_("Two results that disagree"),
    phrase(
        IN_DIAGNOSIS,
        "Some are {positive} first, and then {negative}. What share of those is {s}?",
        own="Some get the result “{positive}” first, and then “{negative}”. What share of those "
        "is {s}?",
    ),
    _positive_and_negative,
    "second_negatives",
    [_FILLED_IN, _DIVIDE],
)
_PARTS = {
    Topic.PREDICTIVE_VALUES: (POSITIVE_VALUE, _NEGATIVE_VALUE),
    Topic.LIKELIHOOD_RATIOS: (POSITIVE_RATIO, NEGATIVE_RATIO, _CHANCE_BY_ODDS, _AFTER_NEGATIVE),
    Topic.SECOND_TEST: (POSITIVE_VALUE, _TWO_POSITIVES, _POSITIVE_AND_NEGATIVE),
}


def parts_of(case: Case) -> Sequence[Part]:
    return _PARTS[case.topic] if case.tells_prevalence else (PREVALENCE, *_PARTS[case.topic])


def lucky_mistakes(case: Case) -> Iterator[Mistake]:
    """The wrong rules whose result, rounded to two or three digits, would be called right."""
    for question in (part.question(case) for part in parts_of(case)):
        yield from (rule.mistake for rule in question.rules if _is_lucky(question, rule.gives))


def _is_lucky(question: ForwardQuestion, value: Answer | None) -> bool:
    """This decides which numbers a student gets, so the language must play no part."""
    if not isinstance(value, Fraction):
        return False
    if question.probability and value <= 1 and not could_pass_for(value, question.truth):
        return False
    factor, unit = (100, "%") if question.probability else (1, "")
    with using(ENGLISH):
        typed = (f"{decimal(factor * value, digits)}{unit}" for digits in (2, 3))
        is_right = (question.judge(each).verdict is Verdict.CORRECT for each in typed)
        return value == question.truth or any(is_right)
