"""Logit and probit fitted to whole populations on x = −3 … 3, and to their 1:1 samples."""

from functools import cache

import numpy as np
from scipy.special import expit, ndtr
from scipy.stats import binom

from app.learn.labs.learners.fitting import models
from app.learn.labs.learners.model import PopulationFit

LEVELS = np.arange(-3, 4)
CASES = (
    ("logit", expit(-2 + 0.8 * LEVELS), models.logit),
    ("probit", ndtr(-2 + 0.8 * LEVELS), models.probit),
    ("step", np.array([0.01, 0.01, 0.02, 0.03, 0.05, 0.5, 0.55]), models.logit),
)


@cache
def fits() -> list[PopulationFit]:
    mass = binom.pmf(LEVELS + 3, 6, 0.5)
    x, y = np.tile(LEVELS, 2)[:, None], np.repeat([0, 1], len(LEVELS))
    rows = []
    for truth, eta, fit in CASES:
        classes = (mass * (1 - eta), mass * eta)
        target, source = np.concatenate(classes), np.concatenate([c / c.sum() for c in classes])
        on_p, on_q = (fit(x, y, weights).coefficients for weights in (target, source))
        rows.append(PopulationFit(truth, on_p, on_q))
    return rows
