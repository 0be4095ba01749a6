"""A real classifier meeting a new class mix, on the handwritten digits that scikit-learn ships."""

import numpy as np
from sklearn.datasets import load_digits
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import GaussianNB

from app.estimation.many_states import ConfusionCounts, shares
from app.learn.labs.states.model import Digits

DIGITS = (3, 8, 9)
NEW_MIX = (700, 200, 100)


def classify_digits(seed: int = 0) -> Digits:
    """Train on a fifth, count confusions on two fifths, and resample the rest to NEW_MIX."""
    pixels, labels = load_digits(return_X_y=True)
    chosen = np.isin(labels, DIGITS)
    # Ink in every other row, and no more: a weak classifier leaves something to correct.
    x, y = pixels[chosen].reshape(-1, 8, 8)[:, ::2].sum(axis=2), labels[chosen]
    x_train, x, y_train, y = train_test_split(x, y, train_size=0.2, stratify=y, random_state=seed)
    x_held, x_test, y_held, y_test = train_test_split(
        x, y, test_size=0.5, stratify=y, random_state=seed
    )
    model, rng = GaussianNB().fit(x_train, y_train), np.random.RandomState(seed)
    rows = [
        rng.choice(np.flatnonzero(y_test == d), n) for d, n in zip(DIGITS, NEW_MIX, strict=True)
    ]
    reports = model.predict(x_test[np.concatenate(rows)])
    by_state = confusion_matrix(y_held, model.predict(x_held)).tolist()
    report_counts = tuple(int(np.sum(reports == digit)) for digit in DIGITS)
    return Digits(
        digits=DIGITS,
        counts=ConfusionCounts(tuple(map(tuple, by_state)), report_counts),
        truth=shares(NEW_MIX),
        training_size=len(y_train),
        labelled_size=len(y_held),
        deployment_size=len(y_test),
    )
