"""What the lab on learners and weights shows."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import ClassVar

from app.display.chart import Chart
from app.display.figure import Figure
from app.display.numbers import fixed, percent
from app.display.table import Table, listed
from app.engine.field import Field
from app.i18n import N_, Np_, _, pgettext, thousands
from app.learn.labs.common.handles import choice_slider
from app.learn.labs.common.views import Labels, LabView, Picture
from app.learn.labs.learners import fields, picture
from app.learn.labs.learners.jobs import compare_each
from app.learn.labs.learners.model import EPOCHS, LINE_PLACES, Comparison, Sorting, Trial
from app.web.jobs import JobStatus

_COEFFICIENTS = (N_("intercept"), N_("slope of the length"), N_("slope of the width"))
_TRUTHS = {
    "logit": N_("a logit, fitted by a logit"),
    "probit": N_("a probit, fitted by a probit"),
    # Translators: The true curve is a step function.
    "step": N_("a step, fitted by a logit"),
}


class LearnersView(LabView[Sorting]):
    labels: ClassVar[Labels] = {
        fields.OWN_LINE: N_("Your boundary"),
        fields.LEARNER: N_("The machine"),
        # Translators: Beside a slider, so at most 22 letters.
        fields.RATIO: Np_("a label, before “once” or “2 times”", "A good part counts"),
        fields.SEED: N_("Sample of parts"),
        fields.SHAPE: Np_("a label, and the choices that follow it: clouds", "The clouds have"),
        fields.SOFT_C: N_("Penalty C"),
        fields.KERNEL_C: N_("Penalty C"),
        fields.TRAINED_FOR: N_("Epochs"),
    }

    def is_in_use(self, setting: Field) -> bool:
        trial = self.experiment.trial
        if setting in fields.OWN_SETTING.values():
            return setting is fields.OWN_SETTING.get(trial.learner)
        return setting is not fields.SHAPE or trial.overlapping

    @cached_property
    def _job(self) -> JobStatus[dict[Trial, Comparison]]:
        if self.beat.picture == "by_hand":
            return JobStatus()
        return self.jobs.run(compare_each, self.experiment.trial.batch)

    def prepare(self) -> object:
        return self._job

    def by_hand(self) -> Figure:
        chart = picture.own_line(self.experiment)
        return Figure(
            _("120 of the parts that were checked by hand"), [chart], chart.summary, style="framed"
        )

    def _fitted(self, draw: Callable[[Comparison], Chart]) -> Picture:
        if not self._job.result:
            return JobStatus(failed=self._job.failed)
        trial = self.experiment.trial
        chart = draw(self._job.result[trial])
        is_weighted = draw is picture.boundaries
        chart.details = picture.in_words(trial, self._job.result[trial], with_weights=is_weighted)
        no_weights = _("With no weights yet, the two lines are the same.")
        settings = (fields.RATIO, fields.SOFT_C, fields.KERNEL_C, fields.TRAINED_FOR)
        return Figure(
            _("The machine: %(name)s", name=fields.LEARNER.labels[trial.learner]),
            [chart],
            "" if self.beat.prediction else no_weights if trial.ratio == 1 else chart.summary,
            style="framed",
            sliders=[
                choice_slider(it, self.labels[it], self.text(it))
                for it in settings
                if self.is_in_use(it)
            ],
        )

    def unweighted(self) -> Picture:
        return self._fitted(picture.unweighted)

    def weighted(self) -> Picture:
        return self._fitted(picture.boundaries)

    def budget_rules(self) -> Picture:
        return self._fitted(picture.rules)

    def tables(self) -> Iterable[Table]:
        if not self._job.result:
            rows = {fixed(at, 1): str(self.experiment.mistakes(at)) for at in LINE_PLACES}
            yield listed(_("The mistakes at each place of the boundary"), rows)
            return
        fit = self._job.result[self.experiment.trial]
        yield self._measures(fit)
        if self.beat.picture == "budget_rules" and fit.populations:
            yield _without_noise(fit)
        if fit.training and self.experiment.trial.epochs == EPOCHS[-1]:
            yield Table(
                _("Share of the picture on which the two disagree"),
                (_("no L2"), _("L2")),
                [
                    (
                        _("Epochs: %(count)s", count=thousands(n)),
                        [percent(it[n]) for it in fit.training],
                    )
                    for n in EPOCHS
                ],
                _(
                    "This follows Byrd and Lipton, “What is the effect of importance weighting in "
                    "deep learning?”, 2019."
                ),
            )

    def _measures(self, fit: Comparison) -> Table:
        models = {pgettext("a fit with them, or with none", "no weights"): fit.plain}
        models |= (
            {}
            if self.beat.prediction
            else {pgettext("a fit with them, or with none", "weights"): fit.weighted}
        )
        both = list(models.values())
        rows = [
            *(
                (name, [fixed(it.coefficients[n], 2) for it in both])
                for n, name in enumerate(_COEFFICIENTS if fit.plain.coefficients else ())
            ),
            (_("parts called faulty"), [percent(it.says_one) for it in both]),
            (_("faults found in the worst 20%%"), [percent(it.detection) for it in both]),
        ]
        note = _(
            "These are fitted, so they are approximate. The data are invented: %(source)s parts "
            "to fit, and %(target)s from the factory to measure on.",
            source=thousands(fit.source_size),
            target=thousands(fit.target_size),
        )
        return Table(_("What the machine has learned"), list(models), rows, note)


def _without_noise(fit: Comparison) -> Table:
    rows = [
        (_TRUTHS[truth], ["; ".join(fixed(it, 2) for it in line) for line in (whole, sample)])
        for truth, whole, sample in fit.populations
    ]
    return Table(
        _("Intercept and slope in one dimension, with no sampling noise"),
        (_("population"), _("1:1 sample")),
        rows,
        _("Only a logit that is right keeps its slope."),
    )
