"""What the lab on learners and weights shows. Making this view starts the fits that it needs."""

from dataclasses import dataclass
from typing import NamedTuple

from app.display.chart import Chart
from app.display.controls import Button
from app.engine.snapshot import Snapshot
from app.labs.common.jobs import Jobs, JobStatus
from app.labs.common.lab import LabRun
from app.labs.common.view import LabView
from app.labs.learners import picture
from app.labs.learners.jobs import compare, fit_populations
from app.labs.learners.lab import LEARNER
from app.labs.learners.model import Comparison, PopulationFit, Trial


class Coefficient(NamedTuple):
    name: str
    plain: float
    weighted: float


@dataclass(frozen=True)
class ComparisonView:
    fit: Comparison

    @property
    def charts(self) -> dict[str, Chart]:
        return {
            "Boundary": picture.boundaries(self.fit),
            "Ranking": picture.ranking(self.fit),
            "Neyman–Pearson rule": picture.rules(self.fit),
        }

    @property
    def training_chart(self) -> Chart | None:
        return picture.training(self.fit.training) if self.fit.training else None

    @property
    def coefficients(self) -> list[Coefficient]:
        names = ("intercept", "slope of x₁", "slope of x₂")
        plain, weighted = self.fit.plain.coefficients, self.fit.weighted.coefficients
        return list(map(Coefficient, names, plain, weighted))


class LearnersView(LabView[Trial]):
    def __init__(self, snapshot: Snapshot[LabRun[Trial]], jobs: Jobs) -> None:
        super().__init__(snapshot, jobs)
        self.comparison_job = jobs.run(compare, self.experiment)
        fit = self.comparison_job.result
        self.comparison = ComparisonView(fit) if fit else None
        # A network shows its training curve in place of these fits, so it does not start them.
        self.populations_job: JobStatus[list[PopulationFit]] = (
            jobs.run(fit_populations) if fit and not fit.training else JobStatus()
        )

    @property
    def shows_shape(self) -> bool:
        return self.experiment.overlapping

    @property
    def learner_buttons(self) -> list[Button]:
        return [
            Button(f"{LEARNER.name}={value}", label, value == self.state[LEARNER])
            for value, label in LEARNER.labels.items()
        ]
