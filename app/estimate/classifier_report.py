"""A classifier's result, as a table and in words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from app.core.mixture import Keyword
from app.display.numbers import as_percent, decimal
from app.estimate import references
from app.estimate.reading.class_names import MOST_CLASSES, listed
from app.estimate.report import Cell, Comparison, Ends, Report, Share
from app.estimation.bootstrap import RESAMPLES
from app.estimation.classifier import ClassifierEstimate
from app.estimation.shift_test import PERMUTATIONS

HEADLINES = {
    Keyword.UNIQUE: "Unique: one mixture fits",
    Keyword.NOT_IDENTIFIED: "Not identified: many mixtures fit",
    Keyword.INCOMPATIBLE: "Incompatible: no mixture fits",
}


class ClassRow(NamedTuple):
    name: str
    labelled: Share
    raw: Share
    corrected: Share  # where many mixtures fit, it has no value, and its ends are the exact range
    weight: Fraction | None
    weight_ends: Ends | None

    @property
    def weight_text(self) -> str:
        return "" if self.weight is None else decimal(self.weight, 3)

    @property
    def weight_ends_text(self) -> str:
        return " to ".join(decimal(end, 3) for end in self.weight_ends or ())


@dataclass(frozen=True)
class ClassifierReport(Report):
    estimate: ClassifierEstimate
    left_out: tuple[int, int] = (0, 0)  # labelled cases, and new ones

    @property
    def level(self) -> str:
        return f"{self.estimate.level:.0%}"

    @property
    def kind(self) -> Keyword:
        return self.estimate.box.kind

    @property
    def headline(self) -> str:
        return HEADLINES[self.kind]

    @property
    def has_ranges(self) -> bool:
        return self.kind is Keyword.NOT_IDENTIFIED

    @cached_property
    def rows(self) -> list[ClassRow]:
        estimate, box = self.estimate, self.estimate.box
        ends: Sequence[Ends] | None = box.ranges if self.has_ranges else estimate.intervals
        mixture, weights, weight_ends = (
            estimate.mixture,
            estimate.weights,
            estimate.weight_intervals,
        )
        return [
            ClassRow(
                name,
                Share(box.source[n]),
                Share(box.reports[n]),
                Share(mixture[n] if mixture else None, ends[n] if ends else None),
                weights[n] if weights else None,
                weight_ends[n] if weight_ends else None,
            )
            for n, name in enumerate(estimate.names)
        ]

    @property
    def explanation(self) -> str:
        box = self.estimate.box
        if self.kind is Keyword.INCOMPATIBLE:
            return (
                "No mix of these classes gives these predictions exactly. "
                f"{box.obstacle(self.estimate.names, as_percent)}"
            )
        if self.has_ranges:
            return (
                "Many mixes of the classes give exactly these predictions, so each class gets a "
                "range. More new cases would not make the ranges narrower."
            )
        if not box.invertible:
            return "Shares cannot be negative, and that leaves just one mix. It has no interval."
        return "No other mix of the true classes gives these predictions."

    @property
    def warnings(self) -> list[str]:
        columns = zip(self.estimate.names, *self.estimate.counts.by_state, strict=True)
        warnings = []
        if self.footnote:
            warnings.append(
                f"{self.footnote} The shares describe only the cases that were counted."
            )
        if unused := [name for name, *counts in columns if not any(counts)]:
            warnings.append(f"No labelled case was predicted as {listed(unused, MOST_CLASSES)}.")
        warnings += [
            f"The shares of {listed(group, MOST_CLASSES)} cannot be told apart, because different "
            "mixes of these classes give the same predictions."
            for group in self.estimate.confounded
        ]
        chance = self.estimate.counts.warning
        if self.kind is Keyword.INCOMPATIBLE and not chance:
            chance = (
                "This is more than sampling error explains. Check that the matrix is the right way "
                "round. If it is, the classifier may treat the new cases differently."
            )
        return [*warnings, *filter(None, [chance])]

    @property
    def _p(self) -> str:
        p = self.estimate.shift.p
        return "p < 0.001" if p < 0.001 else f"p = {decimal(p, 3 if p < 0.1 else 2)}"

    @property
    def shift_finding(self) -> str:
        if self.estimate.shift.p < 1 - self.estimate.level:
            return (
                "Yes. The predictions on the new cases differ from those on the labelled cases by "
                f"more than chance explains ({self._p})."
            )
        return (
            "These counts do not show that they did. Chance could explain the difference between "
            f"the predictions on the new cases and those on the labelled cases ({self._p})."
        )

    @property
    def legend(self) -> tuple[str, str]:
        if self.has_ranges:
            corrected = "Corrected: the range that fits exactly"
        elif self.estimate.intervals:
            corrected = f"Corrected, with its {self.level} interval"
        else:
            corrected = "Corrected"
        return "Raw: the share of the predictions", corrected

    @property
    def axis_title(self) -> str:
        return f"Share of the {sum(self.estimate.counts.reports):,} new cases"

    @property
    def footnote(self) -> str:
        labelled, new = self.left_out
        return f"Cases left out: {labelled:,} labelled, and {new:,} new." if labelled or new else ""

    @property
    def comparisons(self) -> Sequence[Comparison]:
        return [Comparison(row.name, row.raw, row.corrected) for row in self.rows]

    @property
    def table(self) -> Sequence[Sequence[Cell]]:
        counts = self.estimate.counts
        ends = ("at_least", "at_most") if self.has_ranges else ("low", "high")
        level = self.estimate.level if self.estimate.intervals else None
        headings = (
            *("class", "labelled_cases", "labelled_share", "new_predictions", "raw_share"),
            *("corrected_share", *ends, "weight", "weight_low", "weight_high", "level", "result"),
            *("all_labelled_left_out", "all_new_left_out"),
        )
        rows = (
            (
                *(row.name, sum(labelled), row.labelled.value, new, row.raw.value),
                *(row.corrected.value, *(row.corrected.ends or (None, None))),
                *(row.weight, *(row.weight_ends or (None, None)), level, str(self.kind)),
                *self.left_out,
            )
            for row, labelled, new in zip(self.rows, counts.by_state, counts.reports, strict=True)
        )
        return [headings, *rows]

    def _sentences(self) -> Iterator[str]:
        estimate, counts = self.estimate, self.estimate.counts
        yield (
            f"We estimated the shares of {len(estimate.names)} classes among "
            f"{sum(counts.reports):,} unlabelled cases by black box shift estimation "
            f"({references.LIPTON.citation}), with the classifier's confusion matrix on "
            f"{sum(map(sum, counts.by_state)):,} labelled cases."
        )
        if any(self.left_out):
            yield (
                "Cases whose class was missing, or was not one of these, were left out: "
                f"{self.left_out[0]:,} labelled and {self.left_out[1]:,} unlabelled."
            )
        yield from self._finding_sentences()
        if estimate.intervals:
            yield (
                f"The {self.level} intervals are percentiles of {RESAMPLES:,} Bayesian bootstrap "
                f"resamples ({references.RUBIN.citation}; seed {estimate.seed}) of the unlabelled "
                "predictions and of each class's labelled cases. Before resampling, "
                f"1/{len(estimate.names)} was added to every count, so that no rate was taken to "
                "be exactly zero. The intervals hold for each class separately, and were not "
                "truncated."
            )
        if estimate.weights:
            yield "A class's importance weight is its estimated share over its labelled share."
        if estimate.intervals and counts.may_be_singular:
            yield "The matrix was within sampling error of singular, so the result is unreliable."
        yield self._test_sentence()
        yield (
            "We assumed that both sets of cases were independent random samples, that the "
            "classifier was not trained on the labelled cases, that no new class appeared, and "
            "that only the shares of the classes changed, and not the cases within a class."
        )

    def _finding_sentences(self) -> Iterator[str]:
        shares = ", ".join(f"{row.corrected.full_text} for “{row.name}”" for row in self.rows)
        for group in self.estimate.confounded:
            yield f"The shares of {listed(group, MOST_CLASSES)} could not be told apart."
        if self.has_ranges:
            yield f"The shares were not identified. The counts allow {shares}."
            yield "These ranges do not allow for sampling error."
        elif self.kind is Keyword.UNIQUE:
            yield f"One mixture fitted the predictions: {shares}."
        else:
            yield "No mixture of the classes fitted the predictions exactly."
            if self.estimate.mixture:
                yield f"With negative shares allowed, the solution was {shares}."

    def _test_sentence(self) -> str:
        test = self.estimate.shift
        how = f", by {PERMUTATIONS:,} permutations" if test.is_by_permutation else ""
        return (
            "We compared the predictions on the two sets of cases with Pearson's chi-squared test "
            f"(χ² = {decimal(test.statistic, 3)}, df = {test.degrees_of_freedom}, {self._p}{how})."
        )
