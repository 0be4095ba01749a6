"""A survey's result, as a table and in words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from app.display.numbers import as_percent, roughly
from app.estimate import references
from app.estimate.report import Cell, Comparison, Report, Share
from app.estimation.bootstrap import DEFAULT_SEED, RESAMPLES
from app.estimation.calculator import Survey


class Quantity(NamedTuple):
    name: str
    meaning: str
    share: Share
    method: str


@dataclass(frozen=True)
class SurveyReport(Report):
    survey: Survey

    @property
    def level(self) -> str:
        return f"{self.survey.level:.0%}"

    @property
    def headline(self) -> str:
        if self.survey.estimate is None:
            return "There is no estimate"
        if self.survey.posterior is None:
            return "The estimate is not a possible prevalence"
        return "The estimated true prevalence"

    @property
    def why_impossible(self) -> str:
        """In counts, why the estimate lies outside 0% to 100%."""
        survey, (hits, size) = self.survey, self.survey.reports
        if survey.estimate is None or survey.posterior is not None:
            return ""
        who, rate = (
            ("nobody", survey.channel.b) if survey.estimate < 0 else ("everyone", survey.channel.a)
        )
        return (
            f"If {who} had the condition, this test would give {roughly(rate * size)} positives "
            f"among {size:,}, on average. You found {hits:,}."
        )

    @property
    def likely_slip(self) -> str:
        """Few tests raise a false alarm more often than not, but many forms ask for that rate."""
        a, b = self.survey.channel
        if self.survey.counted or not 1 - b < min(a, b):
            return ""
        typed, meant = as_percent(1 - b), as_percent(b)
        return f"If {typed} is the false positive rate, the specificity is {meant}."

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
                "Apparent prevalence",
                "The share that tested positive.",
                self.apparent,
                survey.method_for_r,
            ),
            Quantity(
                "True prevalence",
                "The share that has the condition.",
                self.prevalence,
                survey.method,
            ),
            Quantity(
                "Positive predictive value",
                "The chance that a positive result is right.",
                positive,
                method,
            ),
            Quantity(
                "Negative predictive value",
                "The chance that a negative result is right.",
                negative,
                method,
            ),
        ]

    @property
    def why_no_predictive_value(self) -> str:
        if not self.survey.predictive_values:
            return "The predictive values need an estimate between 0% and 100%."
        if any(share.value is None for share in self.predictive_values):
            return "Everyone had the same result, so the other result has no predictive value."
        return ""

    @property
    def legend(self) -> tuple[str, str]:
        return "Raw: the share that tested positive", f"Corrected, with its {self.level} interval"

    @property
    def axis_title(self) -> str:
        return f"Share of the population ({self.survey.reports.size:,} tested)"

    @property
    def comparisons(self) -> Sequence[Comparison]:
        return [Comparison("Prevalence", Share(self.survey.reports.rate), self.prevalence)]

    @property
    def table(self) -> Sequence[Sequence[Cell]]:
        rows: list[Sequence[Cell]] = [("quantity", "estimate", "low", "high", "level", "method")]
        for name, _, (value, ends), method in self.quantities:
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
        yield f"Of {size:,} tested, {hits:,} ({Share(survey.reports.rate).text}) tested positive."
        yield self._rates_sentence()
        if survey.estimate is None:
            yield "These add up to 100%, so the true prevalence could not be estimated."
            return
        if survey.channel.a < survey.channel.b:
            yield "These add up to less than 100%, so the test did worse than chance."
        yield (
            "We corrected the apparent prevalence for the test's errors "
            f"({references.ROGAN_GLADEN.citation}), which gave a true prevalence of "
            f"{self.prevalence.text}."
        )
        yield from self._interval_sentences()
        yield from self._predictive_sentences()
        yield (
            "We assumed that those tested were a random sample of the population, that their "
            "results were independent, and that the sensitivity and specificity hold in it."
        )

    def _rates_sentence(self) -> str:
        a, b = self.survey.channel
        if not self.survey.counted:
            return (
                f"The test's sensitivity ({as_percent(a)}) and specificity ({as_percent(1 - b)}) "
                "were taken as known."
            )
        of_s, of_n = self.survey.counted
        return (
            f"The test's sensitivity was {Share(a).text} ({of_s.hits:,} of {of_s.size:,} known "
            f"positives), and its specificity was {Share(1 - b).text} "
            f"({of_n.size - of_n.hits:,} of {of_n.size:,} known negatives)."
        )

    def _interval_sentences(self) -> Iterator[str]:
        survey = self.survey
        if not survey.interval:
            yield "There were too few known cases to give a confidence interval."
            return
        citation = references.FOR_METHOD[survey.method].citation
        yield f"Its {self.level} confidence interval was {self.prevalence.ends_text}."
        if survey.counted:
            yield f"It allows for the sampling error in both rates of the test ({citation})."
        else:
            yield (
                f"This is the {survey.method} interval for the apparent prevalence ({citation}), "
                "corrected in the same way."
            )
        if self.possible_part:
            yield f"It was not truncated. Its part within 0% to 100% is {self.possible_part}."
        if not survey.interval.inside:
            yield "All of it lies outside 0% to 100%, which is evidence against our assumptions."
        if survey.interval_misses_estimate:
            yield "With so few known cases, this interval misses the estimate and is unreliable."
        if survey.may_be_blind:
            yield "The known cases were too few to show that the test is better than chance."

    def _predictive_sentences(self) -> Iterator[str]:
        known = zip(("positive", "negative"), self.predictive_values, strict=True)
        sentences = [
            f"The {kind} predictive value was {it.full_text}." for kind, it in known if it.text
        ]
        yield from sentences
        if sentences and self.survey.counted:
            yield (
                f"The intervals of the predictive values come from {RESAMPLES:,} Bayesian "
                f"bootstrap resamples of all three samples ({references.RUBIN.citation}; seed "
                f"{DEFAULT_SEED}), with 1/2 added to every count, and are truncated to 0% to 100%."
            )
        elif sentences:
            yield (
                "We computed the intervals of the predictive values from the lowest and highest "
                "possible prevalence in its interval."
            )
