from fractions import Fraction as F
from itertools import product
from random import Random

import numpy as np
import pytest
from scipy.optimize import linprog

from app.core.mixture import Channel, Problem, solve
from app.estimation.many_states import BlackBox, ConfusionCounts, shares


def box(columns, reports):
    return BlackBox(tuple(map(shares, columns)), shares(reports), shares([1] * len(reports)))


def test_a_singular_matrix_gives_all_three_cases():
    columns = ((1, 0, 0), (0, 1, 0), (1, 1, 0))
    one, many, none = (box(columns, reports) for reports in ((1, 0, 0), (3, 1, 0), (2, 1, 1)))
    assert (one.kind, one.corners) == ("unique", [(1, 0, 0)])
    assert many.kind == "not identified"
    assert many.ranges == [(F(1, 2), F(3, 4)), (0, F(1, 4)), (0, F(1, 2))]
    assert (none.kind, none.raw) == ("incompatible", None)
    assert "“C” has a share of 1/4, and no true class gives it more often than 0" in none.obstacle(
        "ABC"
    )


def test_two_states_agree_with_the_core_on_all_825_problems():
    for a, b, r in product(range(5), range(5), range(33)):
        channel, case = Channel(F(a, 4), F(b, 4)), box(((a, 4 - a), (b, 4 - b)), (r, 32 - r))
        solution = solve(Problem(channel, F(r, 32)))
        assert (case.kind, case.raw and case.raw[0]) == (solution.kind, solution.raw_inverse)
        if case.kind == "unique":
            assert (case.corners[0][0], case.posterior(0, 0)) == (solution.t, solution.posterior)
            assert case.sensitivity[0] == abs(channel.sensitivity(F(1)))


@pytest.mark.slow
def test_class_and_ranges_agree_with_linear_programming():
    rng, kinds = Random(1), []
    for size in rng.choices(range(2, 7), k=200) + [12, 20] * 10:

        def draw(size=size):
            return shares(rng.sample([1, *rng.choices((0, 0, 1, 3), k=size - 1)], size))

        columns = [draw() for _ in range(size)]
        if rng.random() < 0.5:
            columns[-1] = shares([x + y for x, y in zip(columns[0], columns[-2], strict=True)])
        case = box(columns, np.array(columns).T @ draw() if rng.random() < 0.7 else draw())
        equations = {"A_eq": np.array(columns, float).T, "b_eq": np.array(case.reports, float)}
        kinds.append(case.kind)
        if linprog(np.zeros(size), **equations).status == 2:
            assert case.kind == "incompatible"
            continue
        ends = [[s * linprog(s * aim, **equations).fun for s in (1, -1)] for aim in np.eye(size)]
        assert np.array(case.ranges, float) == pytest.approx(np.array(ends), abs=1e-7)
        assert (case.kind == "unique") == (np.ptp(ends, axis=1).max() < 1e-7)
        assert all(tuple(np.array(columns).T @ t) == case.reports for t in case.corners)
    assert min(map(kinds.count, ("unique", "not identified", "incompatible"))) > 20


def test_the_weights_solve_the_joint_form():
    case = ConfusionCounts(((80, 10, 10), (5, 40, 5), (3, 3, 24)), (300, 400, 300)).box
    assert [sum(case.joint(i, j) * case.weights[j] for j in case.states) for i in case.states] == [
        *case.reports
    ]
    assert [sum(case.posterior(i, j) for j in case.states) for i in case.states] == [1, 1, 1]


def drawn_counts(rng, columns, mix, labelled=100, seen=1000):
    by_state = tuple(tuple(rng.multinomial(labelled, column).tolist()) for column in columns)
    return ConfusionCounts(
        by_state, tuple(rng.multinomial(seen, np.array(columns).T @ mix).tolist())
    )


def test_a_blind_classifiers_counts_are_warned_of_and_a_good_ones_are_not():
    rng = np.random.RandomState(1)
    blind = [drawn_counts(rng, [[0.5, 0.5]] * 2, [0.3, 0.7]) for _ in range(300)]
    assert 100 < sum(case.box.kind == "unique" for case in blind) < 200
    assert sum(bool(case.warning) for case in blind) >= 297
    good = [drawn_counts(rng, [[0.9, 0.1], [0.2, 0.8]], [0.4, 0.6]) for _ in range(300)]
    assert not any(case.warning for case in good)
    assert 0.92 < np.mean([abs(case.box.raw[0] - 0.4) <= case.margins[0] for case in good]) < 0.99


def test_a_near_miss_is_put_down_to_sampling_and_a_far_one_is_not():
    near, far = (
        ConfusionCounts(((900, 100), (200, 800)), (hits, 1000 - hits)) for hits in (190, 20)
    )
    assert near.box.kind == far.box.kind == "incompatible"
    assert ("within sampling error" in near.warning, far.warning) == (True, "")
