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
        (REFERENCE, TIED, "covariate", "group 60+ is 4/5 in the town and 1/2 in the survey."),
        (REFERENCE, TIED, "cspd", "The groups 45–59 and 60+ are not in the same order"),
        (REFERENCE, TIED, "drift", "16–29 is 2/5 of the town and 20/53 of the survey."),
        (REFERENCE, TIED, "outcome", "16–29 has 19/37 of the town's noes, and 19/40 of the"),
        (REFERENCE, NO_ONES, "outcome", "nobody in one of the tables says yes."),
        (REFERENCE, NO_LEVEL_1, "cspd", "the group 16–29 is in only one table"),
        (NO_LEVEL_1, NO_LEVEL_1, "cspd", "It holds. These empty groups are left out: 16–29."),
        (REFERENCE, REFERENCE.remixed([0] * 4), "drift", "one of the tables is empty."),
    ],
)
def test_a_finding_names_where_the_tables_differ(p, q, kind, words):
    assert words in explain(getattr(classify(p, q), kind), p, q)


@given(populations, populations)
def test_the_words_give_the_result(p, q):
    for finding in classify(p, q):
        result = "It holds" if finding.holds else "It fails" if finding.fails else "It cannot"
        assert explain(finding, p, q).startswith(result)
