import pytest

from app.estimation.bootstrap import mixture_intervals
from app.estimation.calculator import SANTA_CLARA_COUNTS, Survey
from app.estimation.intervals import Count
from app.estimation.many_states import ConfusionCounts
from bench import coverage
from tests.support import cases

COUNTS = ConfusionCounts(((80, 20), (5, 95)), (300, 700))


def width(counts):
    low, high = mixture_intervals(counts, 0.95, 1)[0]
    return high - low


def test_a_seed_gives_the_same_interval_every_time():
    first, again, other = (mixture_intervals(COUNTS, 0.95, seed) for seed in (1, 1, 2))
    assert first == again != other


def test_the_error_of_each_sample_counts():
    many_labelled = tuple(tuple(1000 * n for n in it) for it in COUNTS.by_state)
    many_new = (300_000, 700_000)
    widths = [
        width(ConfusionCounts(labelled, new))
        for labelled in (COUNTS.by_state, many_labelled)
        for new in (COUNTS.reports, many_new)
    ]
    both, only_labelled, only_new, neither = widths
    assert both**2 == pytest.approx(only_labelled**2 + only_new**2, rel=0.15)
    assert min(only_labelled, only_new) > 10 * neither


def test_santa_claras_published_bootstrap_interval():
    (case,) = (each for each in cases("published.json") if each["id"] == "santa-clara-revised")
    reports, *by_state = ((hits, size - hits) for hits, size in SANTA_CLARA_COUNTS)
    interval = mixture_intervals(ConfusionCounts(tuple(by_state), reports), 0.95, 1)[0]
    assert interval == pytest.approx(list(map(float, case["published"]["ci95"])), abs=0.001)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["typical", "small", "rare", "three"])
def test_the_intervals_of_the_shares_hold_the_truth_about_as_often_as_they_claim(name):
    assert 0.92 <= coverage.of_shares(coverage.STUDIES[name], 400).mean() <= 0.985


@pytest.mark.slow
def test_so_do_the_intervals_of_the_predictive_values():
    held, studies = coverage.of_predictive_values(coverage.STUDIES["typical"], 1500)
    assert studies == 1500
    assert all(0.92 <= each <= 0.985 for each in held)


def test_a_specificity_that_was_counted_as_perfect_is_not_certain():
    (value, interval), _ = Survey(Count(51, 2971), (Count(32, 33), Count(0, 20))).predictive_values
    assert (value, interval) == (1, (0, 1))
