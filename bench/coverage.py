"""How often the estimate's 95% intervals hold the truth, over seeded simulated studies."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.estimation.bootstrap import mixture_intervals
from app.estimation.calculator import Survey
from app.estimation.intervals import Count
from app.estimation.many_states import ConfusionCounts

Array = NDArray[np.float64]


class Study(NamedTuple):
    rates: Array  # a row for each true class
    mixture: Array
    labelled: int  # in each class
    new: int


def _two(sensitivity: float, specificity: float, share: float, labelled: int, new: int) -> Study:
    rates = [[sensitivity, 1 - sensitivity], [1 - specificity, specificity]]
    return Study(np.array(rates), np.array([share, 1 - share]), labelled, new)


def _many(size: int, accuracy: float, spread: int, labelled: int, new: int) -> Study:
    """A class's errors go evenly to the next `spread` classes. Each share is 0.7 of the last."""
    errors = sum(np.roll(np.eye(size), step, axis=1) for step in range(1, spread + 1)) / spread
    mixture = 0.7 ** np.arange(size)
    rates = accuracy * np.eye(size) + (1 - accuracy) * errors
    return Study(rates, mixture / mixture.sum(), labelled, new)


STUDIES = {
    "typical": _two(0.9, 0.8, 0.3, 100, 1000),
    "small": _two(0.9, 0.8, 0.3, 20, 100),
    "rare": _two(0.9, 0.99, 0.02, 100, 3000),
    "weak": _two(0.65, 0.65, 0.3, 100, 1000),
    "three": _many(3, 0.8, 2, 50, 500),
    "ten": _many(10, 0.9, 2, 30, 5000),
    "twenty, few confusions": _many(20, 0.85, 2, 50, 5000),
    "twenty, all confused": _many(20, 0.9, 19, 50, 5000),
}


def _samples(study: Study, times: int) -> Iterator[ConfusionCounts]:
    random = np.random.RandomState(0)
    for _ in range(times):
        by_state = (random.multinomial(study.labelled, row).tolist() for row in study.rates)
        reports = random.multinomial(study.new, study.mixture @ study.rates).tolist()
        yield ConfusionCounts(tuple(map(tuple, by_state)), tuple(reports))


def of_shares(study: Study, times: int) -> Array:
    """For each class. A study that gives no interval counts as a miss."""
    held = np.zeros(len(study.mixture))
    for seed, counts in enumerate(_samples(study, times)):
        if intervals := mixture_intervals(counts, 0.95, seed):
            low, high = np.array(intervals).T
            held += (low <= study.mixture) & (study.mixture <= high)
    return held / times


def of_predictive_values(study: Study, times: int) -> tuple[Array, int]:
    """For both values, among the studies that give them, and how many studies those are."""
    truth = np.diag(study.rates) * study.mixture / (study.mixture @ study.rates)
    held = []
    for counts in _samples(study, times):
        reports, of_s, of_n = (Count(it[0], sum(it)) for it in (counts.reports, *counts.by_state))
        values = Survey(reports, (of_s, of_n)).predictive_values
        if values and all(each.interval for each in values):
            low, high = np.array([each.interval for each in values]).T
            held.append((low <= truth) & (truth <= high))
    return np.mean(held, axis=0), len(held)


def measure(times: int) -> Iterator[dict[str, object]]:
    for name, study in STUDIES.items():
        shares = of_shares(study, times)
        row: dict[str, object] = {"study": name, "mean": shares.mean(), "lowest": shares.min()}
        if len(shares) == 2:
            (row["ppv"], row["npv"]), row["with values"] = of_predictive_values(study, times)
        yield row
