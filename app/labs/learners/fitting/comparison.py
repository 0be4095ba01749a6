"""Fit one learner with and without class weights, and measure what moved."""

from functools import cache, partial
from typing import Any

import numpy as np
from contourpy import contour_generator
from scipy.stats import kendalltau

from app.labs.learners.fitting import models
from app.labs.learners.fitting.models import Array, Learner, Model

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


def _cloud(kind: str, label: int, size: int, dice: np.random.RandomState) -> Array:
    side = 2 * label - 1
    if kind == "separable":
        radius, angle = np.sqrt(dice.uniform(size=size)), dice.uniform(0, 2 * np.pi, size)
        disc = np.column_stack([np.cos(angle), np.sin(angle)]) * radius[:, None] * 1.5
        return np.asarray(disc + side * np.array([1.5, 1.0]))
    spread = [1.0, 1.0] if kind == "straight" else [0.45, 1.6] if label else [1.6, 0.45]
    return dice.normal(side * np.array([0.7, 0.5]), spread, (size, 2))


def _sample(kind: str, zeros: int, ones: int, seed: int) -> tuple[Array, Array]:
    dice = np.random.RandomState(seed)  # the one NumPy generator whose stream never changes
    points = np.vstack([_cloud(kind, 0, zeros, dice), _cloud(kind, 1, ones, dice)])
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


def _training(l2: float, ratio: int, seed: int) -> list[tuple[int, float]]:
    return [
        (n, _disagreement(_trained(l2, 1, seed, n), _trained(l2, ratio, seed, n))) for n in EPOCHS
    ]


def _contour(model: Model, level: float) -> list[Any]:
    heights = model.score(_GRID).reshape(len(_AXIS), -1)
    lines = contour_generator(_AXIS, _AXIS, heights).lines(level)
    return [np.asarray(line).round(2).tolist() for line in lines]


def _describe(model: Model, x: Array, y: Array) -> tuple[dict[str, Any], Array]:
    """A model on the target, and whom its Neyman–Pearson rule flags there."""
    scores = model.score(x)
    threshold = float(np.quantile(scores, 1 - BUDGET))  # no target label is used
    flags = scores > threshold
    return {
        "coefficients": model.coefficients,
        "boundary": _contour(model, 0),
        "rule": _contour(model, threshold),
        "says_one": float(np.mean(scores > 0)),
        "detection": float(np.mean(flags[y == 1])),
        "ranks": np.round(np.argsort(np.argsort(scores))[::40] / len(x), 3).tolist(),
    }, flags


def compare(learner: str, ratio: int, seed: int, straight: bool) -> dict[str, Any]:
    kind = "separable" if learner not in _OVERLAPPING else "straight" if straight else "bent"
    x, y = _source(kind, seed)
    if learner in _L2:
        plain, weighted = (_trained(_L2[learner], each, seed, EPOCHS[-1]) for each in (1, ratio))
    else:
        fit = {**_OVERLAPPING, **_SVMS}[learner]
        plain, weighted = (fit(x, y, _weights(y, each)) for each in (1, ratio))
    ones = TARGET_SIZE // (1 + ratio)
    target, labels = _sample(kind, TARGET_SIZE - ones, ones, seed + 1000)
    (before, flags), (after, flags_after) = (
        _describe(m, target, labels) for m in (plain, weighted)
    )
    visible = np.all(np.abs(x) < REACH, axis=1)
    agreement = kendalltau(plain.score(target), weighted.score(target)).statistic
    return {
        "reach": REACH,
        "budget": BUDGET,
        "size": len(y),
        "target_size": TARGET_SIZE,
        "points": [np.round(x[visible & (y == label)][:DRAWN], 2).tolist() for label in (0, 1)],
        "plain": before,
        "weighted": after,
        "disagreement": _disagreement(plain, weighted),
        "swapped": float((1 - agreement) / 2),
        "reflagged": float(np.mean(flags != flags_after)),
        "training": {
            name: _training(l2, ratio, seed) for name, l2 in _L2.items() if learner in _L2
        },
    }
