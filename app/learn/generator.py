"""Problems from a seed. Links and stored work name the seed, so a seed keeps its problem."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from fractions import Fraction
from functools import lru_cache
from hashlib import sha256
from random import Random
from typing import NamedTuple, TypeVar

from app.core.mixture import Answer, Channel, Problem, eighths, solve
from app.engine.mistake import WrongRule
from app.learn.board.mistakes import posterior_rules, t_rules
from app.learn.scenarios import BIRDS, INSPECTION, PLAIN, SCREENING, SPAM
from app.learn.story import Story

SEEDS = 10**9
# As many seeds again follow those, and give realistic problems in percents.
ALL_SEEDS = 2 * SEEDS
SEPARATION = Fraction(1, 50)

T = TypeVar("T")


class Case(Enum):
    """The kinds of problem. Seeds pick from them by position, so the order never changes."""

    UNIQUE = auto()
    REVERSED = auto()
    ENDPOINT = auto()
    BETWEEN_MARKERS = auto()
    NOT_IDENTIFIED = auto()
    OUT_OF_REACH = auto()
    BLIND_NO_FIT = auto()
    ZERO_MASS = auto()


class Generated(NamedTuple):
    story: Story
    case: Case

    @property
    def problem(self) -> Problem:
        return self.story.problem


def pick(rng: Random, options: Sequence[T]) -> T:
    # Of Random's methods, only random() is promised the same in every version of Python.
    return options[int(rng.random() * len(options))]


def case_of(seed: int) -> Case:
    return Case.UNIQUE if seed >= SEEDS else pick(Random(seed), list(Case))


def seed_for(name: str, cases: Sequence[Case] = tuple(Case)) -> int:
    """A seed that depends on the name alone, and gives one of the cases."""
    seed = int.from_bytes(sha256(name.encode()).digest()) % SEEDS
    while case_of(seed) not in cases:
        seed = (seed + 1) % SEEDS
    return seed


def realistic_seed_for(name: str) -> int:
    return SEEDS + seed_for(name)


@lru_cache(maxsize=4096)
def generate(seed: int) -> Generated:
    rng = Random(seed)
    if seed >= SEEDS:
        return Generated(_draw_realistic(rng), Case.UNIQUE)
    case = pick(rng, list(Case))
    scenario = pick(rng, (PLAIN, PLAIN, INSPECTION, SPAM, BIRDS))
    while True:
        problem = _draw(rng, case)
        if classify(problem) is case and separates_wrong_rules(problem):
            return Generated(Story(problem, scenario), case)


def _draw_realistic(rng: Random) -> Story:
    """A useful detector and round percents, so that 100 or 1,000 cases count it wholly."""
    scenario = pick(rng, (SCREENING, SPAM, INSPECTION))
    while True:
        a, b = pick(rng, (60, 70, 75, 80, 85, 90, 95)), pick(rng, (5, 10, 15, 20))
        story = Story.in_percents(scenario, a, b, t=pick(rng, (10, 20, 30, 40)))
        if separates_wrong_rules(story.problem):
            return story


def _draw(rng: Random, case: Case) -> Problem:
    """A problem that is likely to be of the case."""
    steps = pick(rng, (4, 4, 5, 8, 10))
    rates = [Fraction(step, steps) for step in range(steps + 1)]
    a, b, r = (pick(rng, rates) for _ in range(3))
    if case in (Case.NOT_IDENTIFIED, Case.BLIND_NO_FIT):
        return Problem(Channel(a, a), a if case is Case.NOT_IDENTIFIED else r)
    if case is Case.OUT_OF_REACH:
        return Problem(Channel(a, b), r)
    if case is Case.ZERO_MASS:
        zero = Fraction(0)
        return Problem(Channel(*pick(rng, ((a, zero), (zero, b), (zero, zero)))), zero)
    parts = pick(rng, (3, 5, 6, 10, 16)) if case is Case.BETWEEN_MARKERS else 8
    t = Fraction(pick(rng, range(parts + 1)), parts)
    return Problem(Channel(a, b), Channel(a, b).forward(t))


def classify(problem: Problem) -> Case:
    solution = solve(problem)
    if solution.residual:
        return Case.BLIND_NO_FIT if problem.channel.blind else Case.OUT_OF_REACH
    if not problem.r:
        return Case.ZERO_MASS
    if not isinstance(solution.t, Fraction):
        return Case.NOT_IDENTIFIED
    if solution.t in (0, 1):
        return Case.ENDPOINT
    if eighths(solution.t).denominator > 1:
        return Case.BETWEEN_MARKERS
    return Case.UNIQUE if problem.channel.a > problem.channel.b else Case.REVERSED


def separates_wrong_rules(problem: Problem) -> bool:
    """Whether no wrong rule lands on or near an answer that lies inside (0, 1)."""
    solution = solve(problem)
    # With a rate of 0 an inner t makes the forecast 0 or 1, and r/a or 1 − r/b a right rule.
    if isinstance(solution.t, Fraction) and 0 < solution.t < 1 and 0 in problem.channel:
        return False
    return _apart(solution.t, t_rules(problem)) and _apart(
        solution.posterior, posterior_rules(problem)
    )


def _apart(truth: Answer, rules: Iterable[WrongRule]) -> bool:
    if not isinstance(truth, Fraction) or truth in (0, 1):
        return True
    values = (rule.gives for rule in rules if isinstance(rule.gives, Fraction))
    return all(abs(value - truth) >= SEPARATION for value in values)
