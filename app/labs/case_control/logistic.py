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
        error = tilt = weight = moment = spread = 0.0
        for x, mass, eta in cells:
            fitted = (1 + tanh(line.at(x) / 2)) / 2
            miss, variance = mass * (eta - fitted), mass * fitted * (1 - fitted)
            error, tilt = error + miss, tilt + miss * x
            weight, moment, spread = (
                weight + variance,
                moment + variance * x,
                spread + variance * x * x,
            )
        determinant = weight * spread - moment * moment
        up = (spread * error - moment * tilt) / determinant
        turn = (weight * tilt - moment * error) / determinant
        shrink = max(1.0, abs(up) / LONGEST_STEP, abs(turn) / LONGEST_STEP)
        line = Line(line.intercept + up / shrink, line.slope + turn / shrink)
        if abs(up) + abs(turn) < 1e-10:
            break
    return line
