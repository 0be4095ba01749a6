"""A logistic line fitted to a whole population. Its numbers are floats, and approximate."""

from fractions import Fraction
from math import exp, log
from typing import NamedTuple

from app.core.population import Population, odds

STEPS = 200
LONGEST_STEP = 1.0


class Line(NamedTuple):
    intercept: float
    slope: float

    def at(self, x: float) -> float:
        return self.intercept + self.slope * x


def log_odds(probability: Fraction) -> float:
    return log(odds(probability))


def fit(population: Population) -> Line:
    """Maximum likelihood by Newton's method, for x = 1, 2, … with both labels at every level."""
    line = Line(log_odds(population.prevalence), 0.0)
    ones, zeros, total = population.ones, population.zeros, population.total
    cells = [(x + 1, float(ones[x] / total), float(zeros[x] / total)) for x in population.levels]
    for _ in range(STEPS):
        step = _newton_step(line, cells)
        shrink = max(1.0, abs(step.intercept) / LONGEST_STEP, abs(step.slope) / LONGEST_STEP)
        line = Line(line.intercept + step.intercept / shrink, line.slope + step.slope / shrink)
        if abs(step.intercept) + abs(step.slope) < 1e-10:
            break
    return line


def _newton_step(line: Line, cells: list[tuple[int, float, float]]) -> Line:
    """The inverse of the information matrix (i00, i01, i11) times the gradient (g0, g1)."""
    g0 = g1 = i00 = i01 = i11 = 0.0
    for x, ones, zeros in cells:
        # Each chance is worked out by itself. One minus the other would lose a tiny one's digits.
        of_one, of_zero = 1 / (1 + exp(-line.at(x))), 1 / (1 + exp(line.at(x)))
        residual, variance = ones * of_zero - zeros * of_one, (ones + zeros) * of_one * of_zero
        g0 += residual
        g1 += residual * x
        i00 += variance
        i01 += variance * x
        i11 += variance * x * x
    determinant = i00 * i11 - i01 * i01
    return Line((i11 * g0 - i01 * g1) / determinant, (i00 * g1 - i01 * g0) / determinant)
