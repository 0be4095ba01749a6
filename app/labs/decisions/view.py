"""What the lab on budgets and costs shows. A later task does not give away an earlier one."""

from fractions import Fraction

from app.display.chart import Chart
from app.display.controls import Input
from app.labs.common.findings import explain
from app.labs.common.lab import ever_met
from app.labs.common.view import LabView
from app.labs.decisions import picture
from app.labs.decisions.lab import MISLABELLED, OWN_RULE
from app.labs.decisions.model import Decision, Result
from app.labs.decisions.tasks import BREAK_TASK, BUDGET_TASK, BUILT, COPY_TASK, REGRET, REPAIR_TASK


class DecisionsView(LabView[Decision]):
    @property
    def uses_costs(self) -> bool:
        return self.task_id in (COPY_TASK, REPAIR_TASK)

    @property
    def shows_own_threshold(self) -> bool:
        return self.task_id == REPAIR_TASK

    @property
    def shows_mislabelled(self) -> bool:
        return self.task_id == BREAK_TASK or self.state[MISLABELLED] != MISLABELLED.default

    def _is_known(self, name: str, task_id: str) -> bool:
        """Whether the student has found a task's answer, or is looking at its solution."""
        revealed = self.task_id == task_id and self.snapshot.solution_shown
        return revealed or name in ever_met(self.state)

    @property
    def _shows_other_budget_rules(self) -> bool:
        return self._is_known(BUILT, BUDGET_TASK) or self.task_id == BREAK_TASK

    @property
    def shows_shares_flagged(self) -> bool:
        return self._is_known(BUILT, BUDGET_TASK) or self.task_id != BREAK_TASK

    @property
    def shows_losses(self) -> bool:
        return self.uses_costs and self._is_known(REGRET, COPY_TASK)

    @property
    def level_numbers(self) -> list[int]:
        return [x + 1 for x in self.experiment.target.levels]

    @property
    def level_rows(self) -> dict[str, list[Fraction]]:
        source, target = self.experiment.source, self.experiment.target
        rows = {"η in the source": [source.eta(x) for x in source.levels]}
        if self.uses_costs:
            rows["η in the target"] = [target.eta(x) for x in target.levels]
            rows["loss if flagged"], rows["loss if passed"] = self.experiment.losses_by_level
        else:
            rows["source's mass"] = [source.mass(x) for x in source.levels]
            rows["target's mass"] = [target.mass(x) for x in target.levels]
        return rows

    @property
    def own_rule_inputs(self) -> list[Input]:
        """Empty outside the task in which the student builds a rule."""
        in_task = self.task_id == BUDGET_TASK
        return [self.input(field.name) for field in OWN_RULE] if in_task else []

    @property
    def own_rule_errors(self) -> list[str]:
        inputs = enumerate(self.own_rule_inputs, 1)
        return [f"Level {level}: {each.error}" for level, each in inputs if each.error]

    @property
    def rules(self) -> dict[str, Result]:
        decision, rules = self.experiment, {}
        if self.uses_costs:
            rules["cheapest"] = decision.cheapest
            rules["copied threshold"] = decision.copied
            if self.shows_own_threshold:
                rules["your threshold"] = decision.own_threshold_rule
            return rules
        if self.task_id == BUDGET_TASK:
            rules["your rule"] = decision.own
        if self._shows_other_budget_rules:
            rules["transferred"] = decision.transferred
            rules["knows the target"] = decision.oracle
            rules["budget spent on the source"] = decision.spent_on_source
        return rules

    @property
    def chart(self) -> Chart:
        if self.uses_costs:
            return picture.costs(self.experiment, show_own=self.shows_own_threshold)
        return picture.budget(
            self.experiment,
            show_own=self.task_id == BUDGET_TASK,
            show_others=self._shows_other_budget_rules,
        )

    @property
    def cspd_failure(self) -> str:
        decision = self.experiment
        finding = decision.shifts.cspd
        return explain(finding, decision.target, decision.source) if finding.fails else ""
