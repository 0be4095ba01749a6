from fractions import Fraction as F
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog

from app.engine.field import Values
from app.engine.state import State
from app.learn.labs.decisions import rules
from app.learn.labs.decisions.fields import APPARATUS
from app.learn.labs.decisions.model import Decision
from app.learn.labs.decisions.rules import Costs
from tests.strategies import factors, full_populations, probabilities


def decision(*edits):
    given = dict(edit.split("=") for edit in edits)
    state = State.opening({it: given.get(it.name, it.default) for it in APPARATUS.settings})
    return APPARATUS.experiment(Values(APPARATUS.settings, state))


def test_the_budget_rule_carries_over():
    found = decision()
    assert found.transferred == found.oracle
    assert (found.transferred.rule, found.transferred.detection) == ((0, 0, F(1, 2), 1), F(1, 2))
    assert (found.spent_on_source.detection, found.spent_on_source.flagged) == (
        F(89, 250),
        F(391, 3125),
    )


def test_the_cost_threshold_does_not_until_its_odds_are_corrected():
    found = decision()
    assert (found.cheapest.loss, found.copied.loss) == (F(7, 25), F(2, 5))
    assert (
        decision(f"own-threshold={found.corrected_threshold}").own_threshold_rule == found.cheapest
    )
    assert decision("source=noisy").corrected_threshold is None


def test_breaking_the_link_ends_the_immunity():
    assert decision("spoiled=1/10").transferred.detection == F(1, 2)
    assert decision("spoiled=1/2").transferred.detection == F(5, 13)


def test_tied_levels_are_flagged_alike():
    assert decision("spoiled=39/200", "budget=3/20").transferred.rule == (0, 0, F(1, 2), F(1, 2))


@given(full_populations, st.lists(factors, min_size=6, max_size=6), probabilities)
def test_under_cspd_the_transferred_rule_is_the_linear_programmes_optimum(p, scale, budget):
    q = p.weighted(*scale[4:]).flipped(F(1, 5), F(1, 3)).remixed(scale[:4])
    found = Decision(q, budget, (), Costs(F(1), F(1)), F(0), p)
    mass = [float((one + zero) / p.total) for one, zero in zip(p.ones, p.zeros, strict=True)]
    best = linprog([-float(one / sum(p.ones)) for one in p.ones], [mass], [budget], bounds=(0, 1))
    assert found.transferred.flagged == budget
    assert float(found.transferred.detection) == pytest.approx(-best.fun, abs=1e-7)


@given(full_populations, factors, factors)
def test_the_cost_rule_beats_every_other_and_loss_has_its_two_forms(p, a0, a1):
    costs, every = Costs(a0, a1), list(product((0, F(1, 2), 1), repeat=4))
    assert costs.loss(rules.above(costs.threshold, p), p) == min(costs.loss(g, p) for g in every)
    for g in every[::7]:
        gain = rules.detection(g, p) - costs.exchange_rate(p) * rules.flagged(g, p)
        assert costs.loss(g, p) == p.prevalence * (a1 - (a0 + a1) * gain)
