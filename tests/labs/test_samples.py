from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom, gamma

from app.core.mixture import PRESETS, Channel
from app.estimation.calculator import Survey
from app.estimation.intervals import METHODS, Count, clopper_pearson
from app.labs.samples.sampling import Sampling
from app.labs.samples.tasks import SANTA_CLARA
from app.parsing.counts import MAX_COUNT, read_amount, read_count
from app.parsing.numerals import Unreadable
from tests.support import cases

PUBLISHED = {case["id"]: case for case in cases("published.json")}
SEPARATED, QUARTER = PRESETS["separated"], F(1, 4)


def test_the_chance_of_leaving_the_range():
    assert round(Sampling(SEPARATED, QUARTER, 32).chance_outside, 5) == 0.04646
    assert f"{Sampling(SEPARATED, QUARTER, 320).chance_outside:.1e}" == "7.4e-07"


def test_an_interval_maps_through_the_inverse():
    survey = Survey(Count(12, 32), SEPARATED)
    assert [round(end, 4) for end in survey.for_r] == [0.2110, 0.5631]
    assert [round(end, 4) for end in survey.interval] == [-0.0780, 0.6262]
    assert survey.interval.inside == (0, survey.interval.high)
    reversed_ = Survey(Count(12, 32), PRESETS["reversed"]).interval
    assert [round(end, 4) for end in reversed_] == [0.3738, 1.0780]


@pytest.mark.parametrize(
    ("id", "method"),
    [
        ("epiR-map", "Wilson"),
        ("epiR-cbovis-invalid", "Wilson"),
        ("rsurv-wilson", "Wilson"),
        ("rsurv-clopper-pearson", "Clopper–Pearson"),
    ],
)
def test_published_intervals_for_a_known_channel(id, method):
    given, expected = PUBLISHED[id]["inputs"], PUBLISHED[id]["recomputed"]
    survey = Survey(
        Count(given["positives"], given["n"]), Channel(F(given["a"]), F(given["b"])), method
    )
    assert survey.estimate == F(expected["t_exact"])
    assert survey.interval == pytest.approx(expected["ci95"], abs=1e-9)
    for end, printed in zip(
        survey.interval, PUBLISHED[id]["published"].get("ci95", ()), strict=False
    ):
        assert f"{end:.{len(printed) - 2}f}" == printed


@pytest.mark.parametrize("id", [id for id in PUBLISHED if id.startswith("lang")])
def test_published_lang_reiczigel_intervals(id):
    given, expected = PUBLISHED[id]["inputs"], PUBLISHED[id]["recomputed"]
    sizes = {"r": given["n"], "a": given["n_sensitivity"], "b": given["n_specificity"]}
    r, a, b = (Count(int(F(given[name]) * size), size) for name, size in sizes.items())
    survey = Survey(r, (a, b))
    assert survey.estimate == F(expected["t_exact"])
    assert survey.interval == pytest.approx(expected["ci95_unclipped"], abs=1e-9)
    for end, printed in zip(
        survey.interval.inside, PUBLISHED[id]["published"]["ci95"], strict=True
    ):
        assert f"{end:.{len(printed) - 2}f}" == printed
    r, a, b = (Count(size - hits, size) for hits, size in (r, a, b))  # + and − swapped
    assert Survey(r, (a, b)).interval == pytest.approx(survey.interval)


def test_santa_clara():
    expected = PUBLISHED["santa-clara-revised"]["recomputed"]
    assert SANTA_CLARA.estimate == F(expected["t_exact"])
    assert SANTA_CLARA.interval == pytest.approx(expected["ci95_lang_reiczigel"], abs=1e-9)


@pytest.mark.parametrize(
    ("survey", "has", "words"),
    [
        (Survey(Count(50, 100), PRESETS["blind"]), (0, 0, 0), "not identified"),
        (Survey(Count(5, 100), PRESETS["blind"]), (0, 0, 0), "evidence against the channel"),
        (Survey(Count(6, 32), SEPARATED), (1, 1, 0), "sampling error alone can explain"),
        (Survey(Count(60, 3200), SEPARATED), (1, 1, 0), "whole interval lies outside"),
        (Survey(Count(7, 10), (Count(2, 2), Count(5, 6))), (1, 0, 0), "adjusted a and b are equal"),
        (Survey(Count(999, 1000), (Count(3, 3), Count(0, 100))), (1, 1, 1), "few labelled cases"),
        (Survey(Count(12, 32), SEPARATED), (1, 1, 1), "cannot confirm either assumption"),
    ],
)
def test_the_calculator_says_which_case_it_is(survey, has, words):
    assert tuple(x is not None for x in (survey.estimate, survey.interval, survey.posterior)) == has
    assert words in survey.conclusion


def test_a_channel_that_may_be_blind_is_warned_of():
    assert Survey(Count(50, 100), (Count(11, 20), Count(9, 20))).warning
    assert not SANTA_CLARA.warning


@pytest.mark.parametrize("hits", [1, 999, 1000])
def test_a_billion_reports_agree_with_the_poisson_limit(hits):
    limit = [gamma.ppf(0.025, hits) / 1e9, gamma.ppf(0.975, hits + 1) / 1e9]
    assert clopper_pearson(Count(hits, 10**9), 0.95) == pytest.approx(limit, rel=1e-5)


@given(st.integers(2, MAX_COUNT), st.data(), st.sampled_from([0.9, 0.95, 0.99]))
def test_each_end_of_an_exact_interval_leaves_its_tail(size, data, level):
    hits = data.draw(st.integers(1, size - 1))
    low, high = clopper_pearson(Count(hits, size), level)
    tails = [binom.sf(hits - 1, size, low), binom.cdf(hits, size, high)]
    assert tails == pytest.approx([(1 - level) / 2] * 2, rel=1e-4)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("t", [F(0), QUARTER, F(1)])
@pytest.mark.parametrize("channel", [SEPARATED, PRESETS["reversed"], Channel(F(1), F(0))])
@pytest.mark.parametrize("drifted", [False, True])
def test_coverage_is_the_sum_over_every_count(method, t, channel, drifted):
    it = Sampling(channel, t, 40, 1000, method=method, drifted=drifted)
    holding = [hits for hits in range(41) if it.interval(hits).holds(t)]
    assert it.coverage == pytest.approx(binom.pmf(holding, 40, float(it.r)).sum())
    assert it.drawn_covering / 1000 == pytest.approx(it.coverage, abs=0.05)
    assert sum(each.drawn for each in it.bins) == 1


def test_drift_is_confidently_wrong_until_labels_expose_it():
    fine, drifted = (Sampling(SEPARATED, QUARTER, 1000, drifted=d) for d in (False, True))
    assert drifted.coverage < 0.001 < 0.95 < fine.coverage
    assert [each.exposed for each in fine.rechecks + drifted.rechecks] == [False] * 3 + [True]


@pytest.mark.parametrize(
    "text", ["3330", "3,330", "3.330", "3 330", "3\u202f330", "3’330", "٣٬٣٣٠", "3330.0", "3.33e3"]
)
def test_counts_as_people_write_them(text):
    assert read_count(text) == 3330


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (read_count, "3.5", "whole number"),
        (read_count, "3,33", "whole number"),
        (read_count, "100%", "not a share"),
        (read_count, "50 of 50", "not a share"),
        (read_count, "3.000", "3 or 3000"),
        (read_count, "-1", "negative"),
        (read_count, "1,000,000,001", "limit is 1,000,000,000"),
        (read_count, "9" * 5000, "limit is 64"),
        (read_amount, "1,500", "thousands or for decimals"),
    ],
)
def test_a_bad_count_names_its_cause(read, text, cause):
    with pytest.raises(Unreadable, match=cause):
        read(text)
