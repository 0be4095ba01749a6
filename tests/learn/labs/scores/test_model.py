"""The check values for a camera with six scores."""

from fractions import Fraction as F

import pytest

from app.learn.labs.scores import model


def test_a_cutoff_is_one_of_the_workshops_channels():
    assert model.CHANNELS[4] == (F(9, 10), F(3, 25))
    assert (model.CHANNELS[1], model.CHANNELS[7]) == ((1, 1), (0, 0))


def test_the_area_is_the_chance_that_a_scratched_part_has_the_higher_score():
    wins = sum(
        s * n * (1 if i > j else F(1, 2) if i == j else 0)
        for i, s in enumerate(model.OF_S)
        for j, n in enumerate(model.OF_N)
    )
    assert model.AREA == wins / 100**2 == F(4689, 5000)


@pytest.mark.parametrize(("t", "best", "wrong"), [(F(1, 2), 4, "0.11"), (F(1, 20), 6, "0.0445")])
def test_the_best_cutoff_moves_with_the_base_rate(t, best, wrong):
    assert (model.best_cutoff(t), sum(model.mistakes(best, t))) == (best, F(wrong))


def test_em_steps_to_the_base_rate():
    assert model.NEW_PARTS == [322, 244, 158, 96, 112, 68]
    assert model.guesses(F(1))[:4] == pytest.approx([0.5, 0.3061, 0.2417, 0.2176], abs=5e-5)


@pytest.mark.parametrize(("confidence", "end"), [(F(1), 0.2), (F(1, 2), 0.0499), (F(2), 0.2556)])
def test_em_ends_at_the_base_rate_only_if_the_forecasts_are_calibrated(confidence, end):
    assert model.guesses(confidence)[-1] == pytest.approx(end, abs=5e-5)
