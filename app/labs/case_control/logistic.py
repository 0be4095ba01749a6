"""A logistic line fitted to a whole population. Its numbers are floats, and approximate."""

from fractions import Fraction
from math import log, tanh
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
    cells = [
        (x + 1, float(population.mass(x)), float(population.eta(x))) for x in population.levels
    ]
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
    for x, mass, eta in cells:
        fitted = (1 + tanh(line.at(x) / 2)) / 2
        residual, variance = mass * (eta - fitted), mass * fitted * (1 - fitted)
        g0 += residual
        g1 += residual * x
        i00 += variance
        i01 += variance * x
        i11 += variance * x * x
    determinant = i00 * i11 - i01 * i01
    return Line((i11 * g0 - i01 * g1) / determinant, (i00 * g1 - i01 * g0) / determinant)
