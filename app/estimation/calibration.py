"""Calibrate a classifier's scores on labelled cases. Arrays have a row for each class."""

from dataclasses import dataclass

import numpy as np

from app.estimation.arrays import Array
from app.estimation.mix import Reliability

SMOOTHING = 1e-6  # forests and nearest neighbours give scores of exactly 0
CHUNK = 20_000  # cases, so that their curves stay in the processor's cache
CURVES = 3
# How hard a curve's weight, a class's bias and one score's pull on another are held to no change.
PENALTIES = (1, 0.01, 150)
FEWEST_IN_BIN = 5


def _curves(scores: Array) -> Array:
    """The logarithm, and two curves that mend what a temperature cannot.

    The root follows a forest's votes. The double logarithm tells apart the scores of naive Bayes,
    which go down to 1e-300. Their factors give all three about the same slope.
    """
    logs = np.log(scores + SMOOTHING)
    double_logs = -3 * np.log1p(-np.log(scores + 1e-300))
    return np.stack([logs - logs.mean(axis=0), 4 * np.sqrt(scores), double_logs])


def _forecasts(settings: Array, curves: Array) -> tuple[Array, Array]:
    """The calibrated probabilities, and their logarithms."""
    size = curves.shape[1]
    weights, biases, pulls = np.split(settings, [CURVES, CURVES + size])
    logits = np.tensordot(weights, curves, 1) + biases[:, None]
    logits += (np.eye(size) + pulls.reshape(size, size)) @ curves[0]
    logits -= logits.max(axis=0)
    odds = np.exp(logits)
    totals = odds.sum(axis=0)
    return odds / totals, logits - np.log(totals)


@dataclass(frozen=True)
class Calibration:
    """A weight for each curve, a bias for each class, and a pull between each two classes.

    The logarithm's weight sets the temperature. The pulls learn which classes get confused.
    """

    settings: Array

    @classmethod
    def fit(cls, truth: Array, scores: Array) -> "Calibration":
        from scipy.optimize import minimize  # here, so that only scores wait for it

        size, cases = scores.shape
        curves, classes = _curves(scores), np.eye(size).take(truth, axis=1)
        penalties = np.repeat(PENALTIES, (CURVES, size, size**2))

        def loss(settings: Array) -> tuple[float, Array]:
            forecasts, logs = _forecasts(settings, curves)
            errors = forecasts - classes
            slopes = np.tensordot(curves, errors), errors.sum(1), (errors @ curves[0].T).ravel()
            value = penalties @ settings**2 / 2 - np.vdot(classes, logs)
            return value / cases, (np.concatenate(slopes) + penalties * settings) / cases

        options = {"maxcor": 30, "ftol": 1e-9, "gtol": 1e-6}
        start = np.zeros(len(penalties))
        return cls(minimize(loss, start, jac=True, method="L-BFGS-B", options=options).x)

    def __call__(self, scores: Array) -> Array:
        calibrated = np.empty(scores.shape)
        for start in range(0, scores.shape[1], CHUNK):
            part = np.s_[:, start : start + CHUNK]
            curves = _curves(np.ascontiguousarray(scores[part]))
            calibrated[part] = _forecasts(self.settings, curves)[0]
        return calibrated


def reliability(truth: Array, scores: Array) -> list[Reliability]:
    """Of the second class's probability, or with more classes, of the highest probability."""
    chosen = np.ones_like(truth) if len(scores) == 2 else scores.argmax(axis=0)
    probabilities, bins = scores[chosen, np.arange(len(truth))], 10 if len(truth) >= 1000 else 5
    places = np.minimum(probabilities * bins, bins - 1).astype(int)
    return [
        Reliability(
            float(probabilities[it].mean()), float((chosen == truth)[it].mean()), int(it.sum())
        )
        for it in (places == n for n in range(bins))
        if it.sum() >= FEWEST_IN_BIN
    ]
