from fractions import Fraction as F
from itertools import product
from random import Random

import numpy as np
import pytest
from scipy.optimize import linprog

from app.core.mixture import Channel, Problem, solve
from app.estimation.many_states import BlackBox, Tallies, shares
from app.labs.states import fitting as digits
from app.labs.states.tasks import Digits


def box(columns, reports):
    return BlackBox(tuple(map(shares, columns)), shares(reports), shares([1] * len(reports)))


def test_a_singular_matrix_gives_all_three_cases():
    columns = ((1, 0, 0), (0, 1, 0), (1, 1, 0))
    one, many, none = (box(columns, reports) for reports in ((1, 0, 0), (3, 1, 0), (2, 1, 1)))
    assert (one.kind, one.corners) == ("unique", [(1, 0, 0)])
    assert many.kind == "not identified"
    assert many.ranges == [(F(1, 2), F(3, 4)), (0, F(1, 4)), (0, F(1, 2))]
    assert (none.kind, none.raw) == ("incompatible", None)
    assert "“C” has a share of 1/4, and no state gives it more often than 0" in none.obstacle("ABC")


def test_two_states_agree_with_the_core_on_all_825_problems():
    for a, b, r in product(range(5), range(5), range(33)):
        channel, it = Channel(F(a, 4), F(b, 4)), box(((a, 4 - a), (b, 4 - b)), (r, 32 - r))
        solution = solve(Problem(channel, F(r, 32)))
        assert (it.kind, it.raw and it.raw[0]) == (solution.kind, solution.raw_inverse)
        if it.kind == "unique":
            assert (it.corners[0][0], it.posterior(0, 0)) == (solution.t, solution.posterior)
            assert it.sensitivity[0] == abs(channel.sensitivity(F(1)))


def test_class_and_ranges_agree_with_linear_programming():
    dice, kinds = Random(1), []
    for _ in range(200):
        size = dice.randint(2, 6)

        def draw(size=size):
            return shares(dice.sample([1, *dice.choices((0, 0, 1, 3), k=size - 1)], size))

        columns = [draw() for _ in range(size)]
        if dice.random() < 0.5:
            columns[-1] = shares([x + y for x, y in zip(columns[0], columns[-2], strict=True)])
        it = box(columns, np.array(columns).T @ draw() if dice.random() < 0.7 else draw())
        equations = {"A_eq": np.array(columns, float).T, "b_eq": np.array(it.reports, float)}
        kinds.append(it.kind)
        if linprog(np.zeros(size), **equations).status == 2:
            assert it.kind == "incompatible"
            continue
        ends = [[s * linprog(s * aim, **equations).fun for s in (1, -1)] for aim in np.eye(size)]
        assert np.array(it.ranges, float) == pytest.approx(np.array(ends), abs=1e-7)
        assert (it.kind == "unique") == (np.ptp(ends, axis=1).max() < 1e-7)
        assert all(tuple(np.array(columns).T @ t) == it.reports for t in it.corners)
    assert min(map(kinds.count, ("unique", "not identified", "incompatible"))) > 20


def test_the_weights_solve_the_joint_form():
    it = Tallies(((80, 10, 10), (5, 40, 5), (3, 3, 24)), (300, 400, 300)).box
    assert [sum(it.joint(i, j) * it.weights[j] for j in it.states) for i in it.states] == [
        *it.reports
    ]
    assert [sum(it.posterior(i, j) for j in it.states) for i in it.states] == [1, 1, 1]


def tallies(dice, columns, mix, labelled=100, seen=1000):
    by_state = tuple(tuple(dice.multinomial(labelled, column).tolist()) for column in columns)
    return Tallies(by_state, tuple(dice.multinomial(seen, np.array(columns).T @ mix).tolist()))


def test_a_blind_classifiers_counts_are_warned_of_and_a_good_ones_are_not():
    dice = np.random.RandomState(1)
    blind = [tallies(dice, [[0.5, 0.5]] * 2, [0.3, 0.7]) for _ in range(300)]
    assert 100 < sum(it.box.kind == "unique" for it in blind) < 200
    assert sum(bool(it.warning) for it in blind) >= 297
    good = [tallies(dice, [[0.9, 0.1], [0.2, 0.8]], [0.4, 0.6]) for _ in range(300)]
    assert not any(it.warning for it in good)
    assert 0.92 < np.mean([abs(it.box.raw[0] - 0.4) <= it.margins[0] for it in good]) < 0.99


def test_a_near_miss_is_put_down_to_sampling_and_a_far_one_is_not():
    near, far = (Tallies(((900, 100), (200, 800)), (hits, 1000 - hits)) for hits in (190, 20))
    assert near.box.kind == far.box.kind == "incompatible"
    assert ("within sampling error" in near.warning, far.warning) == (True, "")


def test_on_the_digits_the_correction_usually_beats_counting():
    def better(it):
        recovered, counted = (
            sum(abs(x - y) for x, y in zip(mix, it.truth, strict=True))
            for mix in (it.tallies.box.raw, it.tallies.box.reports)
        )
        return recovered < counted

    results = [better(Digits.of(digits.counts(seed))) for seed in range(30)]
    assert results[0]
    assert sum(results) >= 22
