"""A survey's result, as a table and in words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from app.display.numbers import as_percent, roughly
from app.estimate import references
from app.estimate.report import Cell, Comparison, Report, Share, written_level
from app.estimation.bootstrap import DEFAULT_SEED, RESAMPLES
from app.estimation.calculator import Survey
from app.i18n import N_, _, ngettext, sentences, thousands


class Quantity(NamedTuple):
    name: str
    meaning: str
    share: Share
    method: str  # for the CSV file, so it is in English


@dataclass(frozen=True)
class SurveyReport(Report):
    file_name = "prevalence"

    survey: Survey
    was_rounded: bool = False  # whether a typed share was no whole number of positives

    @property
    def level(self) -> str:
        return written_level(self.survey.level)

    @property
    def headline(self) -> str:
        if self.survey.estimate is None:
            return _("There is no estimate")
        if self.survey.posterior is None:
            return _("The estimate is not a possible prevalence")
        return _("The estimated true prevalence")

    @property
    def why_impossible(self) -> str:
        """In counts, why the estimate lies outside 0% to 100%."""
        survey, (hits, size) = self.survey, self.survey.reports
        if survey.estimate is None or survey.posterior is not None:
            return ""
        text = (
            N_(
                "If nobody had the condition, this test would give %(expected)s positives among "
                "%(size)s, on average. You found %(found)s."
            )
            if survey.estimate < 0
            else N_(
                "If everyone had the condition, this test would give %(expected)s positives among "
                "%(size)s, on average. You found %(found)s."
            )
        )
        rate = survey.channel.b if survey.estimate < 0 else survey.channel.a
        return _(text, expected=roughly(rate * size), size=thousands(size), found=thousands(hits))

    @property
    def likely_slip(self) -> str:
        """Few tests raise a false alarm more often than not, but many forms ask for that rate."""
        a, b = self.survey.channel
        if self.survey.counted or not 1 - b < min(a, b):
            return ""
        typed, meant = as_percent(1 - b), as_percent(b)
        return _(
            "If %(typed)s is the false positive rate, the specificity is %(meant)s.",
            typed=typed,
            meant=meant,
        )

    @property
    def _rounding(self) -> str:
        text = ngettext(
            "Your share of %(size)s is not a whole number, so it was rounded to %(num)s positive. "
            "Type the count if you have it.",
            "Your share of %(size)s is not a whole number, so it was rounded to %(num)s positives. "
            "Type the count if you have it.",
            self.survey.reports.hits,
            size=thousands(self.survey.reports.size),
        )
        return text if self.was_rounded else ""

    @property
    def cautions(self) -> list[str]:
        return [*self.survey.warnings, *filter(None, (self.likely_slip, self._rounding))]

    @property
    def finding(self) -> str:
        return sentences(self.why_impossible, self.survey.conclusion)

    @property
    def is_doubtful(self) -> bool:
        """Whether it lacks a possible prevalence, or an interval around that."""
        survey = self.survey
        return survey.posterior is None or not survey.interval or survey.interval_misses_estimate

    @property
    def warnings(self) -> list[str]:
        return [*([self.finding] if self.is_doubtful else []), *self.cautions]

    @property
    def apparent(self) -> Share:
        return Share(self.survey.reports.rate, self.survey.for_r)

    @property
    def prevalence(self) -> Share:
        return Share(self.survey.estimate, self.survey.interval)

    @property
    def possible_part(self) -> str:
        """The interval's part from 0% to 100%, if that is some of it but not all."""
        interval = self.survey.interval
        if not interval or interval.inside in (None, interval):
            return ""
        return Share(self.survey.estimate, interval.inside).ends_text

    @cached_property
    def predictive_values(self) -> list[Share]:
        return [
            Share(value if isinstance(value, Fraction) else None, interval)
            for value, interval in self.survey.predictive_values
        ] or [Share(None)] * 2

    @property
    def quantities(self) -> list[Quantity]:
        survey, (positive, negative) = self.survey, self.predictive_values
        method = "Bayesian bootstrap" if survey.counted else "From the true prevalence's interval"
        return [
            Quantity(
                _("Apparent prevalence"),
                _("The share that tested positive."),
                self.apparent,
                survey.method_for_r,
            ),
            Quantity(
                _("True prevalence"),
                _("The share that has the condition."),
                self.prevalence,
                survey.method,
            ),
            Quantity(
                _("Positive predictive value"),
                _("The chance that a positive result is right."),
                positive,
                method,
            ),
            Quantity(
                _("Negative predictive value"),
                _("The chance that a negative result is right."),
                negative,
                method,
            ),
        ]

    @property
    def why_no_predictive_value(self) -> str:
        if not self.survey.predictive_values:
            return _("The predictive values need an estimate between 0%% and 100%%.")
        if any(share.value is None for share in self.predictive_values):
            return _("Everyone had the same result, so the other result has no predictive value.")
        return ""

    @property
    def figure_title(self) -> str:
        return _("Apparent and true prevalence")

    def describe(self, name: str, raw: str, corrected: str) -> str:
        return _(
            "%(name)s: apparent %(raw)s, true %(corrected)s.",
            name=name,
            raw=raw,
            corrected=corrected,
        )

    @property
    def legend(self) -> tuple[str, str]:
        return _("Apparent prevalence"), _(
            "True prevalence, with its %(level)s interval", level=self.level
        )

    @property
    def axis_title(self) -> str:
        return ngettext(
            "Share of the population (%(num)s tested)",
            "Share of the population (%(num)s tested)",
            self.survey.reports.size,
        )

    @property
    def comparisons(self) -> Sequence[Comparison]:
        return [Comparison(_("Prevalence"), Share(self.survey.reports.rate), self.prevalence)]

    @property
    def table(self) -> Sequence[Sequence[Cell]]:
        rows: list[Sequence[Cell]] = [("quantity", "estimate", "low", "high", "level", "method")]
        for name, _meaning, (value, ends), method in self.quantities:
            interval = (*ends, self.survey.level, method) if ends else (None,) * 4
            rows.append((name, value, *interval))
        (hits, size), (a, b) = self.survey.reports, self.survey.channel
        given: dict[str, Cell] = {
            "Tested positive": hits,
            "Tested": size,
            "Sensitivity": a,
            "Specificity": 1 - b,
        }
        return [*rows, *((name, value, *(None,) * 4) for name, value in given.items())]

    def _sentences(self) -> Iterator[str]:
        survey, (hits, size) = self.survey, self.survey.reports
        yield ngettext(
            "Of %(size)s tested, %(num)s (%(share)s) tested positive.",
            "Of %(size)s tested, %(num)s (%(share)s) tested positive.",
            hits,
            size=thousands(size),
            share=Share(survey.reports.rate).text,
        )
        yield self._rates_sentence()
        if survey.estimate is None:
            yield _("These add up to 100%%, so the true prevalence could not be estimated.")
            return
        if survey.channel.a < survey.channel.b:
            yield _("These add up to less than 100%%, so the test did worse than chance.")
        yield _(
            "We corrected the apparent prevalence for the test's errors (%(citation)s), which gave "
            "a true prevalence of %(share)s.",
            citation=references.ROGAN_GLADEN.citation,
            share=self.prevalence.text,
        )
        yield from self._interval_sentences()
        yield from self._predictive_sentences()
        yield _(
            "We assumed that those tested were a random sample of the population, that their "
            "results were independent, and that the sensitivity and specificity hold in it."
        )

    def _rates_sentence(self) -> str:
        a, b = self.survey.channel
        if not self.survey.counted:
            return _(
                "The test's sensitivity (%(sensitivity)s) and specificity (%(specificity)s) were "
                "taken as known.",
                sensitivity=as_percent(a),
                specificity=as_percent(1 - b),
            )
        of_s, of_n = self.survey.counted
        return _(
            "The test's sensitivity was %(sensitivity)s (%(true_positives)s of %(known_positives)s "
            "known positives), and its specificity was %(specificity)s (%(true_negatives)s of "
            "%(known_negatives)s known negatives).",
            sensitivity=Share(a).text,
            true_positives=thousands(of_s.hits),
            known_positives=thousands(of_s.size),
            specificity=Share(1 - b).text,
            true_negatives=thousands(of_n.size - of_n.hits),
            known_negatives=thousands(of_n.size),
        )

    def _interval_sentences(self) -> Iterator[str]:
        survey = self.survey
        if not survey.interval:
            yield _("There were too few known cases to give a confidence interval.")
            return
        citation = references.FOR_METHOD[survey.method].citation
        yield _(
            "Its %(level)s confidence interval was %(interval)s.",
            level=self.level,
            interval=self.prevalence.ends_text,
        )
        if survey.counted:
            yield _(
                "It allows for the sampling error in both rates of the test (%(citation)s).",
                citation=citation,
            )
        else:
            # Translators: the method is its authors' names, such as Clopper–Pearson.
            yield _(
                "This is the %(method)s interval for the apparent prevalence (%(citation)s), "
                "corrected in the same way.",
                method=survey.method,
                citation=citation,
            )
        if self.possible_part:
            yield _(
                "It was not truncated. Its part within 0%% to 100%% is %(interval)s.",
                interval=self.possible_part,
            )
        if not survey.interval.inside:
            yield _(
                "All of it lies outside 0%% to 100%%, which is evidence against our assumptions."
            )
        if survey.interval_misses_estimate:
            yield _("With so few known cases, this interval misses the estimate and is unreliable.")
        if survey.may_be_blind:
            yield _("The known cases were too few to show that the test is better than chance.")

    def _predictive_sentences(self) -> Iterator[str]:
        positive, negative = self.predictive_values
        if positive.text:
            yield _("The positive predictive value was %(share)s.", share=positive.full_text)
        if negative.text:
            yield _("The negative predictive value was %(share)s.", share=negative.full_text)
        if not (positive.text or negative.text):
            return
        if self.survey.counted:
            yield _(
                "The intervals of the predictive values come from %(resamples)s Bayesian bootstrap "
                "resamples of all three samples (%(citation)s; seed %(seed)s), with 1/2 added to "
                "every count, and are truncated to 0%% to 100%%.",
                resamples=thousands(RESAMPLES),
                citation=references.RUBIN.citation,
                seed=DEFAULT_SEED,
            )
        else:
            yield _(
                "We computed the intervals of the predictive values from the lowest and highest "
                "possible prevalence in its interval."
            )
