"""Real classifiers' scores on scikit-learn's data, and samples drawn from them."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from sklearn import datasets
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from app.estimation.arrays import Array

Data = tuple[Array, Array]


def _loaded(name: str, features: list[int] | slice = slice(None)) -> Callable[[], Data]:
    def load() -> Data:
        x, y = getattr(datasets, f"load_{name}")(return_X_y=True)
        return x[:, features], y

    return load


def _digits_in_three_groups() -> Data:
    x, y = datasets.load_digits(return_X_y=True)
    return x[:, 24:40], y % 3


def _made(classes: int, seed: int, **options: Any) -> Callable[[], Data]:
    return lambda: datasets.make_classification(
        6000, 20, n_informative=8, n_classes=classes, random_state=seed, **options
    )


# The method was chosen with the first set, and only measured with the second.
DATA = {
    "tuned": {
        "breast cancer": _loaded("breast_cancer"),
        "breast cancer, 2 features": _loaded("breast_cancer", [1, 4]),
        "digits": _loaded("digits"),
        "digits, 8 pixels": _loaded("digits", [10, 20, 21, 26, 28, 36, 42, 43]),
    },
    "untuned": {
        "wine, 4 features": _loaded("wine", [4, 5, 7, 8]),
        "digits in 3 groups": _digits_in_three_groups,
        "two moons": lambda: datasets.make_moons(3000, noise=0.4, random_state=3),
        "6 unequal classes": _made(6, 4, weights=[0.35, 0.25, 0.15, 0.1, 0.1], class_sep=1.5),
    },
}
MODELS = {
    "tuned": {
        "logit": lambda: make_pipeline(StandardScaler(), LogisticRegression(max_iter=500)),
        "forest": lambda: RandomForestClassifier(random_state=0),
        "naive Bayes": GaussianNB,
        "5 neighbours": lambda: make_pipeline(StandardScaler(), KNeighborsClassifier()),
    },
    "untuned": {
        "network": lambda: make_pipeline(StandardScaler(), MLPClassifier(random_state=0)),
        "LDA": LinearDiscriminantAnalysis,
        "tree": lambda: DecisionTreeClassifier(min_samples_leaf=5, random_state=0),
        "boosting": lambda: HistGradientBoostingClassifier(max_iter=40, random_state=0),
    },
}


class Pool(NamedTuple):
    """Cases that a model was not trained on."""

    truth: Array
    scores: Array
    drifted: Array  # their scores after noise was added to every feature

    @property
    def size(self) -> int:
        return self.scores.shape[1]

    def part(self, chosen: Array) -> "Pool":
        return Pool(*(each[chosen] for each in self))

    def sample(self, counts: Array, random: np.random.Generator) -> "Pool":
        """With replacement, and with so many cases of each class."""
        of_each = (random.choice(np.flatnonzero(self.truth == j), n) for j, n in enumerate(counts))
        return self.part(np.concatenate(list(of_each)))


def pool_of(data: Data, model: Any, seed: int = 0) -> Pool:
    """A third of the cases train the model. The noise has half of each feature's deviation."""
    train, rest, known, truth = train_test_split(
        *data, train_size=1 / 3, stratify=data[1], random_state=seed
    )
    model.fit(train, known)
    noise = np.random.default_rng(seed).normal(0, rest.std(axis=0) / 2, rest.shape)
    return Pool(truth, model.predict_proba(rest), model.predict_proba(rest + noise))


def pools(group: str, seed: int = 0) -> Iterator[tuple[str, Pool]]:
    for (data, load), (model, make) in product(DATA[group].items(), MODELS[group].items()):
        yield f"{data}; {model}", pool_of(load(), make(), seed)
