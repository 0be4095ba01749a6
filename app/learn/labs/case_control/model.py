"""A population, a case-control sample of it, and what each would report."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import log

from app.core.mixture import HALF
from app.core.population import ONE, REFERENCE, Population, from_odds, odds
from app.learn.labs.case_control import logistic

# The odds triple from each level to the next, so a logistic line is exactly right.
STRAIGHT = Population.of((10, 20, 90, 80), (270, 180, 270, 80))
# The reference population bends too little for the eye to see.
CURVED = Population.of((10, 10, 20, 160), (290, 260, 210, 40))
POPULATIONS = {"straight": STRAIGHT, "bent": REFERENCE, "curved": CURVED}
# Men with and without lung cancer: non-smokers, then smokers. Doll and Hill, 1950.
DOLL_HILL = Population.of((2, 647), (27, 622))
LARGEST_WEIGHT = 10**5


@dataclass(frozen=True)
class Measures:
    """What a study would report. Ratios compare the last level with the first."""

    population: Population

    @property
    def risks(self) -> list[Fraction]:
        return [self.population.eta(x) for x in self.population.levels]

    @property
    def risk_ratio(self) -> Fraction:
        return self.risks[-1] / self.risks[0]

    @property
    def odds_ratio(self) -> Fraction:
        return odds(self.risks[-1]) / odds(self.risks[0])

    @cached_property
    def line(self) -> logistic.Line:
        return logistic.fit(self.population)


@dataclass(frozen=True)
class Offset(Measures):
    """A sample whose odds have been divided by a constant. Its line slides, with no new fit."""

    fitted: logistic.Line
    divisor: Fraction

    @cached_property
    def line(self) -> logistic.Line:
        return self.fitted._replace(intercept=self.fitted.intercept - log(self.divisor))


@dataclass(frozen=True)
class Study:
    shape: str
    controls: Fraction  # for each case
    assumed: Fraction  # the prevalence of lung cancer that Doll and Hill's table is weighted to
    zone: int = 0  # the level that the student is pointing at
    divisor: Fraction = ONE  # what the student divides the sample's odds by
    case_share: Fraction = HALF  # the share of all the weight that the student gives to the cases

    @cached_property
    def target(self) -> Measures:
        return Measures(POPULATIONS[self.shape])

    @cached_property
    def sample(self) -> Measures:
        return Measures(self.target.population.sampled(from_odds(1 / self.controls)))

    @property
    def weights(self) -> tuple[Fraction, Fraction]:
        """p(y)/q(y) for cases and for controls."""
        p, q = self.target.population.prevalence, self.sample.population.prevalence
        return p / q, (1 - p) / (1 - q)

    @property
    def factor(self) -> Fraction:
        """What the sampling has multiplied the odds by."""
        cases, controls = self.weights
        return controls / cases

    @property
    def offset(self) -> float:
        return log(self.factor)

    @property
    def all_men(self) -> Measures:
        return Measures(DOLL_HILL.sampled(self.assumed))

    @property
    def shares_taken(self) -> tuple[Fraction, Fraction]:
        """Of the cases and of the controls, in the largest study that the population allows."""
        return min(ONE, self.factor), min(ONE, 1 / self.factor)

    def slid(self, divisor: Fraction) -> Offset | None:
        """The sample repaired by an offset, unless that is too extreme to draw."""
        weighted = self.reweighted(ONE, divisor)
        return Offset(weighted.population, self.sample.line, divisor) if weighted else None

    def reweighted(self, cases: Fraction, controls: Fraction) -> Measures | None:
        """The sample fitted again with a weight on each class, unless one is extreme."""
        if all(Fraction(1, LARGEST_WEIGHT) <= w <= LARGEST_WEIGHT for w in (cases, controls)):
            return Measures(self.sample.population.weighted(cases, controls))
        return None
