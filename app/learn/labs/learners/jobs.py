"""The lab's background job. It imports its fit when it runs, so the server never loads it."""

from app.learn.labs.learners.model import Comparison, Trial


def compare(trial: Trial) -> Comparison:
    from app.learn.labs.learners.fitting import comparison

    return comparison.compare(trial)


def compare_each(trials: tuple[Trial, ...]) -> dict[Trial, Comparison]:
    return {trial: compare(trial) for trial in trials}
