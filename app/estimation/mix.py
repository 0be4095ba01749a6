"""The most likely real mixture of the classes, whether it comes from labels or from scores."""

from collections.abc import Sequence
from typing import NamedTuple

from app.estimation.intervals import Interval
from app.estimation.misfit import Misfit


class Mix(NamedTuple):
    shares: Sequence[float | None]  # None for a class that could as well have another share
    intervals: Sequence[Interval]
    misfit: Misfit


class Reliability(NamedTuple):
    """Labelled cases that got about the same probability, and how often it came true."""

    probability: float
    frequency: float
    cases: int


class ScoreFindings(NamedTuple):
    """All that is kept of the scores themselves."""

    mix: Mix
    as_given: Sequence[Reliability]
    calibrated: Sequence[Reliability]
