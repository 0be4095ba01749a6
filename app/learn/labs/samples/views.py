"""What the lab on samples shows."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, ClassVar

from flask import url_for

from app.display.figure import Figure
from app.display.handle import Handle
from app.display.numbers import interval, percent, roughly
from app.display.table import Table, listed, number_cell, percent_cell
from app.engine.field import Field
from app.estimate.survey_form import entries_of
from app.estimation.calculator import SANTA_CLARA
from app.estimation.intervals import Interval
from app.i18n import N_, Np_, _, pgettext, sentences, thousands, with_percent_sign
from app.learn.labs.common.handles import choice_slider, fractions, number_slider, steps
from app.learn.labs.common.views import Labels, LabView
from app.learn.labs.samples import fields, picture
from app.learn.labs.samples.model import FEW, LARGE, LARGEST, NEAR, Samples, Sampling
from app.web.navigation import Link

_SMALL_SIZES = fractions(f"8 16 32 64 100 {LARGE} {picture.MOST_DOTS}")
_SIZES = fractions(f"8 16 32 64 100 200 500 1000 3000 {LARGEST}")
_FALSE_ALARM_RATES = [Fraction(step, 400) for step in range(9)]


def _no_estimate(title: str, sliders: Sequence[Handle]) -> Figure:
    reason = _("The two rates are equal, so there is no estimate.")
    return Figure(title, [picture.nothing()], reason, sliders=sliders)


def _ends(ends: Interval | None) -> str:
    return (
        interval((100 * ends.low, 100 * ends.high), with_percent_sign)
        if ends
        else pgettext("no interval", "none")
    )


def _interval_rows(ends: Interval | None) -> dict[str, str]:
    rows = {_("Its interval"): _ends(ends)}
    if ends and ends.inside != ends:
        rows[_("Its part from 0%% to 100%%")] = _ends(ends.inside)
    return rows


class SamplesView(LabView[Samples]):
    labels: ClassVar[Labels] = {
        # Translators: Beside a slider, so at most 22 letters.
        fields.SIZE: N_("Sample size"),
        # Translators: Beside a slider, so at most 22 letters.
        fields.DRAWS: N_("Samples drawn"),
        fields.DRIFT: N_("Dust"),
        fields.LABELS: N_("Parts checked by hand"),
        fields.A: N_("Scratched parts flagged, a"),
        fields.B: N_("Normal parts flagged, b"),
        fields.T: N_("True share scratched, t"),
        fields.SEED: N_("Random seed"),
        fields.REPORTS.hits: N_("Positives"),
        fields.REPORTS.size: N_("People tested"),
        fields.RATES: Np_("a label, and the choices that follow it: rates", "The test's rates are"),
        fields.S_CASES.hits: N_("Positives with the condition"),
        fields.S_CASES.size: N_("Known to have it"),
        fields.N_CASES.hits: N_("Positives without it"),
        fields.N_CASES.size: N_("Known not to have it"),
        fields.KNOWN_A: N_("Sensitivity, a"),
        fields.KNOWN_B: N_("False alarm rate, b"),
        fields.METHOD: N_("Interval"),
        fields.LEVEL: N_("Confidence"),
    }

    def is_in_use(self, setting: Field) -> bool:
        unused = fields.IF_KNOWN if self.experiment.survey.counted else fields.IF_COUNTED
        return self.beat.picture != "survey" or setting not in unused

    @property
    def sampling(self) -> Sampling:
        return self.experiment.sampling

    def _size_slider(self, sizes: Sequence[Fraction] = _SIZES) -> Handle:
        size = Fraction(self.sampling.size)
        return number_slider(fields.SIZE, _("Sample size"), sizes, size, roughly)

    def one_sample(self) -> Figure:
        title, sliders = _("One sample of parts"), [self._size_slider(_SMALL_SIZES)]
        if self.sampling.size > picture.MOST_DOTS:
            title = _("One sample of parts. 400 dots stand for it.")
        if self.sampling.channel.blind:
            return _no_estimate(title, sliders)
        chart = picture.one_sample(self.sampling, self.sampling.counts[0])
        return Figure(title, [chart], chart.summary, sliders=sliders)

    def few_flags(self) -> Figure:
        is_known = self.beat.is_done(self.snapshot)
        chart = picture.one_sample(self.sampling, FEW, with_estimate=is_known)
        scale = _("With no scratches you expect 8 flags. With all scratched, you expect 24.")
        return Figure(_("An unlucky sample"), [chart], chart.summary if is_known else scale)

    def piling(self) -> Figure:
        title = _("Estimates from samples of size %(size)s", size=thousands(self.sampling.size))
        sliders = [choice_slider(fields.DRAWS, _("Samples drawn"), self.text(fields.DRAWS))]
        if self.sampling.channel.blind:
            return _no_estimate(title, sliders)
        chart = picture.histogram(self.sampling)
        return Figure(title, [chart], chart.summary, sliders=sliders)

    def _stacked(self, reach: float, *sliders: Handle) -> Figure:
        title = _("25 samples of size %(size)s", size=thousands(self.sampling.size))
        if self.sampling.channel.blind:
            return _no_estimate(title, sliders)
        chart = picture.intervals(self.sampling, reach)
        return Figure(title, [chart], chart.summary, sliders=sliders)

    def intervals(self) -> Figure:
        dust = choice_slider(fields.DRIFT, _("Dust"), self.text(fields.DRIFT))
        return self._stacked(0.5, dust, self._size_slider())

    def weakening(self) -> Figure:
        a, b = self.sampling.channel
        rates = [*steps(20), *(each for each in (b - NEAR, b + NEAR) if 0 <= each <= 1)]
        # Translators: Beside a slider, so at most 22 letters.
        return self._stacked(3, number_slider(fields.A, _("Scratches found"), rates, a))

    def enlarging(self) -> Figure:
        figure = self._stacked(3, self._size_slider())
        if not (growth := self.sampling.channel.sensitivity(Fraction(1))):
            return figure
        caption = _(
            "The first interval is %(width)s wide. The correction multiplies every error by "
            "%(factor)s.",
            width=percent(self.sampling.width, 0),
            factor=roughly(abs(growth)),
        )
        return replace(figure, caption=caption)

    def checking(self) -> Figure:
        checks, caption = (
            self.sampling.label_checks,
            _("Checking parts gives an interval for each rate."),
        )
        if any(each.exposed and not each.has_drifted for each in checks):
            caption = _(
                "One interval misses a rate that has not changed. That is chance, and happens now "
                "and then."
            )
        # Translators: Beside a slider, so at most 22 letters.
        slider = choice_slider(fields.LABELS, _("Parts checked"), self.text(fields.LABELS))
        title = _("The camera's rates, measured again")
        return Figure(title, [picture.rechecks(checks)], caption, sliders=[slider])

    def survey(self) -> Figure:
        survey = self.experiment.survey
        title, axis = _("Your survey"), _("share with the condition")
        if survey.reports == SANTA_CLARA.reports:
            title, axis = _("Santa Clara (Bendavid and others)"), _("share with antibodies")
        # Translators: Beside a slider, so at most 22 letters.
        label, b = _("False alarm rate"), survey.channel.b
        sliders = [number_slider(fields.KNOWN_B, label, _FALSE_ALARM_RATES, b)]
        if survey.estimate is None:
            return _no_estimate(title, sliders)
        chart = picture.survey_result(survey, axis)
        return Figure(title, [chart], chart.summary, sliders=sliders)

    def link(self) -> Link | None:
        if fields.RATES not in self.beat.fields:
            return None
        entries: dict[str, Any] = {} if self.errors else entries_of(self.experiment.survey)
        address = url_for("estimate.survey.show", **entries)
        return Link(_("Use your own data"), address)

    def tables(self) -> Iterable[Table]:
        match self.beat.picture:
            case "survey":
                return [self._of_survey()]
            case "checking":
                return [self._of_checks()]
            case "few_flags":
                rows = {
                    pgettext("parts", "Flagged"): str(FEW),
                    pgettext("parts", "Not flagged"): thousands(self.sampling.size - FEW),
                }
                return [listed(_("The sample"), rows)]
        return [] if self.sampling.channel.blind else self._of_samples()

    def _of_samples(self) -> Iterable[Table]:
        sampling, hits = self.sampling, self.sampling.counts[0]
        rows = {
            pgettext("parts", "Flagged"): thousands(hits),
            pgettext("noun", "Estimate"): percent_cell(sampling.estimate(hits)),
        }
        if fields.METHOD in self.beat.fields:
            rows |= _interval_rows(sampling.interval(hits))
        yield listed(_("The first sample"), rows)
        if self.beat.prediction:
            return
        a, b = sampling.channel
        rows = {
            _("Chance of an impossible estimate"): percent(sampling.chance_outside, 2),
            _("Errors are multiplied by"): number_cell(1 / abs(a - b)),
        }
        if fields.METHOD in self.beat.fields:
            rows[_("Intervals that hold the truth")] = percent(sampling.coverage)
        yield listed(_("Over all possible samples"), rows)

    def _of_checks(self) -> Table:
        checks = self.sampling.label_checks
        rows = [
            (pgettext("parts", "checked"), [thousands(it.labelled.size) for it in checks]),
            (pgettext("parts", "flagged"), [thousands(it.labelled.hits) for it in checks]),
            (_("interval"), [_ends(it.interval) for it in checks]),
            (_("the old rate"), [percent_cell(it.stated) for it in checks]),
        ]
        return Table(_("Parts checked by hand"), (_("Scratched parts"), _("Normal parts")), rows)

    def _of_survey(self) -> Table:
        survey, (a, b) = self.experiment.survey, self.experiment.survey.channel
        rows = {_("Sensitivity, a"): percent_cell(a), _("False alarm rate, b"): percent_cell(b)}
        if survey.estimate is not None:
            rows[pgettext("noun", "Estimate")] = percent_cell(survey.estimate)
            rows |= _interval_rows(survey.interval) | {
                _("Method"): fields.METHOD_NAMES[survey.method]
            }
        notes = [*survey.warnings, survey.conclusion]
        if survey.reports == SANTA_CLARA.reports:
            notes.append(
                _(
                    "The counts are from Bendavid and others, “COVID-19 antibody seroprevalence in "
                    "Santa Clara County, California”, 2021, who report 1.2%% (0.7%% to 1.8%%) by "
                    "bootstrap, before weighting. Their subjects were volunteers, and not a random "
                    "sample."
                )
            )
        return listed(_("The survey"), rows, sentences(*notes))
