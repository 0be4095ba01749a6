from fractions import Fraction as F
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.core.population import REFERENCE, Population, odds
from app.core.shifts import classify
from tests.strategies import factors, full_populations, populations

HOLDS, FAILS, UNKNOWN = "holds", "fails", "cannot tell"


def answers(p, q):
    return [HOLDS if each.holds else FAILS if each.fails else UNKNOWN for each in classify(p, q)]


def test_the_reference_population_and_its_sample():
    sample = REFERENCE.sampled(F(1, 2))
    assert REFERENCE.prevalence == F(13, 50)
    assert [REFERENCE.eta(x) for x in range(4)] == [F(1, 20), F(1, 5), F(1, 2), F(4, 5)]
    assert [sample.eta(x) for x in range(4)] == [F(37, 284), F(37, 89), F(37, 50), F(148, 161)]


@pytest.mark.parametrize(
    ("source", "covariate_drift_cspd_outcome"),
    [
        (REFERENCE.remixed([7] * 4), [HOLDS, HOLDS, HOLDS, HOLDS]),
        (REFERENCE.remixed([2, 1, 1, 1]), [HOLDS, FAILS, HOLDS, FAILS]),
        (REFERENCE.flipped(F(1, 10), F(4, 5)), [FAILS, HOLDS, HOLDS, FAILS]),
        (REFERENCE.flipped(F(1, 5), F(4, 5)), [FAILS] * 4),
        (REFERENCE.flipped(F(2, 5), F(4, 5)), [FAILS] * 4),
        (REFERENCE.weighted(F(3)), [FAILS, FAILS, HOLDS, HOLDS]),
        (REFERENCE.remixed([0, 1, 1, 1]), [UNKNOWN, FAILS, UNKNOWN, FAILS]),
        (REFERENCE.weighted(F(0)), [FAILS, FAILS, FAILS, UNKNOWN]),
        (REFERENCE.remixed([0] * 4), [UNKNOWN] * 4),
    ],
)
def test_each_way_of_making_a_source(source, covariate_drift_cspd_outcome):
    assert answers(REFERENCE, source) == covariate_drift_cspd_outcome


def test_a_failure_shows_the_cells_that_break_it():
    source = Population.of((20, 60, 100, 80), (380, 240, 100, 80))  # level 4 now ties with 3
    found = classify(REFERENCE, source)
    assert found.covariate.cells == {(3, 0), (3, 1)}
    assert found.cspd.cells == {(2, 0), (2, 1), (3, 0), (3, 1)}
    assert found.outcome.cells == {(x, 0) for x in range(4)}


@given(full_populations, factors)
def test_outcome_shift_implies_cspd_and_keeps_odds_ratios(p, factor):
    q = p.weighted(factor)
    assert answers(p, q)[2:] == [HOLDS, HOLDS]
    for x, other in combinations(p.levels, 2):
        assert odds(q.eta(x)) / odds(q.eta(other)) == odds(p.eta(x)) / odds(p.eta(other))


@given(populations, st.one_of(populations, st.none()), factors)
def test_any_tables_get_a_finding_and_none_holds_where_cspd_fails(p, q, factor):
    found = classify(p, q or p.weighted(factor))
    assert not any(finding.holds and finding.fails for finding in found)
    assert not (found.cspd.fails and any(finding.holds for finding in found))
