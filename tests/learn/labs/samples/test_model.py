from fractions import Fraction as F

import pytest
from scipy.stats import binom

from app.core.mixture import PRESETS, Channel
from app.estimation.intervals import METHODS
from app.learn.labs.samples.model import Sampling

SEPARATED, QUARTER = PRESETS["separated"], F(1, 4)


def test_the_chance_of_leaving_the_range():
    assert round(Sampling(SEPARATED, QUARTER, 32).chance_outside, 5) == 0.04646
    assert f"{Sampling(SEPARATED, QUARTER, 320).chance_outside:.1e}" == "7.4e-07"


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("t", [F(0), QUARTER, F(1)])
@pytest.mark.parametrize("channel", [SEPARATED, PRESETS["reversed"], Channel(F(1), F(0))])
@pytest.mark.parametrize("drift", [F(0), QUARTER])
def test_coverage_is_the_sum_over_every_count(method, t, channel, drift):
    sampling = Sampling(channel, t, 40, 1000, method=method, drift=drift)
    holding = [hits for hits in range(41) if sampling.interval(hits).holds(t)]
    drawn = sum(hits in holding for hits in sampling.counts)
    assert sampling.coverage == pytest.approx(binom.pmf(holding, 40, float(sampling.r)).sum())
    assert drawn / 1000 == pytest.approx(sampling.coverage, abs=0.05)
    assert sum(each.drawn for each in sampling.bins) == 1000


def test_drift_is_confidently_wrong_until_labels_expose_it():
    fine, drifted = (
        Sampling(SEPARATED, QUARTER, 1000, drift=d, labelled=400) for d in (0, QUARTER)
    )
    assert drifted.coverage < 0.001 < 0.95 < fine.coverage
    assert [each.exposed for each in fine.label_checks + drifted.label_checks] == [False] * 3 + [
        True
    ]
