"""What the lab on samples shows."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from app.display.controls import Button
from app.display.figure import Figure
from app.display.handle import Handle
from app.display.numbers import as_percent, interval, number, roughly
from app.engine.command import setup_edit
from app.engine.grading import Verdict
from app.estimate.survey_form import entries_of
from app.estimation.calculator import SANTA_CLARA, Survey
from app.estimation.intervals import Interval
from app.learn.labs.common.handles import choice_slider, fractions, number_slider, steps, with_edits
from app.learn.labs.common.views import LabView, OwnData
from app.learn.labs.samples import fields, picture
from app.learn.labs.samples.calculator_task import CALCULATOR_TASK, OWN_COUNTS, SANTA_CLARA_TEXT
from app.learn.labs.samples.lab import AGAIN
from app.learn.labs.samples.model import (
    INTERVALS_SHOWN,
    SMALL_SAMPLE,
    LabelCheck,
    Samples,
    Sampling,
)
from app.learn.labs.samples.tasks import FEW, LARGE, LARGEST, NEAR

_SMALL_SIZES = fractions(f"8 16 32 64 100 {LARGE} {picture.MOST_DOTS}")
_SIZES = fractions(f"8 16 32 64 100 200 500 1000 3000 {LARGEST}")
_FALSE_ALARM_RATES = [Fraction(step, 400) for step in range(9)]
_BLIND = "The camera flags both kinds of part equally often. No sample gives an estimate."
_BY_CHANCE = (
    "One interval misses a rate that has not changed. That is chance, and happens now and then."
)


class FirstSample(NamedTuple):
    hits: int
    size: int
    estimate: Fraction
    interval: Interval | None


class LabelCheckLine(NamedTuple):
    verdict: Verdict
    text: str


def _label_check_line(check: LabelCheck) -> LabelCheckLine:
    if not check.interval:
        return LabelCheckLine(Verdict.EMPTY, f"No case could test {check.name}.")
    hits, size = check.labelled
    counted = f"Of {size} cases in {check.state}, {hits} were +."
    name, ends, stated = check.name, interval(check.interval), number(check.stated)
    if check.exposed:
        finding = f"The interval for {name} is {ends}, which leaves out the stated {stated}."
        if check.has_drifted:
            return LabelCheckLine(Verdict.WRONG, f"{counted} {finding}")
        return LabelCheckLine(Verdict.CLOSE, f"{counted} {finding} {_BY_CHANCE}")
    finding = f"The interval for {name} is {ends}, which holds the stated {stated}."
    return LabelCheckLine(Verdict.CORRECT, f"{counted} {finding}")


def _stacked(sampling: Sampling, sliders: Sequence[Handle] = (), reach: float = 0.5) -> Figure:
    title = f"{INTERVALS_SHOWN} samples of {sampling.size:,} parts"
    if sampling.channel.blind:
        return _no_estimate(title, sliders)
    chart = picture.intervals(replace(sampling, draws=INTERVALS_SHOWN), reach)
    return Figure(title, [chart], chart.summary, sliders=sliders)


def _no_estimate(title: str, sliders: Sequence[Handle], reason: str = _BLIND) -> Figure:
    return Figure(title, [picture.nothing()], reason, sliders=sliders)


class SamplesView(LabView[Samples]):
    santa_clara_edit = setup_edit(dict(SANTA_CLARA_TEXT.items()))

    @staticmethod
    def cover() -> Figure:
        return _stacked(replace(SMALL_SAMPLE, size=100))

    @property
    def errors(self) -> Mapping[str, str]:
        return {**self.experiment.survey_errors, **super().errors}

    @property
    def sampling(self) -> Sampling:
        return self.experiment.sampling

    def _size_slider(self, sizes: Sequence[Fraction] = _SIZES) -> Handle:
        size = Fraction(self.sampling.size)
        return number_slider(fields.SIZE, "Sample size", sizes, size, roughly)

    @property
    def _dust_slider(self) -> Handle:
        return choice_slider(fields.DRIFT, "Dust", self.state[fields.DRIFT])

    def _first_sample(self, *sliders: Handle) -> Figure:
        sampling, title = self.sampling, "One sample of parts"
        if sampling.channel.blind:
            return _no_estimate(title, sliders)
        chart = picture.one_sample(sampling, sampling.counts[0])
        return Figure(title, [chart], chart.summary, sliders=sliders)

    def one_sample(self) -> Figure:
        return self._first_sample(self._size_slider(_SMALL_SIZES))

    def still(self) -> Figure:
        return self._first_sample()

    def few_flags(self) -> Figure:
        is_known = self.snapshot.checks["estimate"].passed
        chart = picture.one_sample(SMALL_SAMPLE, FEW, with_estimate=is_known)
        none, every = (rate * SMALL_SAMPLE.size for rate in SMALL_SAMPLE.channel.reach)
        scale = (
            f"With no scratches you expect {none} flags. With all scratched, you expect {every}."
        )
        return Figure("An unlucky sample", [chart], chart.summary if is_known else scale)

    def piling(self) -> Figure:
        title = f"Estimates from samples of {self.sampling.size:,} parts"
        sliders = [choice_slider(fields.DRAWS, "Samples drawn", self.state[fields.DRAWS])]
        if self.sampling.channel.blind:
            return _no_estimate(title, sliders)
        chart = picture.histogram(self.sampling)
        buttons = [] if self.beat else [Button(AGAIN.name, "Draw again", repeats=True)]
        return Figure(title, [chart], chart.summary, sliders=sliders, buttons=buttons)

    def intervals(self) -> Figure:
        return _stacked(self.sampling)

    def wide_intervals(self) -> Figure:
        return _stacked(self.sampling, reach=3)

    def weakening(self) -> Figure:
        a, b = self.sampling.channel
        near = [each for each in (b - NEAR, b + NEAR) if 0 <= each <= 1]
        slider = number_slider(fields.A, "Scratched, flagged", [*steps(20), *near], a)
        return _stacked(self.sampling, [slider], reach=3)

    def enlarging(self) -> Figure:
        figure = _stacked(self.sampling, [self._size_slider()], reach=3)
        if not (growth := self.sampling.channel.sensitivity(Fraction(1))):
            return figure
        caption = (
            f"An interval is {self.sampling.width:,.0%} wide. "
            f"The correction multiplies every error by {roughly(abs(growth))}."
        )
        return replace(figure, caption=caption)

    def drifting(self) -> Figure:
        return _stacked(self.sampling, [self._dust_slider])

    def misleading(self) -> Figure:
        return _stacked(self.sampling, [self._size_slider()])

    def dust_and_size(self) -> Figure:
        return _stacked(self.sampling, [self._dust_slider, self._size_slider()])

    def checking(self) -> Figure:
        checks = self.sampling.label_checks
        is_unlucky = any(each.exposed and not each.has_drifted for each in checks)
        return Figure(
            "The camera's rates, measured again",
            [picture.rechecks(checks)],
            _BY_CHANCE if is_unlucky else "Checking parts gives an interval for each rate.",
            sliders=[choice_slider(fields.LABELS, "Parts checked", self.state[fields.LABELS])],
        )

    def _surveyed(self, *sliders: Handle) -> Figure:
        survey = self.experiment.survey
        title = (
            "Santa Clara (Bendavid and others)" if self._has_published_reports else "Your survey"
        )
        if survey is None:
            return _no_estimate(title, (), "A count has more positives than cases.")
        if survey.estimate is None:
            return _no_estimate(title, sliders, "The two rates are equal, so there is no estimate.")
        chart = picture.survey_result(
            survey, "share with antibodies" if self._has_published_reports else "share in state S"
        )
        return Figure(title, [chart], chart.summary, sliders=sliders)

    def survey_result(self) -> Figure:
        return self._surveyed()

    def false_alarms(self) -> Figure:
        """Its slider takes both rates as known, with a as it stands."""
        if not (survey := self.experiment.survey):
            return self._surveyed()
        a, b = survey.channel
        slider = number_slider(
            fields.KNOWN_B, "False alarm rate", _FALSE_ALARM_RATES, b, as_percent
        )
        known = {fields.RATES: "known", fields.KNOWN_A: str(a)}
        return self._surveyed(
            with_edits(slider, lambda b: setup_edit({**known, fields.KNOWN_B: b}))
        )

    @property
    def shows_calculator(self) -> bool:
        return self.task.id == CALCULATOR_TASK

    @property
    def own_data(self) -> OwnData | None:
        if not self.shows_calculator or (self.beat and self.beat.id != OWN_COUNTS):
            return None
        return OwnData("survey.show", entries_of(self.survey) if self.survey else {})

    @property
    def first_sample(self) -> FirstSample | None:
        """None for a blind channel, which gives no estimate."""
        sampling = self.sampling
        if sampling.channel.blind:
            return None
        hits = sampling.counts[0]
        return FirstSample(hits, sampling.size, sampling.estimate(hits), sampling.interval(hits))

    @property
    def sensitivity(self) -> Fraction | None:
        return self.sampling.channel.sensitivity(Fraction(1))

    @property
    def label_checks(self) -> list[LabelCheckLine]:
        checks = self.sampling.label_checks if self.sampling.labelled else ()
        return [_label_check_line(check) for check in checks]

    @property
    def confidence(self) -> str:
        return fields.LEVEL.labels[self.state[fields.LEVEL]]

    @property
    def survey(self) -> Survey | None:
        return None if self.snapshot.model.errors_in(self.task) else self.experiment.survey

    @property
    def _has_published_reports(self) -> bool:
        survey = self.experiment.survey
        return survey is not None and survey.reports == SANTA_CLARA.reports

    @property
    def is_santa_clara(self) -> bool:
        survey = self.survey
        return (
            self._has_published_reports and survey is not None and survey.rates == SANTA_CLARA.rates
        )
