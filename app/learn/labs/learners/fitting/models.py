"""The learners. Each takes points, labels and a weight for each class, and gives a score."""

from collections.abc import Callable
from typing import Any, NamedTuple
from warnings import catch_warnings

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_expit, log_ndtr
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC

Array = NDArray[Any]
GAMMA = 10  # of the kernel, which makes it flexible enough to separate any points


class Model(NamedTuple):
    """The score is positive where the model says y = 1."""

    score: Callable[[Array], Array]
    coefficients: list[float]  # the intercept first; none for a curved boundary


Learner = Callable[[Array, Array, Array], Model]


def _linear(intercept: float, slopes: Array) -> Model:
    return Model(lambda x: intercept + x @ slopes, [float(intercept), *slopes.tolist()])


def _from_sklearn(fitted: Any) -> Model:
    return _linear(fitted.intercept_[0], fitted.coef_[0])


def logit(x: Array, y: Array, weights: Array) -> Model:
    """Not scikit-learn's, whose way to turn the penalty off differs between its versions."""
    return _most_likely(log_expit, x, y, weights)


def probit(x: Array, y: Array, weights: Array) -> Model:
    return _most_likely(log_ndtr, x, y, weights)


def _most_likely(log_chance: Callable[[Array], Array], x: Array, y: Array, weights: Array) -> Model:
    def loss(beta: Array) -> float:
        margins = (2 * y - 1) * (beta[0] + x @ beta[1:])
        return float(-np.average(log_chance(margins), weights=weights))

    beta = minimize(loss, np.zeros(x.shape[1] + 1), jac="3-point", tol=1e-9).x
    return _linear(beta[0], beta[1:])


def lda(x: Array, y: Array, weights: Array) -> Model:
    """It takes no weights. With this solver the priors also weight the pooled covariance."""
    priors = np.bincount(y, weights) / weights.sum()
    return _from_sklearn(LinearDiscriminantAnalysis(solver="lsqr", priors=priors).fit(x, y))


def svm(c: float, x: Array, y: Array, weights: Array) -> Model:
    return _from_sklearn(SVC(kernel="linear", C=c, tol=1e-6, max_iter=100_000).fit(x, y, weights))


def kernel_svm(c: float, x: Array, y: Array, weights: Array) -> Model:
    fitted = SVC(kernel="rbf", gamma=GAMMA, C=c, tol=1e-6).fit(x, y, weights)
    return Model(fitted.decision_function, [])


def network(l2: float, seed: int, epochs: int, x: Array, y: Array, weights: Array) -> Model:
    """Trained by full-batch SGD, because Adam hides the weights' effect."""
    net = MLPClassifier(
        hidden_layer_sizes=(16,),
        solver="sgd",
        learning_rate_init=0.05,
        batch_size=len(y),
        alpha=l2,
        max_iter=epochs,
        n_iter_no_change=epochs,
        shuffle=False,
        random_state=seed,
    )
    with catch_warnings(action="ignore", category=ConvergenceWarning):  # it stops early on purpose
        net.fit(x, y, sample_weight=weights)

    def score(points: Array) -> Array:
        # The log odds, which predict_proba would round to certainty far from the boundary.
        hidden = np.maximum(points @ net.coefs_[0] + net.intercepts_[0], 0)
        return np.ravel(hidden @ net.coefs_[1] + net.intercepts_[1])

    return Model(score, [])
