"""Budget or costs: which decision rules carry over from a shifted source?"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from app.core.mixture import HALF
from app.core.population import REFERENCE, Population, from_odds, odds
from app.core.shifts import Shifts, classify
from app.engine.question import Choice, Mistake, Option, Typed, WrongRule
from app.labs.common.lab import Assignment, Goal, Lab, Setting, Values
from app.labs.decisions import rules
from app.labs.decisions.rules import Costs, Rule
from app.parsing.answers import read_probability
from app.parsing.counts import read_factor

TARGET = REFERENCE
SOURCES = {
    "sampled": TARGET.sampled(HALF),
    "noisy": TARGET.flipped(Fraction(1, 10), Fraction(3, 10)).remixed((1, 1, 2, 4)),
}


class Result(NamedTuple):
    """A rule, and what it does in the target."""

    rule: Rule
    flagged: Fraction
    detection: Fraction
    loss: Fraction


@dataclass(frozen=True)
class Decision:
    source: Population
    budget: Fraction
    own_rule: Rule
    costs: Costs
    own_threshold: Fraction
    target: Population = TARGET

    def _result(self, rule: Rule) -> Result:
        p = self.target
        return Result(
            rule, rules.flagged(rule, p), rules.detection(rule, p), self.costs.loss(rule, p)
        )

    def _spend(self, ranked_by: Population, spent_on: Population) -> Result:
        return self._result(rules.neyman_pearson(rules.ranking(ranked_by), spent_on, self.budget))

    @cached_property
    def shifts(self) -> Shifts:
        return classify(self.target, self.source)

    @cached_property
    def own(self) -> Result:
        return self._result(self.own_rule)

    @cached_property
    def transferred(self) -> Result:
        return self._spend(self.source, self.target)

    @cached_property
    def oracle(self) -> Result:
        return self._spend(self.target, self.target)

    @cached_property
    def all_source(self) -> Result:
        return self._spend(self.source, self.source)

    @cached_property
    def cheapest(self) -> Result:
        return self._result(rules.above(self.costs.threshold, self.target))

    @cached_property
    def copied(self) -> Result:
        return self._result(rules.above(self.costs.threshold, self.source))

    @cached_property
    def moved(self) -> Result:
        return self._result(rules.above(self.own_threshold, self.source))

    @property
    def stakes(self) -> list[list[Fraction]]:
        """Each level's loss if it is flagged, and if it is passed."""
        ways = (self.costs.if_flagged, self.costs.if_passed)
        return [[loss(self.target, x) for x in self.target.levels] for loss in ways]

    @property
    def regret(self) -> Fraction:
        return self.copied.loss - self.cheapest.loss

    @property
    def corrected_threshold(self) -> Fraction | None:
        """The cost threshold carried to η_q by correcting the odds. It needs outcome shift."""
        if not self.shifts.outcome.holds:
            return None
        factor = odds(self.source.prevalence) / odds(self.target.prevalence)
        return from_odds(odds(self.costs.threshold) * factor)


def _spoiled(source: Population, share: Fraction) -> Population:
    """The source with a share of the last level's ones mislabelled."""
    lost = source.ones[-1] * share
    return Population(
        (*source.ones[:-1], source.ones[-1] - lost), (*source.zeros[:-1], source.zeros[-1] + lost)
    )


def _build(it: Decision) -> Goal:
    met = it.own.rule == it.transferred.rule and 0 < it.budget < 1
    if not 0 < it.budget < 1:
        feedback = "With none or all flagged there is nothing to decide. Set α inside (0, 1)."
    elif met:
        same = it.transferred.detection == it.oracle.detection
        feedback = f"It detects {it.own.detection}, " + (
            "just as the rule that knows the target does." if same else "less than it could."
        )
    elif it.own.rule == it.all_source.rule:
        feedback = "This spends the budget on the source's mix of x. Spend it on the target's."
    elif it.own.flagged != it.budget:
        side = "over" if it.own.flagged > it.budget else "under"
        feedback = f"You flag {it.own.flagged} of the target, {side} the budget of {it.budget}."
    else:
        feedback = "The budget is spent, but not in falling order of η, with ties treated alike."
    solution = f"g = ({', '.join(map(str, it.transferred.rule))})."
    return Goal("built", "Spend the budget in the source's order", met, feedback, solution)


def _repair(it: Decision) -> Goal:
    met = it.moved.loss == it.cheapest.loss
    exact = it.corrected_threshold
    by_odds = f" Correcting the odds gives {exact}." if exact else ""
    extra = it.moved.loss - it.cheapest.loss
    feedback = (
        f"No rule loses less.{by_odds}" if met else f"Yours loses {extra} more than the best."
    )
    solution = f"Put it between the source's η at the levels that the best rule parts.{by_odds}"
    return Goal("repaired", "Move your threshold to the least loss", met, feedback, solution)


_COSTS_SWAPPED = Mistake(
    "costs swapped", "a₁/(a₀ + a₁)", "Dearer misses should lower the bar for flagging."
)
_WHOLE_LOSS = Mistake("whole loss for the extra", "the whole loss", "Subtract the best rule's.")
_IMMUNE = Mistake(
    "order taken to be enough for costs",
    "true of a budget, but not of costs",
    "A cost threshold is a value of η, and the order does not give values.",
)
_NEEDS = Choice(
    "needs",
    "If you knew only that CSPD holds, and had no target labels, could you find that threshold?",
    "no",
    (
        Option("yes", "Yes: the order is enough", mistake=_IMMUNE),
        Option("no", "No: it is φ of the threshold, and φ is unknown"),
    ),
    why="Under outcome shift with π known, φ multiplies the odds by a known constant.",
)
_BREAKS = Choice(
    "breaks",
    "Predict: when will the budget rule start to suffer?",
    "order",
    (
        Option("any", "With the first wrong label", "Try a tenth. The rule uses only the order."),
        Option("order", "Once the order of η changes"),
        Option("never", "Never", "Spoil half of them, and look at the curve."),
    ),
    why="Until then φ is still increasing.",
)


class BudgetOrCosts(Lab[Decision]):
    id = "labs/decisions"
    title = "Budget or costs"
    blurb = "A Neyman–Pearson rule shrugs off the shift. A cost threshold pays for it."
    task = "You have the source's labels, and the target's cases without theirs. Whom do you flag?"
    typed = {
        "budget": Setting("1/5", read_probability, "α"),
        **{f"g{x + 1}": Setting("0", read_probability, "g") for x in TARGET.levels},
        "a0": Setting("1", read_factor, "a0"),
        "a1": Setting("2", read_factor, "a1"),
        "own-threshold": Setting("1/10", read_probability),
        "spoiled": Setting("0", read_probability),
    }
    chosen = {"source": {"sampled": "1:1 case-control", "noisy": "re-mixed and noisy"}}
    terms = {
        "η": "“eta”, the share with y = 1 at one level of x",
        "mass": "the share of all cases at one level",
        "g": "the share of a level that a rule flags, picked at random",
        "detection": "the share of the y = 1 cases that are flagged",
        "CSPD": "the source puts the levels in the same order of η as the target",
        "φ": "the link from the target's η to the source's",
    }
    takeaway = (
        "A budget rule needs only the order of η from the source, and the target's unlabelled "
        "mass, so it is immune to CSPD. A cost rule needs the values of η, and is not."
    )

    def experiment(self, values: Values) -> Decision:
        return Decision(
            _spoiled(SOURCES[values["source"]], values["spoiled"]),
            values["budget"],
            tuple(values[f"g{x + 1}"] for x in TARGET.levels),
            Costs(values["a0"], values["a1"]),
            values["own-threshold"],
        )

    def assignments(self, it: Decision) -> Sequence[Assignment]:
        costs = f"a₀ = {it.costs.false_alarm}, a₁ = {it.costs.miss}"
        threshold = Typed(
            "threshold",
            "Above what η is it cheaper to flag a case than to pass it?",
            it.costs.threshold,
            "η",
            hint="Flagging costs a₀·(1 − η), and passing a₁·η.",
            why="That is a₀/(a₀ + a₁).",
            rules=[WrongRule(_COSTS_SWAPPED, 1 - it.costs.threshold)],
            problem=costs,
        )
        regret = Typed(
            "regret",
            "Use that threshold on the source's η instead. How much greater is the loss per case?",
            it.regret,
            hint="Find the levels at which the two rules differ, and compare their two losses.",
            why=f"It loses {it.copied.loss}, and the best rule {it.cheapest.loss}.",
            rules=[WrongRule(_WHOLE_LOSS, it.copied.loss)],
            probability=False,
            problem=f"{costs}, flagging {' '.join(map(str, it.copied.rule))}",
        )
        lost = it.oracle.detection - it.transferred.detection
        broken = Goal(
            "broken",
            "Make the transferred rule detect less",
            lost > 0,
            f"It detects {it.transferred.detection}, and could have {it.oracle.detection}.",
            "With α = 1/5, mislabel half. Level 4 then ranks below level 3.",
        )
        mend = "" if it.shifts.cspd.holds else "The source's order is broken. Mislabel none."
        lucky = "" if it.regret else "With these costs the copy happens to be right. Change them."
        return [
            Assignment(
                "Spend a budget",
                "You may flag a share α of the target. Type g, the share flagged at each level.",
                [_build(it)],
                (
                    "Flag the greatest η first. When a level will not fit, flag part of it.",
                    "A rule flags the sum of g times the target's mass. Make that α.",
                ),
            ),
            Assignment(
                "Copy a cost threshold",
                "Now a false alarm costs a₀, and a miss costs a₁.",
                [threshold, regret],
                (
                    "Flag a case when the expected cost of passing it is the greater.",
                    "Solve a₁·η = a₀·(1 − η). Then compare losses where the rules differ.",
                ),
            ),
            Assignment(
                "Repair the threshold",
                "Flag the levels whose η in the source is above a threshold of your own.",
                [_repair(it), _NEEDS],
                (
                    "Which levels does the cheapest rule flag? What are their η in the source?",
                    "Any threshold between the last level passed and the first flagged will do.",
                ),
                mend or lucky,
            ),
            Assignment(
                "Break the link",
                "Back to the budget. The source mislabels some of the ones at level 4 only.",
                [_BREAKS, broken],
                (
                    "Watch the source's η at level 4 as you mislabel more of it.",
                    "The rule changes when that η falls to level 3's.",
                ),
            ),
        ]
