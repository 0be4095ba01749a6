"""A scenario's numbers as a field gives them, and the versions that students get."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import NamedTuple

from app.core.mixture import Answer, Channel, Problem, solve
from app.display.numbers import as_percent, decimal
from app.engine.entries import Invalid, Reader
from app.engine.grading import Verdict, grade
from app.engine.mistake import Mistake
from app.learn.board.audit import has_inner_answers
from app.learn.board.mistakes import posterior_rules, t_rules
from app.parsing.answers import read, read_probability
from app.parsing.characters import in_ascii_digits
from app.parsing.numerals import Unreadable

OBSERVED, PREVALENCE = "observed", "prevalence"
RATE_KINDS = {PREVALENCE: "The true prevalence", OBSERVED: "The observed positive rate"}
QUANTITIES = ("sensitivity", "specificity", "rate")
# Stored work depends on which version a student has, so the way of drawing them never changes.
MAX_VERSIONS, _DRAWS = 50, 200
_STEPS = [Fraction(1, 10**places) for places in range(2, 6)]
_FEWEST_STEPS = 4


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
    def varies(self) -> bool:
        return any(low != high for low, high in map(self.ends, QUANTITIES))

    def ends(self, quantity: str) -> tuple[Fraction, Fraction]:
        low, high = getattr(self, quantity), getattr(self, f"{quantity}_to")
        return read_probability(in_ascii_digits(low)), read_probability(
            in_ascii_digits(high or low)
        )

    @property
    def exact(self) -> object:
        """The same for 95% and 0.95."""
        return self.rate_kind, *map(self.ends, QUANTITIES)

    def problem(self, sensitivity: Fraction, specificity: Fraction, rate: Fraction) -> Problem:
        channel = Channel(sensitivity, 1 - specificity)
        return Problem(channel, channel.forward(rate) if self.rate_kind == PREVALENCE else rate)


def read_numbers(reader: Reader) -> Numbers:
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
        raise Unreadable("That could mean 1% or 100%. Type it with the % sign.")


def _values(low: Fraction, high: Fraction) -> tuple[Fraction, Fraction, int]:
    """The first value, the step and the number of values. The steps are as round as they can be."""
    if high < low:
        raise Unreadable("The second number of a range must be the larger one.")
    if high == low:
        return low, Fraction(0), 1
    steps = [step for step in _STEPS if not low % step and not high % step]
    if not steps:
        raise Unreadable("Give both ends of a range as percents with at most three decimals.")
    step = next((step for step in steps if high - low >= _FEWEST_STEPS * step), steps[-1])
    return low, step, int((high - low) / step) + 1


def _draws(numbers: Numbers) -> Iterator[Problem]:
    ranges, rng = [_values(*numbers.ends(quantity)) for quantity in QUANTITIES], Random(0)
    for _ in range(_DRAWS):
        # Of Random's methods, only random() is promised the same in every version of Python.
        yield numbers.problem(*(low + step * int(rng.random() * n) for low, step, n in ranges))


def lucky_mistakes(problem: Problem) -> Iterator[Mistake]:
    """The wrong rules whose result, as a percent with two digits, would be called right or close.

    Practice keeps its answers 2 points from every rule, which no rare illness could do.
    """
    solution = solve(problem)
    for truth, rules in ((solution.t, t_rules), (solution.posterior, posterior_rules)):
        for mistake, value in rules(problem):
            if isinstance(value, Fraction) and 0 < value <= 1:
                typed = read(f"{decimal(100 * value, 2)}%")
                if value == truth or grade(typed, truth, in_percents=True) is not Verdict.WRONG:
                    yield mistake


@lru_cache(maxsize=256)
def versions(numbers: Numbers) -> Sequence[Problem]:
    """The problems that students get. Raises Invalid if the ranges give fewer than two."""
    if not numbers.varies:
        return [next(_draws(numbers))]
    found: list[Problem] = []
    obstacles: Counter[Mistake] = Counter()
    for problem in filter(has_inner_answers, dict.fromkeys(_draws(numbers))):
        if mistake := next(lucky_mistakes(problem), None):
            obstacles[mistake] += 1
            continue
        found.append(problem)
        if len(found) == MAX_VERSIONS:
            break
    if len(found) < 2:
        raise Invalid({"numbers": _why_too_few(obstacles)})
    return found


def _why_too_few(obstacles: Counter[Mistake]) -> str:
    if not obstacles:
        return (
            "Almost no numbers in these ranges give one answer between 0% and 100%. The observed "
            "rate must lie between the sensitivity and 1 − specificity, and neither may be 0."
        )
    return (
        "In these ranges, a student who makes the mistake "
        f"“{obstacles.most_common(1)[0][0].name}” almost always gets the right answer anyway. "
        "Try wider ranges, or a less accurate test."
    )


class Version(NamedTuple):
    sensitivity: str
    specificity: str
    observed: str
    prevalence: str
    forecast: str


def _written(answer: Answer) -> str:
    return as_percent(answer) if isinstance(answer, Fraction) else answer


def version_of(problem: Problem) -> Version:
    (a, b), solution = problem.channel, solve(problem)
    return Version(*map(_written, (a, 1 - b, problem.r, solution.t, solution.posterior)))
