"""Decision rules on a finite population. A rule is the share that it flags at each level."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from app.core.population import Population

Rule = tuple[Fraction, ...]


def flagged(rule: Rule, p: Population) -> Fraction:
    """E[g], the discovery rate."""
    return sum(rule[x] * p.amount(x) for x in p.levels) / p.total


def detection(rule: Rule, p: Population) -> Fraction:
    """E[g | y = 1], for a population that has some y = 1."""
    return sum((rule[x] * p.ones[x] for x in p.levels), Fraction(0)) / p.class_sizes[1]


def ranking(source: Population) -> list[list[int]]:
    """The levels that have mass, in tied groups of falling η."""
    levels = [x for x in source.levels if source.amount(x)]
    etas = sorted({source.eta(x) for x in levels}, reverse=True)
    return [[x for x in levels if source.eta(x) == eta] for eta in etas]


def neyman_pearson(groups: Sequence[Sequence[int]], spent_on: Population, budget: Fraction) -> Rule:
    """Flag the groups in turn, and of the last the share that uses up the budget.

    Of `spent_on` only the mass at each level is used, never a label.
    """
    rule = [Fraction(0) for _ in spent_on.levels]
    for group in groups:
        if mass := sum(spent_on.mass(x) for x in group):
            share = min(Fraction(1), budget / mass)
            budget -= share * mass
            for x in group:
                rule[x] = share
    return tuple(rule)


def curve(groups: Sequence[Sequence[int]], p: Population) -> list[tuple[Fraction, Fraction]]:
    """Discovery and detection after each group is flagged."""
    taken = ({x for group in groups[:count] for x in group} for count in range(len(groups) + 1))
    rules = (tuple(Fraction(x in levels) for x in p.levels) for levels in taken)
    return [(flagged(rule, p), detection(rule, p)) for rule in rules]


def above(threshold: Fraction, source: Population) -> Rule:
    """Flag the levels whose η exceeds the threshold."""
    return tuple(Fraction(source.ones[x] > threshold * source.amount(x)) for x in source.levels)


class Costs(NamedTuple):
    false_alarm: Fraction  # a₀
    miss: Fraction  # a₁

    @property
    def threshold(self) -> Fraction:
        return self.false_alarm / (self.false_alarm + self.miss)

    def if_flagged(self, p: Population, x: int) -> Fraction:
        return self.false_alarm * p.zeros[x] / p.total

    def if_passed(self, p: Population, x: int) -> Fraction:
        return self.miss * p.ones[x] / p.total

    def loss(self, rule: Rule, p: Population) -> Fraction:
        each = (
            g * self.if_flagged(p, x) + (1 - g) * self.if_passed(p, x) for x, g in enumerate(rule)
        )
        return sum(each, Fraction(0))

    def exchange_rate(self, p: Population) -> Fraction:
        """The c for which least loss is greatest detection − c·discovery."""
        return self.threshold / p.prevalence
