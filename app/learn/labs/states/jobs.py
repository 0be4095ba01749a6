"""The lab's background job. It imports its fit when it runs, so the server never loads it."""

from app.learn.labs.states.model import Digits


def classify_digits() -> Digits:
    from app.learn.labs.states import fitting

    return fitting.classify_digits()
