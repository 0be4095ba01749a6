from fractions import Fraction as F

import pytest
from hypothesis import given

from app.core.population import REFERENCE, Population
from app.core.shifts import classify
from app.learn.labs.shift.findings import explain
from tests.strategies import populations

TIED = Population.of((20, 60, 100, 80), (380, 240, 100, 80))  # level 4 ties with level 3
NO_ONES, NO_LEVEL_1 = REFERENCE.weighted(F(0)), REFERENCE.remixed([0, 1, 1, 1])


@pytest.mark.parametrize(
    ("p", "q", "kind", "words"),
    [
        (REFERENCE, TIED, "covariate", "At level 4, η is 4/5 in the target and 1/2 in the source."),
        (REFERENCE, TIED, "cspd", "below η at level 4 in the target, but level with it in the"),
        (REFERENCE, TIED, "drift", "Level 1 is 2/5 of the target and 20/53 of the source."),
        (REFERENCE, TIED, "outcome", "y = 0, 19/37 are at level 1 in the target and 19/40 in the"),
        (REFERENCE, NO_ONES, "outcome", "Nobody has y = 1 in the source."),
        (NO_ONES, REFERENCE, "outcome", "Nobody has y = 1 in the target."),
        (NO_ONES, NO_ONES, "outcome", "Nobody has y = 1 in the target or the source."),
        (REFERENCE, NO_LEVEL_1, "cspd", "Level 1 has no mass in the source"),
        (NO_LEVEL_1, NO_LEVEL_1, "cspd", "Empty in both, and left out: level 1."),
        (REFERENCE, REFERENCE.remixed([0] * 4), "drift", "The source is empty."),
    ],
)
def test_a_finding_names_where_the_tables_differ(p, q, kind, words):
    assert words in explain(getattr(classify(p, q), kind), p, q)


@given(populations, populations)
def test_whatever_does_not_hold_is_explained(p, q):
    assert all(explain(finding, p, q) for finding in classify(p, q) if not finding.holds)
