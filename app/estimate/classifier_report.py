"""A classifier's result from its predicted classes, as a table and in words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from app.core.mixture import Keyword
from app.display.numbers import as_percent, decimal, fixed
from app.estimate import references
from app.estimate.reading.class_names import MOST_CLASSES, listed
from app.estimate.report import Cell, Comparison, Ends, Report, Share, from_to, written_level
from app.estimation.bootstrap import RESAMPLES
from app.estimation.classifier import ClassifierEstimate
from app.estimation.intervals import SIGNIFICANT
from app.estimation.mix import Mix
from app.estimation.shift_test import PERMUTATIONS
from app.i18n import N_, _, ngettext, sentences, thousands, with_commas


class ClassRow(NamedTuple):
    name: str
    labelled: Share
    raw: Share
    corrected: Share  # it has no value if the class could as well have another share
    weight: float | None
    weight_ends: Ends
    from_labels: Share  # the same as `corrected`, unless there are scores
    exact: Share  # where many mixtures fit, it has no value, and its ends are the exact range
    predictions: int
    residual: Fraction  # in cases

    @property
    def weight_text(self) -> str:
        return "" if self.weight is None else decimal(self.weight, 3)

    @property
    def weight_ends_text(self) -> str:
        return from_to(*(decimal(end, 3) for end in self.weight_ends))

    @property
    def residual_text(self) -> str:
        return (
            f"{'+' * (self.residual > 0)}{fixed(float(self.residual), 1)}" if self.residual else "0"
        )


def written_p(p: float) -> str:
    if p > 0.99:
        return f"p > {decimal(0.99)}"
    return f"p < {decimal(0.001)}" if p < 0.001 else f"p = {decimal(p, 3 if p < 0.1 else 2)}"


@dataclass(frozen=True)
class ClassifierReport(Report):
    file_name = "class-mix"

    estimate: ClassifierEstimate
    left_out: tuple[int, int] = (0, 0)  # labelled cases, and new ones

    @property
    def uses_scores(self) -> bool:
        return False

    @property
    def mix(self) -> Mix:
        return self.estimate.mix

    @property
    def level(self) -> str:
        return written_level(self.estimate.level)

    @property
    def kind(self) -> Keyword:
        return self.estimate.box.kind

    @property
    def has_ranges(self) -> bool:
        return self.kind is Keyword.NOT_IDENTIFIED

    @property
    def is_contradicted(self) -> bool:
        return self.mix.misfit.p < SIGNIFICANT

    @cached_property
    def weights(self) -> list[float | None]:
        """They are for these labelled cases, so the mix of those is taken as it is."""
        pairs = zip(self.mix.shares, self.estimate.counts.source, strict=True)
        return [None if share is None else share / source for share, source in pairs]

    @cached_property
    def rows(self) -> list[ClassRow]:
        estimate, box, mix = self.estimate, self.estimate.box, self.mix
        ends: Sequence[Ends] | None = box.ranges if self.has_ranges else estimate.intervals
        return [
            ClassRow(
                name,
                Share(box.source[n]),
                Share(box.reports[n]),
                Share(mix.shares[n], mix.intervals[n]),
                self.weights[n],
                (mix.intervals[n].low / box.source[n], mix.intervals[n].high / box.source[n]),
                Share(estimate.mix.shares[n], estimate.mix.intervals[n]),
                Share(estimate.mixture[n] if estimate.mixture else None, ends[n] if ends else None),
                estimate.counts.reports[n],
                estimate.residual[n] * sum(estimate.counts.reports),
            )
            for n, name in enumerate(estimate.names)
        ]

    @property
    def fit_finding(self) -> str:
        p = written_p(self.mix.misfit.p)
        if self.is_contradicted:
            return _(
                "The data contradict the classifier, so do not rely on this mix. No mix of these "
                "classes gives the new predictions, and the difference is more than chance "
                "explains (%(p)s). Check that the matrix is the right way round. If it is, the "
                "classifier may treat the new cases differently, or there may be a new class.",
                p=p,
            )
        if any(self.estimate.residual):
            return _(
                "This mix fits: your predictions differ from it by no more than chance explains "
                "(%(p)s).",
                p=p,
            )
        if self.has_ranges:
            return _("Many mixes give your predictions exactly, so some classes get only a range.")
        return _("This mix fits: it explains your predictions exactly.")

    @property
    def exact_headline(self) -> str:
        if self.kind is Keyword.UNIQUE:
            return _("Unique: one mix fits exactly.")
        if self.has_ranges:
            return _("Not identified: many mixes fit exactly.")
        if self.estimate.mix.misfit.p < SIGNIFICANT:
            return _("Incompatible: no mix fits, even if we allow for chance.")
        return _("No mix fits exactly, which is common in samples.")

    @property
    def shows_exact_ends(self) -> bool:
        """One mix that fits is the most likely mix, whose intervals are given already."""
        return self.kind is not Keyword.UNIQUE

    @property
    def has_negative_share(self) -> bool:
        return min(self.estimate.mixture or [0]) < 0

    @property
    def exact_explanation(self) -> str:
        box = self.estimate.box
        if self.kind is Keyword.INCOMPATIBLE:
            return box.obstacle(self.estimate.names, as_percent)
        if self.has_ranges:
            return _("More new cases would not make these ranges narrower.")
        if not box.invertible:
            return _("Shares cannot be negative, and that leaves just one mix.")
        return _("No other mix of the true classes gives these predictions.")

    @property
    def cautions(self) -> list[str]:
        left_out = _("The shares describe only the cases that were counted.")
        return [*([sentences(self.footnote, left_out)] if self.footnote else []), *self._doubts()]

    def _doubts(self) -> Iterator[str]:
        counts = self.estimate.counts
        columns = zip(self.estimate.names, *counts.by_state, strict=True)
        if unused := [name for name, *column in columns if not any(column)]:
            yield _(
                "No labelled case was predicted as %(names)s.", names=listed(unused, MOST_CLASSES)
            )
        for group in self.estimate.confounded:
            yield _(
                "The shares of %(names)s cannot be told apart, because different mixes of these "
                "classes give the same predictions.",
                names=listed(group, MOST_CLASSES),
            )
        if not counts.box.invertible:
            yield counts.warning
        elif counts.may_be_singular:
            yield _(
                "The labelled cases are too few to show that the classifier tells every class "
                "apart, so do not rely on the result. Label more cases of %(names)s.",
                names=listed([self.estimate.names[j] for j in counts.short_of_cases], MOST_CLASSES),
            )

    @property
    def warnings(self) -> list[str]:
        return [*([self.fit_finding] if self.is_contradicted else []), *self.cautions]

    @property
    def shift_finding(self) -> str:
        p = written_p(self.estimate.shift.p)
        if self.estimate.shift.p < SIGNIFICANT:
            return _(
                "Yes. The predictions on the new cases differ from those on the labelled cases by "
                "more than chance explains (%(p)s).",
                p=p,
            )
        return _(
            "These counts do not show that they did. Chance could explain the difference between "
            "the predictions on the new cases and those on the labelled cases (%(p)s).",
            p=p,
        )

    @property
    def figure_title(self) -> str:
        return _("Raw and corrected shares")

    def describe(self, name: str, raw: str, corrected: str) -> str:
        return _(
            "%(name)s: raw %(raw)s, corrected %(corrected)s.",
            name=name,
            raw=raw,
            corrected=corrected,
        )

    @property
    def legend(self) -> tuple[str, str]:
        return (
            _("Raw share, among the predictions"),
            _("Corrected share, with its %(level)s interval", level=self.level),
        )

    @property
    def axis_title(self) -> str:
        return ngettext(
            "Share of the %(num)s new case",
            "Share of the %(num)s new cases",
            sum(self.estimate.counts.reports),
        )

    @property
    def footnote(self) -> str:
        labelled, new = map(thousands, self.left_out)
        text = _(
            "Cases left out: %(labelled)s labelled, and %(new)s new.", labelled=labelled, new=new
        )
        return text if any(self.left_out) else ""

    @property
    def comparisons(self) -> Sequence[Comparison]:
        return [Comparison(row.name, row.raw, row.corrected) for row in self.rows]

    def _cells(self, row: ClassRow, labelled: Sequence[int]) -> dict[str, Cell]:
        exact_ends = ("at_least", "at_most") if self.has_ranges else ("exact_low", "exact_high")
        return {
            "class": row.name,
            "labelled_cases": sum(labelled),
            "labelled_share": row.labelled.value,
            "new_predictions": row.predictions,
            "raw_share": row.raw.value,
            "corrected_share": row.corrected.value,
            **dict(zip(("low", "high"), row.corrected.ends or (), strict=True)),
            "weight": row.weight,
            **dict(zip(("weight_low", "weight_high"), row.weight_ends, strict=True)),
            "level": self.estimate.level,
            "fit_p": self.mix.misfit.p,
            "hard_label_share": row.from_labels.value,
            "result": str(self.kind),
            "exact_solution": row.exact.value,
            **dict(zip(exact_ends, row.exact.ends or (None, None), strict=True)),
            "residual_cases": row.residual,
            **dict(zip(("all_labelled_left_out", "all_new_left_out"), self.left_out, strict=True)),
        }

    @property
    def table(self) -> Sequence[Sequence[Cell]]:
        rows = list(map(self._cells, self.rows, self.estimate.counts.by_state))
        return [list(rows[0]), *(list(row.values()) for row in rows)]

    def _sentences(self) -> Iterator[str]:
        yield from self._method_sentences()
        if any(self.left_out):
            yield _(
                "Cases with a missing value, or of another class, were left out: %(labelled)s "
                "labelled and %(new)s new.",
                labelled=thousands(self.left_out[0]),
                new=thousands(self.left_out[1]),
            )
        shares = with_commas(
            # Translators: one item of a list, such as: 30% (25% to 35%) for “cat”.
            _("%(share)s for “%(name)s”", share=row.corrected.full_text, name=row.name)
            for row in self.rows
        )
        yield _(
            "The corrected shares, with their %(level)s intervals, were %(shares)s.",
            level=self.level,
            shares=shares,
        )
        yield from self._interval_sentences()
        yield _(
            "The intervals hold for each class separately, and were limited to 0%% to 100%%. A "
            "class's importance weight is its corrected share over its labelled share."
        )
        statistic, freedom, p = self.mix.misfit
        if freedom:
            # Translators: if decimals have a comma, put semicolons between the statistics.
            yield _(
                "We tested the fit of the mix by minimum chi-squared, with the error of both "
                "samples (χ² = %(statistic)s, df = %(freedom)s, %(p)s).",
                statistic=decimal(statistic, 3),
                freedom=freedom,
                p=written_p(p),
            )
        if self.is_contradicted:
            yield _("The misfit was more than chance explains, so the estimate is unreliable.")
        yield self._test_sentence()
        yield _(
            "We assumed that both sets of cases were independent random samples, that the "
            "classifier was not trained on the labelled cases, that no new class appeared, and "
            "that only the shares of the classes changed, and not the cases within a class."
        )

    def _method_sentences(self) -> Iterator[str]:
        estimate, counts = self.estimate, self.estimate.counts
        yield ngettext(
            "We estimated the shares of %(classes)s classes among %(num)s new cases by "
            "black box shift estimation (%(citation)s), with the classifier's confusion matrix on "
            "%(labelled)s labelled cases.",
            "We estimated the shares of %(classes)s classes among %(num)s new cases by "
            "black box shift estimation (%(citation)s), with the classifier's confusion matrix on "
            "%(labelled)s labelled cases.",
            sum(counts.reports),
            classes=len(estimate.names),
            citation=references.LIPTON.citation,
            labelled=thousands(sum(map(sum, counts.by_state))),
        )
        if self.kind is Keyword.INCOMPATIBLE:
            yield _(
                "No mix of the classes gave the predictions exactly, so we took the mix "
                "under which they were most likely."
            )
        for group in estimate.confounded:
            yield _(
                "The shares of %(names)s could not be told apart.",
                names=listed(group, MOST_CLASSES),
            )
        if counts.box.invertible and counts.may_be_singular:
            yield _(
                "The matrix was within sampling error of singular, so the result is unreliable."
            )

    def _interval_sentences(self) -> Iterator[str]:
        yield _(
            "The intervals are percentiles of %(resamples)s Bayesian bootstrap resamples "
            "(%(citation)s; seed %(seed)s) of the new predictions and of each class's "
            "labelled cases. Before resampling, a fraction of a case was added to every count, so "
            "that no rate was taken to be exactly zero.",
            resamples=thousands(RESAMPLES),
            citation=references.RUBIN.citation,
            seed=self.estimate.seed,
        )

    def _test_sentence(self) -> str:
        test = self.estimate.shift
        text = (
            # Translators: if decimals have a comma, put semicolons between the statistics.
            N_(
                "We compared the predictions on the two sets of cases with Pearson's chi-squared "
                "test (χ² = %(statistic)s, df = %(freedom)s, %(p)s, by %(permutations)s "
                "permutations)."
            )
            if test.is_by_permutation
            # Translators: if decimals have a comma, put semicolons between the statistics.
            else N_(
                "We compared the predictions on the two sets of cases with Pearson's chi-squared "
                "test (χ² = %(statistic)s, df = %(freedom)s, %(p)s)."
            )
        )
        return _(
            text,
            statistic=decimal(test.statistic, 3),
            freedom=test.degrees_of_freedom,
            p=written_p(test.p),
            permutations=thousands(PERMUTATIONS),
        )
