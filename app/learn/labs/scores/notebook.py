"""A Jupyter notebook that works out the lab's numbers. Like its code, it is in English."""

from textwrap import dedent

from app.learn.labs.scores import model

_CUTOFFS = f"""
    import numpy as np

    scratched = np.array({list(model.OF_S)}) / 100
    normal = np.array({list(model.OF_N)}) / 100

    for cutoff in range(1, 8):
        a, b = scratched[cutoff - 1 :].sum(), normal[cutoff - 1 :].sum()
        half, few = [round({model.PARTS} * (t * (1 - a) + (1 - t) * b)) for t in (0.5, 0.05)]
        print(f"cut-off {{cutoff}}: a = {{a:.0%}}, b = {{b:.0%}}", end=", ")
        print(f"mistakes: {{half}} at t = 50%, {{few}} at t = 5%")
"""
_EM = f"""
    new_parts = np.array({model.NEW_PARTS})

    def em(confidence, steps):
        ratios, guess = (scratched / normal) ** confidence, 0.5
        for _ in range(steps):
            forecasts = ratios * guess / (ratios * guess + 1 - guess)
            guess = np.average(forecasts, weights=new_parts)
        return guess

    print("guesses:", *(f"{{em(1, steps):.2%}}" for steps in range(9)))
    for confidence in (0.5, 1, 2):
        print(f"confidence {{confidence}}: EM ends at {{em(confidence, 2000):.1%}}")
"""
_CLASSIFIER = """
    from sklearn.datasets import load_digits
    from sklearn.model_selection import train_test_split
    from sklearn.naive_bayes import GaussianNB

    x, y = load_digits(return_X_y=True)
    x_train, x, y_train, y = train_test_split(x, y, train_size=0.2, stratify=y, random_state=0)
    x_labelled, x_rest, truth, y_rest = train_test_split(
        x, y, test_size=0.5, stratify=y, random_state=0
    )
    classifier = GaussianNB().fit(x_train, y_train)
"""
_NEW_IMAGES = """
    nines = {nines}  # percent

    counts, random = np.array([100 - nines] * 9 + [9 * nines]), np.random.RandomState(0)
    rows = [random.choice(np.flatnonzero(y_rest == digit), n) for digit, n in enumerate(counts)]
    x_new = x_rest[np.concatenate(rows)]
"""
_ESTIMATE = """
    import baserate

    from_scores = baserate.estimate(
        truth, classifier.predict_proba(x_labelled), classifier.predict_proba(x_new)
    )
    from_scores
"""
_COMPARISON = """
    read = classifier.predict(x_new)
    from_labels = baserate.estimate(truth, classifier.predict(x_labelled), read)
    estimates = {
        "plain counts": np.bincount(read, minlength=10) / len(x_new),
        "corrected counts": np.array(list(from_labels.shares.values())),
        "calibrated EM": np.array(list(from_scores.shares.values())),
    }
    for method, shares in estimates.items():
        error = abs(shares - counts / counts.sum()).sum() / 2
        print(f"{method}: nines {shares[9]:.1%}, error {error:.1%}")
"""


def _texts_and_code(nines: int) -> list[tuple[str, str]]:
    return [
        (
            "# From a flag to a score\n\nThis notebook needs the workshop's Python package. "
            "Give `pip install` the workshop's folder, its wheel or its git URL. Your "
            "instructor can tell you where those are.\n\n## Cut-offs\n\nEach cut-off flags a "
            "share a of the scratched parts, and a share b of the normal parts. Cut-off 7 "
            "flags nothing. The mistakes are among 2,000 parts, of which a share t is "
            "scratched.",
            _CUTOFFS,
        ),
        (
            "## EM\n\nEach guess is the mean forecast at the guess before it. A confidence "
            "of 2 squares the odds that each score gives, which makes the forecasts too sure.",
            _EM,
        ),
        (
            "## A real classifier\n\nSome images train it. Others are the labelled cases, on "
            "which its scores are calibrated. You can put any classifier here that has "
            "`predict_proba`. The data are the UCI handwritten digits of E. Alpaydin.",
            _CLASSIFIER,
        ),
        ("The 900 new images have another mix of digits.", _NEW_IMAGES.format(nines=nines)),
        ("One call calibrates the scores, runs EM, and gives intervals.", _ESTIMATE),
        (
            "The error adds up the gaps from the true shares, and halves that sum.",
            _COMPARISON,
        ),
    ]


def notebook(nines: int) -> dict[str, object]:
    unrun: dict[str, object] = {"execution_count": None, "outputs": []}
    cells = [
        cell
        for text, code in _texts_and_code(nines)
        for cell in (
            {"cell_type": "markdown", "source": text},
            {"cell_type": "code", "source": dedent(code).strip(), **unrun},
        )
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {"kernelspec": kernel},
        "cells": [{"id": f"cell-{n}", "metadata": {}, **cell} for n, cell in enumerate(cells)],
    }
