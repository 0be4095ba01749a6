"""Invented scores whose true mixture is known."""

import numpy as np

# The camera with six scores. At t = 1/5 its new counts are exactly a mixture of the labelled ones.
OF_S, OF_N = np.array([1, 2, 7, 20, 40, 30]), np.array([40, 30, 18, 7, 4, 1])
NEW = np.array([322, 244, 158, 96, 112, 68])


def camera(confidence=1):
    """The true classes, and the probability of S for the labelled cases and for the new."""
    odds = (OF_S / OF_N) ** confidence
    forecasts = odds / (1 + odds)
    labelled = np.concatenate([np.repeat(forecasts, OF_N), np.repeat(forecasts, OF_S)])
    return ["N"] * 100 + ["S"] * 100, labelled, np.repeat(forecasts, NEW)


def sample(random, mixture, size, apart=2.0, confidence=1.0):
    """Classes, and probabilities that are calibrated for even shares if the confidence is 1."""
    classes = len(mixture)
    truth = random.choice(classes, size, p=mixture)
    logits = (
        confidence * apart * (random.normal(size=(size, classes)) + apart * np.eye(classes)[truth])
    )
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return truth, odds / odds.sum(axis=1, keepdims=True)


def study(seed=0, mixture=(0.6, 0.3, 0.1), labelled=300, new=400, **options):
    random, even = np.random.default_rng(seed), np.full(len(mixture), 1 / len(mixture))
    return *sample(random, even, labelled, **options), sample(random, mixture, new, **options)[1]


def as_csv(heading, *columns, separator=","):
    rows = zip(
        *(it for column in columns for it in np.atleast_2d(np.transpose(column))), strict=True
    )
    return "".join(
        f"{line}\n"
        for line in [*filter(None, [heading]), *(separator.join(map(str, row)) for row in rows)]
    )


NAMES = np.array(["cat", "dog", "fox"])
TRUTH, LABELLED, UNLABELLED = study()
LABELLED_CSV = as_csv("actual,p_cat,p_dog,p_fox", NAMES[TRUTH], LABELLED)
NEW_CSV = as_csv("p_cat,p_dog,p_fox", UNLABELLED)
