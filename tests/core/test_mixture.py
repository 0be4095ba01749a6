from collections import Counter
from fractions import Fraction as F
from itertools import product

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from app.core.mixture import PRESETS, Channel, Problem, solve, tickets
from app.learn.board.audit import audit
from app.learn.story import Story
from tests.support import cases

probability = st.fractions(0, 1, max_denominator=10**6)
BOARDS = list(product(range(5), range(5), range(33)))


def deal(a, b, in_s, markers=8):
    """Stamp each marker's four tickets one by one, and count the piles."""
    states = ["s"] * in_s + ["n"] * (markers - in_s)
    return Counter(
        f"{state}_{'pos' if ticket < (a if state == 's' else b) else 'neg'}"
        for state in states
        for ticket in range(4)
    )


def problem_of(a, b, observed):
    return Problem(Channel(F(a, 4), F(b, 4)), F(observed, 32))


@pytest.mark.parametrize("in_s", range(9))
def test_every_table_and_witness_agrees_with_a_count_of_tickets(in_s):
    for a, b, observed in BOARDS:
        problem, piles = problem_of(a, b, observed), deal(a, b, in_s)
        table = problem.channel.table(F(in_s, 8))
        assert Counter({cell: tickets(share) for cell, share in table._asdict().items()}) == piles
        fits = piles["s_pos"] + piles["n_pos"] == observed
        assert (problem.gap(F(in_s, 8)) == 0) == fits
        assert (audit(Story(problem), F(in_s, 8)).witness.verdict == "correct") == fits


def test_every_solution_agrees_with_a_search_over_mixtures():
    # a − b is at most 4 quarters, so 96 small markers reach every t that a ticket count can need.
    piles = {(a, b): [deal(a, b, s, 96) for s in range(97)] for a in range(5) for b in range(5)}
    for a, b, observed in BOARDS:
        fits = {s: p for s, p in enumerate(piles[a, b]) if p["s_pos"] + p["n_pos"] == observed * 12}
        solution = solve(problem_of(a, b, observed))
        if not fits:
            expected = ("incompatible",) * 3
        elif len(fits) > 1:
            expected = ("not identified",) * 2 + ("not identified" if observed else "undefined",)
        else:
            [(s, pile)] = fits.items()
            posterior = F(pile["s_pos"], observed * 12) if observed else "undefined"
            expected = ("unique", F(s, 96), posterior)
        assert (solution.kind, solution.t, solution.posterior) == expected


def test_the_825_problems_fall_into_their_classes():
    solutions = [solve(problem_of(*board)) for board in BOARDS]
    kinds = Counter(solution.kind for solution in solutions)
    assert kinds == {"unique": 340, "not identified": 5, "incompatible": 480}
    assert sum(s.kind == "unique" and (s.t * 8).denominator > 1 for s in solutions) == 160


@given(probability, probability, probability)
def test_the_inverse_undoes_the_forward_mixture(a, b, t):
    assume(a != b)
    channel = Channel(a, b)
    assert solve(Problem(channel, channel.forward(t))).t == t
    assert sum(channel.table(t)) == 1


@given(probability, probability, probability)
def test_renaming_the_states_mirrors_the_answer(a, b, r):
    one, other = solve(Problem(Channel(a, b), r)), solve(Problem(Channel(b, a), r))
    assert (one.kind, one.residual) == (other.kind, other.residual)
    if one.kind == "unique":
        assert one.t + other.t == 1


@given(probability, probability, probability, probability)
def test_no_mixture_comes_nearer_than_the_residual(a, b, r, t):
    problem = Problem(Channel(a, b), r)
    assert abs(problem.gap(t)) >= abs(solve(problem).residual)


def test_an_incompatible_problem_is_not_clamped():
    solution = solve(Problem(PRESETS["separated"], F(1, 8)))
    assert (solution.t, solution.residual, solution.raw_inverse) == (
        "incompatible",
        F(-1, 8),
        F(-1, 4),
    )


@pytest.mark.parametrize(
    "case", [c for c in cases("published.json") if "a" in c["inputs"]], ids=lambda c: c["id"]
)
def test_published_point_values(case):
    inputs, published, recomputed = case["inputs"], case["published"], case["recomputed"]
    channel = Channel(F(inputs["a"]), F(inputs["b"]))
    solution = solve(Problem(channel, F(inputs.get("r") or recomputed["r_exact"])))
    assert solution.raw_inverse == F(recomputed.get("t_exact") or inputs["t"])
    assert (solution.kind == "incompatible") == ("statement" in published)
    for name in {"t", "posterior"} & set(published):
        assert round(getattr(solution, name), len(published[name]) - 2) == F(published[name])
