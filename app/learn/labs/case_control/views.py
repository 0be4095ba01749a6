"""What the lab on case-control studies shows."""

from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from math import exp, log

from app.core.mixture import HALF
from app.core.population import ONE
from app.display.figure import Figure
from app.display.handle import Handle
from app.display.numbers import roughly
from app.learn.labs.case_control import picture
from app.learn.labs.case_control.fields import ASSUMED, RATIO, SHAPE
from app.learn.labs.case_control.model import DOLL_HILL, LARGEST_WEIGHT, Measures, Study
from app.learn.labs.case_control.real_study import REAL_STUDY_TASK
from app.learn.labs.case_control.tasks import (
    CASE_WEIGHT,
    CONTROL_WEIGHT,
    FACTOR,
    OFFSET_TASK,
    WEIGHTS_TASK,
)
from app.learn.labs.common.handles import choice_buttons, fractions, number_slider
from app.learn.labs.common.views import LabView
from app.parsing.answers import read, require_number
from app.parsing.numerals import Unreadable

_TOWN = "1,000 people. One dot is 10 of them."
_LINES = "Dots are zones, and lines are logit fits"
_DOLL_HILL = "Men in London hospitals (Doll and Hill)"
_RATIOS = fractions("1/4 1/2 1 3/2 2 3 4")
_PREVALENCES = fractions("1/1000 1/200 1/100 1/50 1/20 1/10 1/5 3/10 2/5 1/2")


def _sampled(study: Study) -> Figure:
    charts = [
        picture.people(study.target.population, study.shares_taken, "Bright: in the study"),
        picture.odds_lines(study, with_fits=False),
    ]
    sample = study.sample
    caption = (
        f"In the study, zone 4 has {roughly(sample.risk_ratio)} times the percent ill of zone 1, "
        f"and {roughly(sample.odds_ratio)} times the odds."
    )
    return Figure(_TOWN, charts, caption, style="foot-1")


class CaseControlView(LabView[Study]):
    @staticmethod
    def cover() -> Figure:
        caption = "The study's odds are higher in every zone, but its line has the same slope."
        return replace(_sampled(Study("straight", ONE, HALF)), caption=caption)

    @property
    def study(self) -> Study:
        return self.experiment

    @property
    def _ratio_slider(self) -> Handle:
        return number_slider(RATIO, "Controls per case", _RATIOS, self.study.controls, roughly)

    def town(self) -> Figure:
        return Figure(_TOWN, [picture.town_with_pointer(self.study)], "", style="foot-3 head")

    def everyone(self) -> Figure:
        return Figure(_TOWN, [picture.people(self.study.target.population)], "", style="foot-1")

    def sampling(self) -> Figure:
        figure = replace(_sampled(self.study), sliders=[self._ratio_slider])
        if self.study.factor == 1:
            return replace(figure, caption="The study has everyone, so its odds are the town's.")
        return figure

    def lines(self) -> Figure:
        return Figure(_LINES, [picture.odds_lines(self.study)], "")

    def slopes(self) -> Figure:
        caption = picture.slopes(self.study)
        buttons = choice_buttons(SHAPE, self.study.shape)[::2]  # the two that look different
        return replace(self.lines(), caption=caption, buttons=buttons)

    def _with_repair(self, repaired: Measures | None) -> Figure:
        study = self.study
        caption = picture.slopes(study, repaired)
        return Figure(_LINES, [picture.odds_lines(study, repaired)], caption)

    def sliding(self) -> Figure:
        """With the numbers, a typed answer takes the place of the handle."""
        if not self.beat and self._typed_offset:
            return self.typed_offset()
        figure = self._with_repair(self.study.slid(self.study.divisor))
        picture.add_offset_handle(figure.charts[0], self.study, self.study.divisor)
        return figure

    def typed_offset(self) -> Figure:
        return self._with_repair(self._typed_offset)

    def _weighted(self, repaired: Measures | None, *, is_movable: bool) -> Figure:
        figure = self._with_repair(repaired)
        share = repaired.population.prevalence if repaired else None
        shares = picture.case_shares(self.study, share, is_movable=is_movable)
        return replace(figure, charts=[shares, *figure.charts], style="foot-1")

    def weighing(self) -> Figure:
        if not self.beat and self._typed_weights:
            return self.typed_weights()
        return self._weighted(self._dragged_weights, is_movable=True)

    def typed_weights(self) -> Figure:
        return self._weighted(self._typed_weights, is_movable=False)

    def smokers(self) -> Figure:
        return Figure(_DOLL_HILL, [picture.smokers(DOLL_HILL, with_counts=True)], "")

    def assuming(self) -> Figure:
        _, assumed = self.study.doll_hill
        ratios = roughly(assumed.risk_ratio), roughly(assumed.odds_ratio)
        return Figure(
            "All men, if the illness is as common as you say",
            [picture.smokers(assumed.population, with_counts=False)],
            "The risk ratio is {}. The odds ratio is {}.".format(*ratios),
            sliders=[number_slider(ASSUMED, "Men who are ill", _PREVALENCES, self.study.assumed)],
        )

    def _typed(self, name: str, quantity: str) -> Fraction | None:
        try:
            return require_number(read(self.state.text[name], quantity, probability=False)).value
        except Unreadable:
            return None

    @cached_property
    def _typed_offset(self) -> Measures | None:
        """The student's k, right or wrong. No k is negative, so such a number is the offset."""
        typed = self._typed(FACTOR, "k")
        if typed is not None and -log(LARGEST_WEIGHT) < typed <= 0:
            typed = Fraction(exp(-typed))
        return None if typed is None else self.study.slid(typed)

    @cached_property
    def _typed_weights(self) -> Measures | None:
        """A weight that has not been typed is the one that keeps the total the same."""
        cases, controls = self._typed(CASE_WEIGHT, "w"), self._typed(CONTROL_WEIGHT, "w")
        share = self.study.sample.population.prevalence
        if cases is None and controls is not None:
            cases = (1 - controls * (1 - share)) / share
        if cases is None:
            return None
        if controls is None:
            controls = (1 - cases * share) / (1 - share)
        return self.study.reweighted(cases, controls)

    @cached_property
    def _dragged_weights(self) -> Measures:
        return Measures(self.study.sample.population.sampled(self.study.case_share))

    @property
    def shows_real_study(self) -> bool:
        return self.task.id == REAL_STUDY_TASK

    @property
    def shows_divisor(self) -> bool:
        return self.task.id == OFFSET_TASK

    @property
    def shows_case_share(self) -> bool:
        return self.task.id == WEIGHTS_TASK

    @property
    def columns(self) -> dict[str, Measures]:
        study, repaired = self.study, None
        if self.shows_divisor:
            repaired = self._typed_offset or study.slid(study.divisor)
        elif self.shows_case_share:
            repaired = self._typed_weights or self._dragged_weights
        columns = {"town": study.target, "study": study.sample}
        return columns | {"your repair": repaired} if repaired else columns
