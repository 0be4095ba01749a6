"""What the lab on budgets and costs shows."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from typing import ClassVar

from app.core.population import Population
from app.display.figure import Figure
from app.display.table import Row, Table, number_cell, percent_cell
from app.engine.field import Field
from app.i18n import N_, Np_, _, pgettext
from app.learn.labs.common.handles import number_slider, steps
from app.learn.labs.common.views import Labels, LabView
from app.learn.labs.decisions import fields, parcels, picture, words
from app.learn.labs.decisions.model import GROUPS, TARGET, Decision, Result, riskiest_first

_NOTHING = (Fraction(0),) * len(GROUPS)
_A_TO_D = TARGET.levels[::-1]


class DecisionsView(LabView[Decision]):
    labels: ClassVar[Labels] = {
        fields.TRIAL_THRESHOLD: N_("Your line"),
        fields.OWN_THRESHOLD: N_("Your line"),
        fields.BUDGET: N_("Share that you may open"),
        fields.FALSE_ALARM_COST: N_("Cost of a wasted opening"),
        fields.MISS_COST: N_("Cost of a miss"),
        fields.SOURCE: Np_("a label, and the choices that follow it: records", "The records are"),
        fields.MISLABELLED: N_("Share of A's damage recorded as fine"),
    }

    def spending(self) -> Figure:
        decision = self.experiment
        chart = parcels.bars(decision.own_order, decision.own.rule)
        parcels.add_budget_line(chart, decision)
        return parcels.figure(chart, words.finding(decision.own), "foot-1 head")

    def records(self) -> Figure:
        decision = self.experiment
        return parcels.figure(parcels.bars(decision.order, _NOTHING, decision.source), "")

    def records_by_risk(self) -> Figure:
        source = self.experiment.source
        return parcels.figure(parcels.bars(riskiest_first(source), _NOTHING, source), "")

    def ordering(self) -> Figure:
        chart = parcels.with_order_handles(self.experiment)
        parcels.add_budget_line(chart, self.experiment)
        return parcels.figure(chart, words.finding(self.experiment.own), "head roomy")

    def budget_curve(self) -> Figure:
        return picture.budget(self.experiment, with_wrong_mix=False)

    def both_budgets(self) -> Figure:
        return picture.budget(self.experiment, with_wrong_mix=True)

    def _priced(
        self, line: Field, at: Fraction, result: Result, records: Population | None
    ) -> Figure:
        chart = parcels.bars(riskiest_first(records or TARGET), result.rule, records)
        # On the records, the copied line is a stop, and takes the place of any that is too near.
        copied, stops = self.experiment.copied_line, steps(20)
        if records:
            stops = [copied, *(it for it in stops if it in (0, 1) or abs(it - copied) > 0.025)]
        parcels.add_threshold(chart, line, stops, at)
        caption = _(
            "You open %(opened)s. That costs %(cost)s.",
            opened=words.parcels(result.flagged),
            cost=words.euros(result.loss),
        )
        return parcels.figure(chart, caption, "foot-1 side")

    def true_threshold(self) -> Figure:
        it = self.experiment
        return self._priced(fields.TRIAL_THRESHOLD, it.trial_threshold, it.trial_rule, None)

    def own_threshold(self) -> Figure:
        it = self.experiment
        return self._priced(
            fields.OWN_THRESHOLD, it.own_threshold, it.own_threshold_rule, it.source
        )

    def copied(self) -> Figure:
        return parcels.copied_threshold(self.experiment)

    def cost_curve(self) -> Figure:
        return picture.costs(self.experiment)

    def following(self) -> Figure:
        share = self.experiment.mislabelled
        # Translators: Beside a slider, so at most 22 letters.
        slider = number_slider(fields.MISLABELLED, _("Recorded as fine"), steps(20), share)
        return replace(parcels.following_records(self.experiment), sliders=[slider])

    @property
    def _has_costs(self) -> bool:
        return fields.MISS_COST in self.beat.fields

    def tables_to_type_in(self) -> Iterable[Table]:
        shown, source = self.beat.picture, self.experiment.source
        rows: list[Row] = [(_("parcels today"), [number_cell(TARGET.amount(x)) for x in _A_TO_D])]
        if shown != "ordering":
            rows.append((_("damaged today"), [percent_cell(TARGET.eta(x)) for x in _A_TO_D]))
        if shown not in ("spending", "true_threshold") and not self.errors:
            rows.append(
                (_("damaged in the records"), [percent_cell(source.eta(x)) for x in _A_TO_D])
            )
        if self._has_costs and not self.errors:
            names = (_("euros if opened"), _("euros if not opened"))
            for name, losses in zip(names, self.experiment.losses_by_level, strict=True):
                rows.append((name, [number_cell(losses[x] * TARGET.total) for x in _A_TO_D]))
        if self.beat.moves:
            rows.append(
                (_("share that you open"), [self.input(fields.OWN_RULE[x]) for x in _A_TO_D])
            )
        yield Table(_("Each group"), [GROUPS[x] for x in _A_TO_D], rows)

    def tables(self) -> Iterable[Table]:
        it = self.experiment
        by_order = {
            _("in the records' order"): it.transferred,
            pgettext("a rule", "best possible"): it.oracle,
        }
        copied = {_("copied line"): it.copied, pgettext("a rule", "cheapest"): it.cheapest}
        rules = {
            "budget_curve": by_order,
            "both_budgets": by_order | {_("planned from the records"): it.spent_on_source},
            "following": by_order,
            "copied": copied,
            "cost_curve": copied,
        }.get(self.beat.picture, {})
        columns = [
            pgettext("a column's heading: what a rule does", "opens"),
            pgettext("a column's heading: what a rule does", "finds"),
            pgettext("a column's heading: what a rule does", "costs"),
        ][: 2 + self._has_costs]
        rows = [
            (name, [words.parcels(r.flagged), words.found(r), words.euros(r.loss)][: len(columns)])
            for name, r in rules.items()
        ]
        return [Table(_("On today's parcels"), columns, rows)] if rows else []
