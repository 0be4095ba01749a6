"""Fit one learner with and without class weights, and measure what moved."""

from functools import cache
from typing import NamedTuple

import numpy as np
from contourpy import FillType, contour_generator
from scipy.stats import kendalltau
from sklearn.datasets import make_moons

from app.learn.labs.learners import data
from app.learn.labs.learners.data import REACH, Points
from app.learn.labs.learners.fitting import models, one_dimension
from app.learn.labs.learners.fitting.models import Array, Learner, Model
from app.learn.labs.learners.model import EPOCHS, HARD_C, Comparison, FittedModel, Training, Trial

BUDGET = 0.2
TARGET_SIZE = 4000
MOONS = 80
_GRID_LINES = 61
_OVERLAPPING: dict[str, Learner] = {
    "logit": models.logit,
    "probit": models.probit,
    "lda": models.lda,
}
_L2 = {"network": 0.0, "network-l2": 1.0}


class Plane(NamedTuple):
    """The part of the plane that a picture shows."""

    across: tuple[float, float]
    up: tuple[float, float]

    @property
    def axes(self) -> list[Array]:
        return [np.linspace(*side, _GRID_LINES) for side in self]

    def scores(self, model: Model) -> Array:
        grid = np.stack(np.meshgrid(*self.axes), axis=-1).reshape(-1, 2)
        return model.score(grid).reshape(_GRID_LINES, -1)

    def disagreement(self, one: Model, other: Model) -> float:
        """The share of the picture on which they give different labels."""
        return float(np.mean((self.scores(one) > 0) != (self.scores(other) > 0)))


_CLOUDS, _MOONS = Plane((-REACH, REACH), (-REACH, REACH)), Plane((-1.75, 2.75), (-1.25, 1.75))


def _sample(kind: str, zeros: int, ones: int, seed: int) -> tuple[Array, Array]:
    if kind != "moons":
        return data.clouds(kind, zeros, ones, seed)
    x, y = make_moons((zeros, ones), noise=0.25, random_state=seed)
    return x, y


def _weights(y: Array, ratio: int) -> Array:
    """Importance weights for a balanced source. Their mean is one."""
    return np.where(y, 2 / (1 + ratio), 2 * ratio / (1 + ratio))


def _source(kind: str, seed: int) -> tuple[Array, Array]:
    if kind == "moons":
        return _sample(kind, MOONS // 2, MOONS // 2, seed)
    return data.source_clouds(kind, seed)


@cache
def _fit(trial: Trial) -> Model:
    x, y = _source(trial.kind, trial.seed)
    weights = _weights(y, trial.ratio)
    match trial.learner:
        case "hard" | "soft":
            return models.svm(HARD_C if trial.learner == "hard" else trial.c, x, y, weights)
        case "kernel":
            return models.kernel_svm(trial.c, x, y, weights)
        case learner if learner in _L2:
            return models.network(_L2[learner], trial.seed, trial.epochs, x, y, weights)
        case learner:
            return _OVERLAPPING[learner](x, y, weights)


def _training(trial: Trial) -> dict[int, float]:
    trials = (trial._replace(epochs=epochs) for epochs in EPOCHS)
    return {it.epochs: _CLOUDS.disagreement(_fit(it._replace(ratio=1)), _fit(it)) for it in trials}


def _points(array: Array) -> Points:
    return [(x, y) for x, y in np.round(array, 2).tolist()]


def _measure(model: Model, plane: Plane, x: Array, y: Array) -> tuple[FittedModel, Array]:
    """A model on the target, and whom its Neyman–Pearson rule flags there."""
    scores = model.score(x)
    threshold = float(np.quantile(scores, 1 - BUDGET))  # no target label is used
    flags = scores > threshold
    across, up = plane.axes
    contours = contour_generator(across, up, plane.scores(model), fill_type=FillType.OuterOffset)
    shapes = zip(*contours.filled(0, np.inf), strict=True)
    fitted = FittedModel(
        coefficients=model.coefficients,
        boundary=[_points(np.asarray(line)) for line in contours.lines(0)],
        region=[_points(ring) for shape, ends in shapes for ring in np.split(shape, ends[1:-1])],
        rule=[_points(np.asarray(line)) for line in contours.lines(threshold)],
        says_one=float(np.mean(scores > 0)),
        detection=float(np.mean(flags[y == 1])),
    )
    return fitted, flags


def compare(trial: Trial) -> Comparison:
    kind = trial.kind
    plane = _MOONS if kind == "moons" else _CLOUDS
    x, y = _source(kind, trial.seed)
    plain, weighted = _fit(trial._replace(ratio=1)), _fit(trial)
    size = TARGET_SIZE // (1 + trial.ratio)
    target, labels = _sample(kind, TARGET_SIZE - size, size, trial.seed + 1000)
    plain_fit, plain_flags = _measure(plain, plane, target, labels)
    weighted_fit, weighted_flags = _measure(weighted, plane, target, labels)
    agreement = kendalltau(plain.score(target), weighted.score(target)).statistic
    runs = (_training(trial._replace(learner=learner)) for learner in _L2)
    zeros, ones = data.drawn(x, y)
    return Comparison(
        sides=(plane.across, plane.up),
        source_size=len(y),
        target_size=TARGET_SIZE,
        zeros=zeros,
        ones=ones,
        plain=plain_fit,
        weighted=weighted_fit,
        disagreement=plane.disagreement(plain, weighted),
        swapped=float((1 - agreement) / 2),
        reflagged=float(np.mean(plain_flags != weighted_flags)),
        training=Training(*runs) if trial.learner in _L2 else None,
        populations=one_dimension.fits() if trial.overlapping else [],
    )
