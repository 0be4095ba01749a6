"""A scenario's numbers as a field gives them, and the versions that students get."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import NamedTuple, TypeVar

from app.core.diagnosis import Diagnosis
from app.core.mixture import Channel, Problem, solve
from app.display.numbers import decimal
from app.engine.entries import Invalid, Reader
from app.engine.grading import Verdict, could_pass_for, grade
from app.engine.mistake import Mistake
from app.i18n import ENGLISH, N_, _, using
from app.learn.board.audit import has_inner_answers
from app.learn.board.mistakes import posterior_rules, t_rules
from app.learn.diagnosis import questions as forward
from app.learn.diagnosis.case import Case, Topic, as_chance
from app.learn.scenarios import DIAGNOSTIC
from app.parsing.answers import read, read_probability
from app.parsing.characters import in_ascii_digits
from app.parsing.numerals import Unreadable

OBSERVED, PREVALENCE = "observed", "prevalence"
RATE_KINDS = {PREVALENCE: N_("The true prevalence"), OBSERVED: N_("The observed positive rate")}
QUANTITIES = ("sensitivity", "specificity", "rate")
# Stored work depends on which version a student has, so the way of drawing them never changes.
MAX_VERSIONS, _DRAWS = 50, 200
_STEPS = [Fraction(1, 10**places) for places in range(2, 6)]
_FEWEST_STEPS = 4

T = TypeVar("T")


class Numbers(NamedTuple):
    """Each is as it was typed. One that has an upper end, `…_to`, varies between students."""

    sensitivity: str
    sensitivity_to: str
    specificity: str
    specificity_to: str
    rate: str
    rate_to: str
    rate_kind: str

    @property
    def are_random(self) -> bool:
        """With no numbers at all, each student gets a problem of the workshop's choosing."""
        return not self.rate

    @property
    def varies(self) -> bool:
        return self.are_random or any(low != high for low, high in map(self.ends, QUANTITIES))

    def ends(self, quantity: str) -> tuple[Fraction, Fraction]:
        low, high = getattr(self, quantity), getattr(self, f"{quantity}_to")
        return _exact(low), _exact(high or low)

    @property
    def exact(self) -> object:
        """The same for 95% and 0.95."""
        return () if self.are_random else (self.rate_kind, *map(self.ends, QUANTITIES))

    def problem(self, sensitivity: Fraction, specificity: Fraction, rate: Fraction) -> Problem:
        channel = Channel(sensitivity, 1 - specificity)
        return Problem(channel, channel.forward(rate) if self.rate_kind == PREVALENCE else rate)


NO_NUMBERS = Numbers("", "", "", "", "", "", PREVALENCE)


def _exact(text: str) -> Fraction:
    """A stored fraction may be too long to type, or have parts that would be ambiguous if typed."""
    is_fraction = re.fullmatch(r"[0-9]+/[1-9][0-9]*", text)
    return Fraction(text) if is_fraction else read_probability(in_ascii_digits(text))


def read_numbers(reader: Reader) -> Numbers:
    if not any(map(reader.has, Numbers._fields[:-1])):
        return NO_NUMBERS
    texts = [
        reader.number(name, _read_rate if quantity == "rate" else read_probability, optional=is_end)
        for quantity in QUANTITIES
        for name, is_end in ((quantity, False), (f"{quantity}_to", True))
    ]
    numbers = Numbers._make([*texts, reader.option("rate_kind", RATE_KINDS)])
    for quantity in QUANTITIES:
        if reader.errors.keys().isdisjoint((quantity, f"{quantity}_to")):
            with reader.checking(f"{quantity}_to"):
                _values(*numbers.ends(quantity))
    return numbers


def _read_rate(text: str) -> None:
    if read_probability(text) == 1 and "%" not in text:
        raise Unreadable(N_("That could mean 1%% or 100%%. Type it with the %% sign."))


def _values(low: Fraction, high: Fraction) -> tuple[Fraction, Fraction, int]:
    """The first value, the step and the number of values. The steps are as round as they can be."""
    if high < low:
        raise Unreadable(N_("The second number of a range must be the larger one."))
    if high == low:
        return low, Fraction(0), 1
    steps = [step for step in _STEPS if not low % step and not high % step]
    if not steps:
        raise Unreadable(N_("Give both ends of a range as percents with at most three decimals."))
    step = next((step for step in steps if high - low >= _FEWEST_STEPS * step), steps[-1])
    return low, step, int((high - low) / step) + 1


def _draws(numbers: Numbers) -> Iterator[Sequence[Fraction]]:
    ranges, rng = [_values(*numbers.ends(quantity)) for quantity in QUANTITIES], Random(0)
    for _draw in range(_DRAWS):
        # Of Random's methods, only random() is promised the same in every version of Python.
        yield [low + step * int(rng.random() * n) for low, step, n in ranges]


def lucky_mistakes(problem: Problem) -> Iterator[Mistake]:
    """The wrong rules whose result, as a percent with two digits, would be called right or close.

    Practice keeps its answers 2 points from every rule, which no rare illness could do.
    """
    solution = solve(problem)
    for truth, rules in ((solution.t, t_rules), (solution.posterior, posterior_rules)):
        for mistake, value in rules(problem):
            if isinstance(value, Fraction) and could_pass_for(value, truth) and 0 < value <= 1:
                with using(ENGLISH):  # a student's version must not depend on the language
                    typed = read(f"{decimal(100 * value, 2)}%")
                if value == truth or grade(typed, truth, in_percents=True) is not Verdict.WRONG:
                    yield mistake


@lru_cache(maxsize=256)
def versions(numbers: Numbers) -> Sequence[Problem]:
    """The problems that students get. Raises Invalid if the ranges give fewer than two."""
    problems = (numbers.problem(*each) for each in _draws(numbers))
    if not numbers.varies:
        return [next(problems)]
    return _without_luck(filter(has_inner_answers, dict.fromkeys(problems)), lucky_mistakes)


@lru_cache(maxsize=256)
def forward_versions(numbers: Numbers, topic: Topic) -> Sequence[Case]:
    """The same for a forward problem. They have the usual words."""
    cases = (_case(numbers, topic, *each) for each in _draws(numbers))
    if numbers.varies:
        inner = (it for it in dict.fromkeys(cases) if it and 0 < it.diagnosis.t < 1)
        return _without_luck(inner, forward.lucky_mistakes)
    if case := next(cases):
        return [case]
    message = _(
        "No single prevalence gives this observed rate, and these questions need one. Change the "
        "numbers, or ask for the prevalence."
    )
    raise Invalid({"numbers": message})


def _case(
    numbers: Numbers, topic: Topic, sensitivity: Fraction, specificity: Fraction, rate: Fraction
) -> Case | None:
    problem, is_told = (
        numbers.problem(sensitivity, specificity, rate),
        numbers.rate_kind == PREVALENCE,
    )
    t = rate if is_told else solve(problem).t
    return (
        Case(DIAGNOSTIC[0], Diagnosis(problem.channel, t), topic, is_told)
        if isinstance(t, Fraction)
        else None
    )


def _without_luck(drawn: Iterable[T], lucky: Callable[[T], Iterator[Mistake]]) -> list[T]:
    found: list[T] = []
    obstacles: Counter[Mistake] = Counter()
    for each in drawn:
        if mistake := next(lucky(each), None):
            obstacles[mistake] += 1
            continue
        found.append(each)
        if len(found) == MAX_VERSIONS:
            break
    if len(found) < 2:
        raise Invalid({"numbers": _why_too_few(obstacles)})
    return found


def _why_too_few(obstacles: Counter[Mistake]) -> str:
    if not obstacles:
        return _(
            "Almost no numbers in these ranges give one answer between 0%% and 100%%. The observed "
            "rate must lie between the sensitivity and 1 − specificity, and neither may be 0."
        )
    return _(
        "In these ranges, a student who makes the mistake “%(name)s” almost always gets the right "
        "answer anyway. Try wider ranges, or a less accurate test.",
        name=obstacles.most_common(1)[0][0].name,
    )


# A row of the answer key: each number, under its heading.
Version = dict[str, str]


def _givens(channel: Channel) -> Version:
    return {_("Sensitivity"): as_chance(channel.a), _("Specificity"): as_chance(1 - channel.b)}


def version_of(problem: Problem) -> Version:
    solution = solve(problem)
    return _givens(problem.channel) | {
        _("Observed rate"): as_chance(problem.r),
        _("Prevalence"): as_chance(solution.t),
        _("Predictive value"): as_chance(solution.posterior),
    }


def version_of_case(case: Case) -> Version:
    version = _givens(case.diagnosis.channel)
    if case.tells_prevalence:
        version[_("Prevalence")] = as_chance(case.diagnosis.t)
    else:
        version[_("Observed rate")] = as_chance(case.diagnosis.table.positive)
    for part in forward.parts_of(case):
        version[str(part.heading)] = part.question(case).written_truth
    return version


def in_order_of_givens(channel: Channel, rate: Fraction) -> tuple[Fraction, ...]:
    """So that an instructor can find a student's row."""
    return channel.a, 1 - channel.b, rate
