"""What is to be fitted, and what the fits give back. Fitted numbers are floats."""

from dataclasses import dataclass
from typing import NamedTuple

from app.learn.labs.learners.data import CENTRE, Points, first_parts

OVERLAPPING = ("logit", "probit", "lda")
NETWORKS = ("network", "network-l2")

RATIOS = (1, 2, 3, 5, 9)
HARD_C = 1_000_000
SOFT_CS = (0.02, 0.05, 0.1, 1, 100, HARD_C)
KERNEL_CS = (1, 3, 10, 100, 1000, HARD_C)
EPOCHS = (1, 3, 10, 30, 100, 300, 2000)
LINE_PLACES = tuple(step / 2 for step in range(-6, 7))


class Trial(NamedTuple):
    """A balanced source, and a target with `ratio` zeros for each one."""

    learner: str
    ratio: int
    seed: int
    straight: bool
    c: float = SOFT_CS[0]  # the price of an SVM's mistakes
    epochs: int = EPOCHS[-1]

    @property
    def kind(self) -> str:
        """The shape of its data."""
        if self.overlapping:
            return "straight" if self.straight else "bent"
        return "moons" if self.learner == "kernel" else "separable"

    @property
    def overlapping(self) -> bool:
        return self.learner in OVERLAPPING

    def simplified(self) -> "Trial":
        """Without the settings that its learner does not use, so that equal fits are made once."""
        simplest = Trial(self.learner, self.ratio, self.seed, self.straight or not self.overlapping)
        if self.learner in NETWORKS:
            return simplest._replace(epochs=self.epochs)
        return simplest._replace(c=self.c) if self.learner in ("soft", "kernel") else simplest

    @property
    def batch(self) -> tuple["Trial", ...]:
        """The trials that its handles can reach. One job fits them all, so a drag never waits."""
        if self.learner in NETWORKS:
            return tuple(self._replace(epochs=epochs) for epochs in EPOCHS)
        cs = {"soft": SOFT_CS, "kernel": KERNEL_CS}.get(self.learner, [self.c])
        return tuple(self._replace(ratio=ratio, c=c) for ratio in RATIOS for c in cs)


class Sorting(NamedTuple):
    """The fit to make, and the line that the student has drawn by hand."""

    trial: Trial
    own_line: float  # where it crosses the first axis

    def mistakes(self, line: float) -> int:
        good, faulty = first_parts(self.trial.seed)

        def is_beyond(point: tuple[float, float]) -> bool:
            return (point[0] - line) * CENTRE[0] + point[1] * CENTRE[1] > 0

        return sum(map(is_beyond, good)) + len(faulty) - sum(map(is_beyond, faulty))


class FittedModel(NamedTuple):
    """One model, measured on the target."""

    coefficients: list[float]  # the intercept first; a network has none
    boundary: list[Points]  # where it starts to say y = 1
    region: list[Points]  # the outlines of where it says y = 1
    rule: list[Points]  # where its Neyman–Pearson rule starts to flag
    says_one: float
    detection: float


class Training(NamedTuple):
    """How much the weights change a network, by number of epochs."""

    without_l2: dict[int, float]
    with_l2: dict[int, float]


@dataclass(frozen=True, eq=False)
class Comparison:
    """One learner, fitted without class weights and with them."""

    sides: tuple[tuple[float, float], tuple[float, float]]  # of the picture, on each axis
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
    populations: list["PopulationFit"]  # for a learner of overlapping clouds


class PopulationFit(NamedTuple):
    """An intercept and a slope, fitted to a whole population and to its 1:1 sample."""

    truth: str  # logit, probit or step
    population: list[float]
    sample: list[float]
