"""The decision rules that a student compares, and what each does in the target."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from app.core.mixture import HALF
from app.core.population import REFERENCE, Population, from_odds, odds
from app.core.shifts import Shifts, classify
from app.labs.decisions import rules
from app.labs.decisions.rules import Costs, Rule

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
    def spent_on_source(self) -> Result:
        return self._spend(self.source, self.source)

    @cached_property
    def cheapest(self) -> Result:
        return self._result(rules.above(self.costs.threshold, self.target))

    @cached_property
    def copied(self) -> Result:
        return self._result(rules.above(self.costs.threshold, self.source))

    @cached_property
    def own_threshold_rule(self) -> Result:
        return self._result(rules.above(self.own_threshold, self.source))

    @property
    def losses_by_level(self) -> list[list[Fraction]]:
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


def mislabelled(source: Population, share: Fraction) -> Population:
    """The source with a share of the last level's ones mislabelled."""
    lost = source.ones[-1] * share
    return Population(
        (*source.ones[:-1], source.ones[-1] - lost), (*source.zeros[:-1], source.zeros[-1] + lost)
    )
