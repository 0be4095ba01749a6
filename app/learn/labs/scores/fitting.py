"""A real classifier's scores on handwritten digits. The lab's notebook takes the same steps."""

import numpy as np
from sklearn.datasets import load_digits
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import GaussianNB

from app.estimate.library import estimate
from app.learn.labs.scores import model
from app.learn.labs.scores.model import Batch, Digits, Image

IMAGES_SHOWN = 10


def score_digits() -> Digits:
    x, y = load_digits(return_X_y=True)
    x_train, x, y_train, y = train_test_split(x, y, train_size=0.2, stratify=y, random_state=0)
    x_labelled, x_rest, truth, y_rest = train_test_split(
        x, y, test_size=0.5, stratify=y, random_state=0
    )
    classifier = GaussianNB().fit(x_train, y_train)

    def batch(nines: int) -> Batch:
        counts, random = [100 - nines] * 9 + [9 * nines], np.random.RandomState(0)
        drawn = [random.choice(np.flatnonzero(y_rest == it), n) for it, n in enumerate(counts)]
        rows = np.concatenate(drawn)
        new, read = x_rest[rows], classifier.predict(x_rest[rows])
        from_labels = estimate(truth, classifier.predict(x_labelled), read)
        from_scores = estimate(
            truth, classifier.predict_proba(x_labelled), classifier.predict_proba(new)
        )
        shown = np.arange(1, 2 * IMAGES_SHOWN, 2) * len(rows) // (2 * IMAGES_SHOWN)
        return Batch(
            [count / len(rows) for count in counts],
            {
                model.COUNTING: (np.bincount(read, minlength=10) / len(rows)).tolist(),
                model.LABELS: list(from_labels.shares.values()),
                model.WHOLE_SCORES: list(from_scores.shares.values()),
            },
            list(from_scores.share_intervals.values()),
            [
                Image(new[n].reshape(8, 8).astype(int).tolist(), int(y_rest[rows[n]]), int(read[n]))
                for n in shown
            ],
        )

    batches = {nines: batch(nines) for nines in model.NINES}
    return Digits(batches, (len(y_train), len(truth), len(y_rest)))
