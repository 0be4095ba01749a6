"""The estimate from whole scores, on invented data whose mixture is known."""

import baserate
import numpy as np
import pytest

from app.estimation.scores import Scores
from tests.scored import camera, sample, study


def shares_of(result):
    return np.array(list(result.shares.values()))


def scores_of(truth, labelled, new):
    return Scores(truth, labelled.T, new.T)


@pytest.mark.parametrize("confidence", [0.5, 1, 2])
def test_calibration_repairs_the_camera_that_breaks_plain_em(confidence):
    result = baserate.estimate(*camera(confidence))
    assert result.shares["S"] == pytest.approx(0.2, abs=0.003)
    assert result.fit_p > 0.99


def test_a_distortion_that_no_calibration_undoes_leaves_no_bias():
    truth, *scores = study(mixture=(0.9, 0.1), labelled=60_000, new=60_000, apart=1.2)
    bent = [
        it[:, 1] + 0.12 * np.sin(14 * np.pi * it[:, 1]) * (abs(it[:, 1] - 0.5) < 0.35)
        for it in scores
    ]
    found = scores_of(truth, *(np.column_stack([1 - it, it]) for it in bent))
    mix = found.mix()
    assert mix.intervals[1].holds(0.1)
    assert mix.shares[1] == pytest.approx(0.1, abs=0.007)


def test_the_order_of_the_cases_changes_nothing():
    truth, labelled, new = study()
    first, second = (baserate.estimate(truth[::n], labelled[::n], new[::n]) for n in (1, -1))
    assert shares_of(first) == pytest.approx(shares_of(second), abs=1e-4)
    assert first.share_intervals[0] == pytest.approx(second.share_intervals[0], abs=1e-3)


def test_the_error_of_each_sample_counts():
    def width(labelled, new):
        low, high = baserate.estimate(
            *study(labelled=labelled, new=new, apart=1.2)
        ).share_intervals[0]
        return high - low

    assert min(width(300, 30_000), width(30_000, 300)) > 4 * width(30_000, 30_000)


def test_the_corrected_probabilities_are_the_new_populations_own():
    truth, labelled, new = study(labelled=20_000, new=20_000, confidence=3)
    honest = new ** (1 / 3) * [0.6, 0.3, 0.1]
    corrected = baserate.estimate(truth, labelled, new).probabilities
    assert abs(corrected - honest / honest.sum(axis=1, keepdims=True)).mean() < 0.01


def test_calibration_brings_overconfident_scores_to_the_diagonal():
    findings = scores_of(*study(labelled=20_000, confidence=4)).findings()
    before, after = (max(abs(x - y) for x, y, cases in it if cases > 200) for it in findings[1:])
    assert after < 0.05 < 0.15 < before


def test_scores_that_are_all_the_same_give_no_shares():
    result = baserate.estimate([0, 1] * 20, [0.7] * 40, [0.7] * 30)
    assert np.isnan(shares_of(result)).all()
    assert (result.share_intervals[0], result.probabilities) == ((0, 1), None)


@pytest.mark.parametrize("new", [[[1, 0]], [[0, 1]] * 3, [[0.5, 0.5], [1, 0]]])
def test_very_few_cases_with_scores_of_0_and_1_give_wide_intervals(new):
    result = baserate.estimate([0, 1], [[1, 0], [0, 1]], new)
    assert shares_of(result).sum() == pytest.approx(1)
    assert np.diff(result.share_intervals[0]) > 0.3


@pytest.mark.slow
@pytest.mark.parametrize(
    "design",
    [
        {"mixture": (0.7, 0.3), "labelled": 150, "apart": 1.5},
        {"mixture": (0.69, 0.3, 0.01), "confidence": 5},
        {"mixture": (0.5, 0.2, 0.1, 0.1, 0.05, 0.05), "new": 5000, "confidence": 0.3},
    ],
)
def test_intervals_and_the_test_of_misfit_keep_their_levels(design):
    studies = [study(seed, **design) for seed in range(200)]
    results = [baserate.estimate(*each) for each in studies]
    low, high = np.array([list(it.share_intervals.values()) for it in results]).T
    assert 0.92 <= ((design["mixture"] >= low.T) & (design["mixture"] <= high.T)).mean() <= 0.99
    assert np.mean([it.fit_p < 0.05 for it in results]) <= 0.09
    from_labels = [baserate.estimate(y, a.argmax(1), b.argmax(1)) for y, a, b in studies[:100]]
    ours, theirs = (
        np.mean([abs(shares_of(it) - design["mixture"]) for it in each[:100]])
        for each in (results, from_labels)
    )
    assert ours < theirs


def test_cases_that_have_become_harder_are_a_misfit():
    truth, labelled, _ = study(labelled=900)
    harder = sample(np.random.default_rng(1), (0.6, 0.3, 0.1), 900, apart=1, confidence=2)[1]
    result = baserate.estimate(truth, labelled, harder)
    assert result.fit_p < 0.001
    assert "The data contradict the classifier" in result.warnings[0]
