"""What is to be fitted, and what the fits give back. Fitted numbers are floats."""

from dataclasses import dataclass
from typing import NamedTuple

LEARNERS = {
    "logit": "logit",
    "probit": "probit",
    "lda": "LDA",
    "hard": "hard-margin SVM",
    "soft": "soft-margin SVM",
    "network": "network",
    "network-l2": "network with L2",
}
OVERLAPPING = ("logit", "probit", "lda")


class Trial(NamedTuple):
    """A balanced source, and a target with `ratio` zeros for each one."""

    learner: str
    ratio: int
    seed: int
    straight: bool

    @property
    def overlapping(self) -> bool:
        return self.learner in OVERLAPPING


Points = list[tuple[float, float]]


class FittedModel(NamedTuple):
    """One model, measured on the target."""

    coefficients: list[float]  # the intercept first; a network has none
    boundary: list[Points]  # where it starts to say y = 1
    rule: list[Points]  # where its Neyman–Pearson rule starts to flag
    says_one: float
    detection: float
    ranks: list[float]  # of a sample of the target's cases


class Training(NamedTuple):
    """How much the weights change a network, by number of epochs."""

    without_l2: dict[int, float]
    with_l2: dict[int, float]


@dataclass(frozen=True, eq=False)
class Comparison:
    """One learner, fitted without class weights and with them."""

    reach: int  # the picture runs from −reach to reach on each axis
    budget: float
    source_size: int
    target_size: int
    zeros: Points
    ones: Points
    plain: FittedModel
    weighted: FittedModel
    disagreement: float  # the share of the picture that they label differently
    swapped: float  # the share of the pairs of target cases that they rank differently
    reflagged: float  # the share of the target that their rules treat differently
    training: Training | None


class PopulationFit(NamedTuple):
    """An intercept and a slope, fitted to a whole population and to its 1:1 sample."""

    truth: str
    model: str
    population: list[float]
    sample: list[float]
