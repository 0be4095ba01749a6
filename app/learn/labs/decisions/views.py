"""What the lab on budgets and costs shows."""

from dataclasses import replace
from fractions import Fraction

from app.display.chart import Chart
from app.display.controls import Input
from app.display.figure import Figure
from app.learn.labs.common.handles import number_slider, steps
from app.learn.labs.common.run import ever_met
from app.learn.labs.common.views import LabView
from app.learn.labs.decisions import parcels, picture, words
from app.learn.labs.decisions.budget_tasks import BUDGET_TASK, BUILT
from app.learn.labs.decisions.cost_tasks import COPY_TASK, REPAIR_TASK, threshold_stops
from app.learn.labs.decisions.fields import MISLABELLED, OWN_RULE, OWN_THRESHOLD, TRIAL_THRESHOLD
from app.learn.labs.decisions.model import EXAMPLE, GROUPS, Decision, Result, riskiest_first

_TITLE = "Today's 1,000 parcels"
_CURVE = "What each budget can find"
_NOTHING = (Fraction(0),) * len(GROUPS)


def _finding(result: Result) -> str:
    opened, found = words.parcels(result.flagged), words.found(result)
    return f"You open {opened}, and find {found} of the {words.DAMAGED} damaged."


def following_records(decision: Decision) -> Figure:
    """The Neyman–Pearson rule, with its order taken from the records."""
    result = decision.transferred
    chart = parcels.bars(riskiest_first(decision.source), result.rule, decision.source)
    return Figure(_TITLE, [chart], _finding(result), style="foot-1")


def copied_threshold(decision: Decision) -> Figure:
    chart = parcels.bars(riskiest_first(decision.source), decision.copied.rule, decision.source)
    chart.horizontal(decision.costs.threshold, "ink dashed", "the copied line")
    cost, lowest = words.euros(decision.copied.loss), words.euros(decision.cheapest.loss)
    caption = f"This costs {cost}. The lowest cost is {lowest}."
    return Figure(_TITLE, [chart], caption, style="foot-1")


def cost_curve(decision: Decision) -> Figure:
    chart = picture.costs(decision)
    return Figure(_CURVE, [chart], "")


class DecisionsView(LabView[Decision]):
    @staticmethod
    def cover() -> Figure:
        return following_records(EXAMPLE)

    def spending(self) -> Figure:
        decision = self.experiment
        chart = parcels.bars(decision.own_order, decision.own.rule)
        parcels.add_budget_line(chart, decision)
        return Figure(_TITLE, [chart], _finding(decision.own), style="foot-1 head")

    def records(self) -> Figure:
        decision = self.experiment
        chart = parcels.bars(decision.own_order, _NOTHING, decision.source)
        return Figure(_TITLE, [chart], "", style="foot-1")

    def ordering(self) -> Figure:
        chart = parcels.with_order_handles(self.experiment)
        parcels.add_budget_line(chart, self.experiment)
        return Figure(_TITLE, [chart], _finding(self.experiment.own), style="head roomy")

    def budget_curve(self) -> Figure:
        chart = picture.budget(self.experiment, with_wrong_mix=False)
        picture.add_budget_handle(chart, self.experiment)
        return Figure(_CURVE, [chart], chart.summary, style="head")

    def both_budgets(self) -> Figure:
        chart = picture.budget(self.experiment, with_wrong_mix=True)
        return Figure(_CURVE, [chart], _finding(self.experiment.transferred))

    def _priced(self, chart: Chart, result: Result) -> Figure:
        caption = (
            f"You open {words.parcels(result.flagged)}. That costs {words.euros(result.loss)}."
        )
        return Figure(_TITLE, [chart], caption, style="foot-1 side")

    def true_threshold(self) -> Figure:
        decision = self.experiment
        result = decision.above(decision.trial_threshold, decision.target)
        chart = parcels.bars(riskiest_first(decision.target), result.rule)
        parcels.add_threshold(chart, TRIAL_THRESHOLD, steps(20), decision.trial_threshold)
        return self._priced(chart, result)

    def own_threshold(self) -> Figure:
        decision, result = self.experiment, self.experiment.own_threshold_rule
        chart = parcels.bars(riskiest_first(decision.source), result.rule, decision.source)
        stops = threshold_stops(decision)
        parcels.add_threshold(chart, OWN_THRESHOLD, stops, decision.own_threshold)
        return self._priced(chart, result)

    def copied(self) -> Figure:
        return copied_threshold(self.experiment)

    def cost_curve(self) -> Figure:
        return cost_curve(self.experiment)

    def following(self) -> Figure:
        return following_records(self.experiment)

    def spoiling(self) -> Figure:
        share = self.experiment.mislabelled
        slider = number_slider(MISLABELLED, "Recorded as fine", steps(20), share)
        return replace(self.following(), sliders=[slider])

    @property
    def uses_costs(self) -> bool:
        return self.task.id in (COPY_TASK, REPAIR_TASK)

    @property
    def shows_trial_threshold(self) -> bool:
        return self.task.id == COPY_TASK

    @property
    def _knows_best_rule(self) -> bool:
        """A later task does not give away the first one's answer."""
        revealed = self.task.id == BUDGET_TASK and self.snapshot.solution_shown
        return revealed or BUILT in ever_met(self.state)

    @property
    def shows_shares_flagged(self) -> bool:
        return self._knows_best_rule or self.uses_costs

    @property
    def group_names(self) -> list[str]:
        return list(GROUPS)

    @property
    def level_rows(self) -> dict[str, list[Fraction]]:
        source, target = self.experiment.source, self.experiment.target
        rows = {"share damaged in the records, η": [source.eta(x) for x in source.levels]}
        if self.uses_costs:
            rows["share damaged today"] = [target.eta(x) for x in target.levels]
            rows["loss if opened"], rows["loss if not"] = self.experiment.losses_by_level
        else:
            rows["share of the records"] = [source.mass(x) for x in source.levels]
            rows["share of today's parcels"] = [target.mass(x) for x in target.levels]
        return rows

    @property
    def own_rule_inputs(self) -> dict[str, Input]:
        """Empty outside the task in which the student builds a rule."""
        fields = zip(GROUPS, OWN_RULE, strict=True) if self.task.id == BUDGET_TASK else ()
        return {group: self.input(field.name) for group, field in fields}

    @property
    def own_rule_errors(self) -> list[str]:
        inputs = self.own_rule_inputs.items()
        return [f"Group {group}: {each.error}" for group, each in inputs if each.error]

    @property
    def rules(self) -> dict[str, Result]:
        decision, rules = self.experiment, {}
        if self.uses_costs:
            rules = {"cheapest": decision.cheapest, "your line": decision.own_threshold_rule}
            return rules if self.awaits("copies") else rules | {"copied line": decision.copied}
        if self.task.id == BUDGET_TASK:
            rules["your rule"] = decision.own
        if self._knows_best_rule or self.task.id != BUDGET_TASK:
            rules["in the records' order"] = decision.transferred
            rules["best possible"] = decision.oracle
            rules["planned from the records"] = decision.spent_on_source
        return rules
