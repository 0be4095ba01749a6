"""What the lab on case-control studies shows."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from math import exp, log
from typing import ClassVar

from app.core.population import Population
from app.display.controls import Button
from app.display.figure import Figure
from app.display.numbers import as_percent, fixed, roughly
from app.display.table import Table, number_cell, percent_cell
from app.engine.question import TypedQuestion
from app.i18n import N_, _, pgettext
from app.learn.labs.case_control import picture
from app.learn.labs.case_control.fields import ASSUMED, CASE_SHARE, DIVISOR, RATIO, SHAPE, ZONE
from app.learn.labs.case_control.model import DOLL_HILL, LARGEST_WEIGHT, Measures, Study
from app.learn.labs.common.handles import fractions, number_slider
from app.learn.labs.common.views import Labels, LabView
from app.parsing.answers import require_number
from app.parsing.numerals import Unreadable

_PREVALENCES = fractions("1/1000 1/200 1/100 1/50 1/20 1/10 1/5 3/10 2/5 1/2")
_MEASURES: dict[str, Callable[[Measures], str]] = {
    N_("share of cases"): lambda it: percent_cell(it.population.prevalence),
    N_("sick in zone 1"): lambda it: percent_cell(it.risks[0]),
    N_("sick in zone 4"): lambda it: percent_cell(it.risks[-1]),
    N_("risk ratio, zone 4 to 1"): lambda it: number_cell(it.risk_ratio),
    N_("odds ratio, zone 4 to 1"): lambda it: number_cell(it.odds_ratio),
    N_("fitted slope"): lambda it: f"≈{fixed(it.line.slope, 4)}",
    N_("fitted intercept"): lambda it: f"≈{fixed(it.line.intercept, 4)}",
}


def _counts(caption: str, columns: Sequence[str], table: Population, note: str = "") -> Table:
    rows = {pgettext("people", "sick"): table.ones, pgettext("people", "healthy"): table.zeros}
    return Table(caption, columns, [(it, list(map(number_cell, rows[it]))) for it in rows], note)


class CaseControlView(LabView[Study]):
    labels: ClassVar[Labels] = {
        ZONE: N_("Zone"),
        DIVISOR: N_("Divide the odds by"),
        CASE_SHARE: N_("The cases' share of the weight"),
        RATIO: N_("Controls for each case"),
        SHAPE: N_("Town"),
        ASSUMED: N_("Share of all men who are sick"),
    }

    def town(self) -> Figure:
        chart = picture.town_with_pointer(self.experiment)
        return Figure(picture.TOWN_TITLE, [chart], "", style="foot-3 head")

    def everyone(self) -> Figure:
        chart = picture.people(self.experiment.target.population)
        return Figure(picture.TOWN_TITLE, [chart], "", style="foot-1")

    def sampling(self) -> Figure:
        return picture.sampled(self.experiment, RATIO)

    def lines(self) -> Figure:
        chart = picture.odds_lines(self.experiment, self._repair)
        caption = "" if self.beat.prediction else picture.slopes(self.experiment, self._repair)
        return Figure(_("Dots are zones, and lines are logit fits"), [chart], caption)

    typed_offset = lines

    def slopes(self) -> Figure:
        buttons = [
            Button(f"{SHAPE.name}={it}", SHAPE.labels[it], it == self.experiment.shape)
            for it in ("straight", "curved")
        ]
        return replace(self.lines(), buttons=buttons)

    def sliding(self) -> Figure:
        figure = self.lines()
        picture.add_offset_handle(figure.charts[0], self.experiment, self.experiment.divisor)
        return figure

    def weighing(self) -> Figure:
        figure, share = self.lines(), self._repair.population.prevalence if self._repair else None
        charts = [picture.case_shares(self.experiment, share), *figure.charts]
        return replace(figure, charts=charts, style="foot-1")

    typed_weight = weighing

    def smokers(self) -> Figure:
        chart = picture.smokers(DOLL_HILL, with_counts=True)
        return Figure(_("Men in London hospitals (Doll and Hill)"), [chart], "")

    def assuming(self) -> Figure:
        assumed, men = self.experiment.assumed, self.experiment.all_men
        ratios = {"risk": roughly(men.risk_ratio), "odds": roughly(men.odds_ratio)}
        return Figure(
            _("All men, if %(share)s of them are sick", share=as_percent(assumed)),
            [picture.smokers(men.population, with_counts=False)],
            _("The risk ratio is %(risk)s. The odds ratio is %(odds)s.", **ratios),
            # Translators: Beside a slider, so at most 22 letters.
            sliders=[number_slider(ASSUMED, _("Men who are sick"), _PREVALENCES, assumed)],
        )

    def _answer(self) -> Fraction | None:
        question = self.beat.asked(self.snapshot)
        assert isinstance(question, TypedQuestion)
        try:
            return require_number(question.read(self.snapshot.state.text[question.name])).value
        except Unreadable:
            return None

    @cached_property
    def _repair(self) -> Measures | None:
        """What the handle or the typed answer makes of the study, right or wrong."""
        study, share = self.experiment, self.experiment.sample.population.prevalence
        match self.beat.picture:
            case "sliding":
                return study.slid(study.divisor)
            case "weighing":
                return Measures(study.sample.population.sampled(study.case_share))
            case "typed_offset" if (k := self._answer()) is not None:
                # No k is negative, so such a number is taken for the offset.
                return study.slid(Fraction(exp(-k)) if -log(LARGEST_WEIGHT) < k <= 0 else k)
            # The other class gets the weight that keeps the total the same.
            case "typed_weight" if (w := self._answer()) is not None:
                if self.beat.id == "cases":
                    return study.reweighted(w, (1 - w * share) / (1 - share))
                return study.reweighted((1 - w * (1 - share)) / share, w)
        return None

    def tables(self) -> Iterable[Table]:
        study, town = self.experiment, self.experiment.target.population
        if self.beat.picture in ("smokers", "assuming"):
            source = _(
                "The counts are from R. Doll and A. B. Hill, “Smoking and carcinoma of the lung”, "
                "British Medical Journal, 1950, as tabulated by B. Gerstman."
            )
            men = (_("Non-smokers"), _("Smokers"))
            yield _counts(_("Men in the study"), men, DOLL_HILL, source)
            return
        yield _counts(_("The town"), list(map(picture.zone_name, town.levels)), town)
        if self.beat.picture not in ("town", "everyone") and not self.beat.prediction:
            columns = {
                pgettext("noun, in a legend", "town"): study.target,
                pgettext("noun, in a legend", "study"): study.sample,
            }
            columns |= {_("your repair"): self._repair} if self._repair else {}
            rows = [(name, list(map(it, columns.values()))) for name, it in _MEASURES.items()]
            yield Table(_("What each would report"), list(columns), rows)
