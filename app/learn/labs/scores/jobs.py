"""The lab's background job. It imports its fit when it runs, so the server never loads it."""

from app.learn.labs.scores.model import Digits


def score_digits() -> Digits:
    from app.learn.labs.scores import fitting

    return fitting.score_digits()
