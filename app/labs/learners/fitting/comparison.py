"""Fit one learner with and without class weights, and measure what moved."""

from functools import cache, partial

import numpy as np
from contourpy import contour_generator
from scipy.stats import kendalltau

from app.labs.learners.fitting import models
from app.labs.learners.fitting.models import Array, Learner, Model
from app.labs.learners.model import Comparison, FittedModel, Points, Training, Trial

REACH = 4  # the picture runs from −4 to 4 on each axis
BUDGET = 0.2
EPOCHS = (1, 3, 10, 30, 100, 300, 2000)
TARGET_SIZE = 4000
DRAWN = 60  # points of each class
_AXIS = np.linspace(-REACH, REACH, 61)
_GRID = np.stack(np.meshgrid(_AXIS, _AXIS), axis=-1).reshape(-1, 2)
_OVERLAPPING: dict[str, Learner] = {
    "logit": models.logit,
    "probit": models.probit,
    "lda": models.lda,
}
_SVMS: dict[str, Learner] = {
    "hard": partial(models.svm, models.HARD),
    "soft": partial(models.svm, models.SOFT),
}
_L2 = {"network": 0.0, "network-l2": 1.0}


def _cloud(kind: str, label: int, size: int, rng: np.random.RandomState) -> Array:
    side = 2 * label - 1
    if kind == "separable":
        radius, angle = np.sqrt(rng.uniform(size=size)), rng.uniform(0, 2 * np.pi, size)
        disc = np.column_stack([np.cos(angle), np.sin(angle)]) * radius[:, None] * 1.5
        return np.asarray(disc + side * np.array([1.5, 1.0]))
    spread = [1.0, 1.0] if kind == "straight" else [0.45, 1.6] if label else [1.6, 0.45]
    return rng.normal(side * np.array([0.7, 0.5]), spread, (size, 2))


def _sample(kind: str, zeros: int, ones: int, seed: int) -> tuple[Array, Array]:
    rng = np.random.RandomState(seed)  # the one NumPy generator whose stream never changes
    points = np.vstack([_cloud(kind, 0, zeros, rng), _cloud(kind, 1, ones, rng)])
    return points, np.repeat([0, 1], [zeros, ones])


def _weights(y: Array, ratio: int) -> Array:
    """Importance weights for a balanced source. Their mean is one."""
    return np.where(y, 2 / (1 + ratio), 2 * ratio / (1 + ratio))


def _source(kind: str, seed: int) -> tuple[Array, Array]:
    size = DRAWN if kind == "separable" else 1000
    return _sample(kind, size, size, seed)


@cache
def _trained(l2: float, ratio: int, seed: int, epochs: int) -> Model:
    x, y = _source("separable", seed)
    return models.network(l2, seed, epochs, x, y, _weights(y, ratio))


def _disagreement(one: Model, other: Model) -> float:
    """The share of the picture on which they give different labels."""
    return float(np.mean((one.score(_GRID) > 0) != (other.score(_GRID) > 0)))


def _training(l2: float, ratio: int, seed: int) -> dict[int, float]:
    return {
        epochs: _disagreement(_trained(l2, 1, seed, epochs), _trained(l2, ratio, seed, epochs))
        for epochs in EPOCHS
    }


def _points(array: Array) -> Points:
    return [(x, y) for x, y in np.round(array, 2).tolist()]


def _contour(model: Model, level: float) -> list[Points]:
    heights = model.score(_GRID).reshape(len(_AXIS), -1)
    lines = contour_generator(_AXIS, _AXIS, heights).lines(level)
    return [_points(np.asarray(line)) for line in lines]


def _measure(model: Model, x: Array, y: Array) -> tuple[FittedModel, Array]:
    """A model on the target, and whom its Neyman–Pearson rule flags there."""
    scores = model.score(x)
    threshold = float(np.quantile(scores, 1 - BUDGET))  # no target label is used
    flags = scores > threshold
    fitted = FittedModel(
        coefficients=model.coefficients,
        boundary=_contour(model, 0),
        rule=_contour(model, threshold),
        says_one=float(np.mean(scores > 0)),
        detection=float(np.mean(flags[y == 1])),
        ranks=np.round(np.argsort(np.argsort(scores))[::40] / len(x), 3).tolist(),
    )
    return fitted, flags


def _fit(trial: Trial, ratio: int, x: Array, y: Array) -> Model:
    if trial.learner in _L2:
        return _trained(_L2[trial.learner], ratio, trial.seed, EPOCHS[-1])
    return {**_OVERLAPPING, **_SVMS}[trial.learner](x, y, _weights(y, ratio))


def compare(trial: Trial) -> Comparison:
    learner, ratio, seed, straight = trial
    kind = "separable" if not trial.overlapping else "straight" if straight else "bent"
    x, y = _source(kind, seed)
    plain, weighted = _fit(trial, 1, x, y), _fit(trial, ratio, x, y)
    ones = TARGET_SIZE // (1 + ratio)
    target, labels = _sample(kind, TARGET_SIZE - ones, ones, seed + 1000)
    plain_fit, plain_flags = _measure(plain, target, labels)
    weighted_fit, weighted_flags = _measure(weighted, target, labels)
    visible = np.all(np.abs(x) < REACH, axis=1)
    agreement = kendalltau(plain.score(target), weighted.score(target)).statistic
    runs = (_training(l2, ratio, seed) for l2 in _L2.values())
    return Comparison(
        reach=REACH,
        budget=BUDGET,
        source_size=len(y),
        target_size=TARGET_SIZE,
        zeros=_points(x[visible & (y == 0)][:DRAWN]),
        ones=_points(x[visible & (y == 1)][:DRAWN]),
        plain=plain_fit,
        weighted=weighted_fit,
        disagreement=_disagreement(plain, weighted),
        swapped=float((1 - agreement) / 2),
        reflagged=float(np.mean(plain_flags != weighted_flags)),
        training=Training(*runs) if learner in _L2 else None,
    )
