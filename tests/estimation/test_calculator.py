from fractions import Fraction as F

import pytest

from app.core.mixture import PRESETS, Channel
from app.estimation.calculator import SANTA_CLARA, Survey
from app.estimation.intervals import Count
from tests.support import cases

PUBLISHED = {case["id"]: case for case in cases("published.json")}
SEPARATED = PRESETS["separated"]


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
        (Survey(Count(5, 100), PRESETS["blind"]), (0, 0, 0), "evidence against the sensitivity"),
        (Survey(Count(5, 9), (Count(1, 2), Count(2, 4))), (0, 0, 0), "does not prove"),
        (Survey(Count(6, 32), SEPARATED), (1, 1, 0), "sampling error alone can explain"),
        (Survey(Count(60, 3200), SEPARATED), (1, 1, 0), "whole interval lies outside"),
        (Survey(Count(7, 10), (Count(2, 2), Count(5, 6))), (1, 0, 0), "rates are then equal"),
        (Survey(Count(999, 1000), (Count(3, 3), Count(0, 100))), (1, 1, 1), "few labelled cases"),
        (Survey(Count(12, 32), SEPARATED), (1, 1, 1), "cannot confirm either assumption"),
    ],
)
def test_the_calculator_says_which_case_it_is(survey, has, words):
    assert tuple(x is not None for x in (survey.estimate, survey.interval, survey.posterior)) == has
    assert words in survey.conclusion


def test_a_channel_that_may_be_blind_is_warned_of():
    assert Survey(Count(50, 100), (Count(11, 20), Count(9, 20))).warnings
    assert not SANTA_CLARA.warnings


def test_a_test_that_is_worse_than_a_guess_is_warned_of():
    assert "slip" in Survey(Count(12, 32), PRESETS["reversed"]).warnings[0]


def test_known_rates_carry_the_ends_of_the_interval_to_the_predictive_values():
    taxi = PUBLISHED["taxi"]
    survey = Survey(Count(290, 1000), Channel(F(4, 5), F(1, 5)))
    positive, negative = survey.predictive_values
    assert (positive.value, negative.value) == (F(taxi["recomputed"]["posterior_exact"]), F(68, 71))
    low, high = survey.interval
    assert positive.interval == pytest.approx([4 * t / (1 + 3 * t) for t in (low, high)])
    assert negative.interval == pytest.approx([4 * (1 - t) / (4 - 3 * t) for t in (high, low)])


def test_a_result_that_nobody_had_has_no_predictive_value():
    positive, negative = Survey(Count(0, 50), Channel(F(9, 10), F(0))).predictive_values
    assert (positive, negative.value) == (("undefined", None), 1)
