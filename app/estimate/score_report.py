"""A classifier's result from its whole scores, beside the result from its hard labels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from app.estimate import references
from app.estimate.classifier_report import ClassifierReport, written_p
from app.estimate.reading.class_names import MOST_CLASSES, listed
from app.estimation.bootstrap import DEFAULT_SEED, SCORE_RESAMPLES
from app.estimation.classifier import ClassifierEstimate
from app.estimation.intervals import SIGNIFICANT
from app.estimation.mix import Mix, ScoreFindings
from app.i18n import _, ngettext, thousands

if TYPE_CHECKING:
    from app.estimation.scores import Scores

WORSE_THAN_A_GUESS = 0.9  # the classes' recalls add up to 1 for any guess
TOO_WIDE = 0.5  # for an interval to say much


@dataclass(frozen=True)
class ScoreReport(ClassifierReport):
    """It holds no case's score, so it is small."""

    findings: ScoreFindings = field(kw_only=True)
    disagreeing: Sequence[str] = field(kw_only=True)  # classes

    @property
    def uses_scores(self) -> bool:
        return True

    @property
    def mix(self) -> Mix:
        return self.findings.mix

    @property
    def fit_finding(self) -> str:
        p = written_p(self.mix.misfit.p)
        if self.is_contradicted:
            return _(
                "The data contradict the classifier, so do not rely on this mix. No mix of the "
                "labelled classes gives the new scores, and the difference is more than chance "
                "explains (%(p)s). The cases within a class may have changed, there may be a new "
                "class, or the classifier may have been trained on the labelled cases.",
                p=p,
            )
        if not self.mix.misfit.degrees_of_freedom:
            return _(
                "No difference is left between the new scores and this mix, so none was tested."
            )
        return _(
            "This mix fits: the new scores differ from it by no more than chance explains (%(p)s).",
            p=p,
        )

    @property
    def agreement(self) -> str:
        if self.disagreeing:
            return _(
                "The scores and the hard labels disagree about %(names)s by more than chance "
                "explains. If only the mix of classes had changed, both would estimate the same "
                "shares. So something else has probably changed too, and neither can be trusted. "
                "Label some of the new cases to find out.",
                names=listed(self.disagreeing, MOST_CLASSES),
            )
        return _(
            "The scores and the hard labels agree, apart from chance. They should, if only "
            "the mix of classes has changed. A larger difference would mean that the cases within "
            "a class had changed too. The estimate from the scores is usually the closer one."
        )

    def _doubts(self) -> Iterator[str]:
        if self.disagreeing:
            yield self.agreement
        box = self.estimate.box
        if sum(box.rate(j, j) for j in box.states) < WORSE_THAN_A_GUESS:
            yield _(
                "The highest score is right less often than a guess would be. Check that each "
                "column of scores belongs to the class that it was taken for."
            )
        if any(high - low > TOO_WIDE for low, high in self.mix.intervals):
            yield _(
                "An interval is very wide. The cases are too few, or the scores hardly tell the "
                "classes apart."
            )

    def _method_sentences(self) -> Iterator[str]:
        counts = self.estimate.counts
        yield ngettext(
            "We estimated the shares of %(classes)s classes among %(num)s new case from a "
            "classifier's scores, with %(labelled)s labelled cases.",
            "We estimated the shares of %(classes)s classes among %(num)s new cases from a "
            "classifier's scores, with %(labelled)s labelled cases.",
            sum(counts.reports),
            classes=len(self.estimate.names),
            labelled=thousands(sum(map(sum, counts.by_state))),
        )
        yield _(
            "We calibrated the scores with a temperature and a bias for each class "
            "(%(calibration_citation)s), two further transforms of the score, and a penalised term "
            "for each pair of classes. We then found the mix of maximum likelihood, which is "
            "the fixed point of EM (%(em_citation)s). To remove the bias of an imperfect "
            "calibration, we corrected the mean posterior by its confusion matrix on the labelled "
            "cases (%(correction_citation)s), and shrank that correction where it was no larger "
            "than its noise.",
            calibration_citation=references.ALEXANDARI.citation,
            em_citation=references.SAERENS.citation,
            correction_citation=references.LIPTON.citation,
        )

    def _interval_sentences(self) -> Iterator[str]:
        yield _(
            "The intervals are percentiles of %(resamples)s approximate Bayesian bootstrap "
            "resamples (%(citation)s; seed %(seed)s) of the mean posterior among the new "
            "cases and among each class's labelled cases.",
            resamples=thousands(SCORE_RESAMPLES),
            citation=references.RUBIN.citation,
            seed=self.estimate.seed,
        )


def report_on(
    names: Sequence[str],
    scores: "Scores",
    level: float,
    seed: int = DEFAULT_SEED,
    left_out: tuple[int, int] = (0, 0),
) -> ClassifierReport:
    """Scores that cannot tell the classes apart get the exact ranges of their hard labels."""
    estimate = ClassifierEstimate(tuple(names), scores.hard_labels, level, seed)
    if not (findings := scores.findings(level, seed)):
        return ClassifierReport(estimate, left_out)
    of_scores, of_labels = findings, estimate
    if level != (fixed := 1 - SIGNIFICANT):
        of_scores = scores.findings(fixed, seed) or findings
        of_labels = replace(estimate, level=fixed)
    pairs = zip(names, of_scores.mix.intervals, of_labels.mix.intervals, strict=True)
    apart = [name for name, one, other in pairs if one.high < other.low or other.high < one.low]
    return ScoreReport(estimate, left_out, findings=findings, disagreeing=apart)
