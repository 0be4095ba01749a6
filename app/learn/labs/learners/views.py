"""What the lab on learners and weights shows. Making this view starts the fits that it needs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from app.display.chart import Chart
from app.display.controls import Button
from app.display.figure import Figure
from app.engine.field import ChoiceSetting
from app.learn.labs.common.handles import choice_buttons, choice_slider
from app.learn.labs.common.views import LabView, Picture
from app.learn.labs.learners import picture
from app.learn.labs.learners.fields import KERNEL_C, LEARNER, RATIO, SOFT_C, TRAINED_FOR
from app.learn.labs.learners.jobs import compare_each, fit_populations
from app.learn.labs.learners.model import (
    EPOCHS,
    LEARNERS,
    NETWORKS,
    RATIOS,
    Comparison,
    PopulationFit,
    Sorting,
    Trial,
)
from app.web.jobs import JobStatus

_BY_HAND = "120 parts that were checked by hand"
_SLIDER_LABELS = {
    RATIO: "A good part counts",
    SOFT_C: "Penalty C",
    KERNEL_C: "Penalty C",
    TRAINED_FOR: "Epochs",
}
# The setting that each learner has beside the weight.
_OWN_SETTING = {"soft": SOFT_C, "kernel": KERNEL_C} | dict.fromkeys(NETWORKS, TRAINED_FOR)
# These fits take seconds, so they are started while the student is on the beat before.
_SLOW_AND_NEXT = {"soft": "kernel", "kernel": "network"}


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
            "Ranking": picture.ranking(self.fit),
            "Neyman–Pearson rule": picture.rules(self.fit),
        }

    @property
    def coefficients(self) -> list[Coefficient]:
        names = ("intercept", "slope of the length", "slope of the width")
        plain, weighted = self.fit.plain.coefficients, self.fit.weighted.coefficients
        return list(map(Coefficient, names, plain, weighted))


class LearnersView(LabView[Sorting]):
    @staticmethod
    def cover() -> Figure:
        chart = picture.own_line(Sorting(Trial("logit", 1, 1, True), 0.0))
        chart.handles.clear()
        return Figure(_BY_HAND, [chart], "", style="framed")

    @property
    def trial(self) -> Trial:
        return self.experiment.trial

    @cached_property
    def job(self) -> JobStatus[dict[Trial, Comparison]]:
        status = self.jobs.run(compare_each, self.trial.batch)
        if self.beat and status.result and (later := _SLOW_AND_NEXT.get(self.trial.learner)):
            self.jobs.run(compare_each, Trial(later, 9, self.trial.seed, True).batch)
        return status

    @property
    def _fit(self) -> Comparison | None:
        return self.job.result[self.trial] if self.job.result else None

    @property
    def shown_fit(self) -> str:
        is_drawn = (self.beat or self.task).picture not in ("by_hand", "cover")
        return self.trial.fit_name if is_drawn and self._fit else ""

    def by_hand(self) -> Figure:
        self.jobs.run(compare_each, self.trial.batch)  # so that it is ready for the next beat
        chart = picture.own_line(self.experiment)
        return Figure(_BY_HAND, [chart], chart.summary, style="framed")

    @property
    def _title(self) -> str:
        return f"The machine: {LEARNERS[self.trial.learner]}"

    def _fitted(self, draw: Callable[[Comparison], Chart], *settings: ChoiceSetting) -> Picture:
        if not self._fit:
            return JobStatus(failed=self.job.failed)
        chart = draw(self._fit)
        caption = chart.summary if settings else ""
        if caption and self.trial.ratio == 1:
            caption = "With no weights yet, the two lines are the same."
        return Figure(
            self._title,
            [chart],
            caption,
            style="framed",
            sliders=[choice_slider(it, _SLIDER_LABELS[it], self.state[it]) for it in settings],
        )

    def unweighted(self) -> Picture:
        return self._fitted(picture.unweighted)

    def weighing(self) -> Picture:
        return self._fitted(picture.boundaries, RATIO)

    def budget_rules(self) -> Picture:
        """It is drawn for the heaviest weight, because the weight also sets the factory's mix."""
        if not self.job.result or self.trial.learner in NETWORKS:
            return self._fitted(picture.rules)
        chart = picture.rules(self.job.result[self.trial._replace(ratio=RATIOS[-1])])
        return Figure(self._title, [chart], chart.summary, style="framed")

    def pricing(self) -> Picture:
        return self._fitted(picture.boundaries, RATIO, _OWN_SETTING.get(self.trial.learner, SOFT_C))

    def training(self) -> Picture:
        return self._fitted(picture.boundaries, TRAINED_FOR)

    def every_handle(self) -> Picture:
        if self.trial.learner in NETWORKS:
            return self.training()
        return self.pricing() if self.own_setting else self.weighing()

    @property
    def own_setting(self) -> tuple[str, str] | None:
        """The name and the label of the setting that only this learner has."""
        field = _OWN_SETTING.get(self.trial.learner)
        return (field.name, _SLIDER_LABELS[field]) if field else None

    @property
    def learner_buttons(self) -> list[Button]:
        return choice_buttons(LEARNER, self.state[LEARNER])

    @property
    def comparison(self) -> ComparisonView | None:
        """None without weights, when it would compare a fit with itself."""
        return ComparisonView(self._fit) if self._fit and self.trial.ratio > 1 else None

    @property
    def training_chart(self) -> Chart | None:
        """It shows how training ends, so it waits until the student has trained to the end."""
        runs = self._fit.training if self._fit and self.trial.epochs == EPOCHS[-1] else None
        return picture.training(runs) if runs else None

    @property
    def populations_job(self) -> JobStatus[list[PopulationFit]] | None:
        return self.jobs.run(fit_populations) if self.trial.overlapping else None
