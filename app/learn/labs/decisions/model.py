"""The decision rules that a student compares, and what each does in the target."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from app.core.mixture import HALF
from app.core.population import REFERENCE, Population, from_odds, odds
from app.core.shifts import Shifts, classify
from app.learn.labs.decisions import rules
from app.learn.labs.decisions.rules import Costs, Rule

TARGET = REFERENCE
GROUPS = "DCBA"  # by level, so A is the riskiest
SOURCES = {
    "sampled": TARGET.sampled(HALF),
    "noisy": TARGET.flipped(Fraction(1, 10), Fraction(3, 10)).remixed((1, 1, 2, 4)),
}


def levels_of(letters: str) -> tuple[int, ...]:
    return tuple(map(GROUPS.index, letters))


def letters_of(levels: Iterable[int]) -> str:
    return "".join(GROUPS[x] for x in levels)


def riskiest_first(table: Population) -> list[int]:
    return [x for tied in rules.ranking(table) for x in reversed(tied)]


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
    order: tuple[int, ...] = (3, 2, 1, 0)  # in which the student has put the levels
    trial_threshold: Fraction = HALF  # on the target's own η
    mislabelled: Fraction = Fraction(0)  # it is already in the source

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

    @property
    def own_order(self) -> list[int]:
        """A rule that has been typed puts the levels that it flags first."""
        return sorted(self.order, key=lambda x: -self.own_rule[x])

    @cached_property
    def transferred(self) -> Result:
        return self._spend(self.source, self.target)

    @cached_property
    def oracle(self) -> Result:
        return self._spend(self.target, self.target)

    @cached_property
    def spent_on_source(self) -> Result:
        return self._spend(self.source, self.source)

    def above(self, threshold: Fraction, table: Population) -> Result:
        return self._result(rules.above(threshold, table))

    @cached_property
    def cheapest(self) -> Result:
        return self.above(self.costs.threshold, self.target)

    @cached_property
    def copied(self) -> Result:
        return self.above(self.costs.threshold, self.source)

    @cached_property
    def own_threshold_rule(self) -> Result:
        return self.above(self.own_threshold, self.source)

    @property
    def losses_by_level(self) -> list[list[Fraction]]:
        """Each level's loss if it is flagged, and if it is passed."""
        ways = (self.costs.if_flagged, self.costs.if_passed)
        return [[loss(self.target, x) for x in self.target.levels] for loss in ways]

    @cached_property
    def trial_rule(self) -> Result:
        return self.above(self.trial_threshold, self.target)

    @property
    def copied_line(self) -> Fraction:
        """The cost threshold, as a number that is short enough to be a setting."""
        return self.costs.threshold.limit_denominator(100_000)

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


# The settings that the lab opens with, for pictures that illustrate it.
EXAMPLE = Decision(SOURCES["sampled"], Fraction(1, 5), (), Costs(Fraction(1), Fraction(2)), HALF)
