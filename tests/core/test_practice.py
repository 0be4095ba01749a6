from collections import Counter
from fractions import Fraction as F
from hashlib import sha256

from hypothesis import given, settings
from hypothesis import strategies as st

from app.core.mixture import solve
from app.workshop.generator import SEEDS, Case, case_of, generate, seed_for
from app.workshop.practice import Tried, mastery, next_seed

RIGHT = {"class": True, "t": True, "posterior": True}


@settings(max_examples=500)
@given(st.integers(0, SEEDS - 1))
def test_an_inner_answer_stands_apart_from_every_wrong_rule(seed):
    (a, b), r = problem = generate(seed).problem
    solution = solve(problem)
    if solution.kind == "unique" and 0 < (t := solution.t) < 1:
        for wrong in (r, F(1, 2), 1 - t, r - b, r / a):
            assert abs(wrong - t) >= F(2, 100)
        for wrong in (a / (a + b), a, a * t, t, r, a - b, 1 - b):
            assert abs(wrong - solution.posterior) >= F(2, 100)


def test_every_case_comes_up_and_is_what_it_claims():
    holds = {
        Case.UNIQUE: lambda a, b, r, t: a > b and t * 8 in range(1, 8),
        Case.REVERSED: lambda a, b, r, t: a < b and t * 8 in range(1, 8),
        Case.ENDPOINT: lambda a, b, r, t: r in (a, b) and a != b,
        Case.BETWEEN_MARKERS: lambda a, b, r, t: 0 < t < 1 and t * 8 % 1,
        Case.NOT_IDENTIFIED: lambda a, b, r, t: a == b == r > 0,
        Case.OUT_OF_REACH: lambda a, b, r, t: a != b and not min(a, b) <= r <= max(a, b),
        Case.BLIND_MISS: lambda a, b, r, t: a == b != r,
        Case.ZERO_MASS: lambda a, b, r, t: r == a * b == 0,
    }
    problems = [generate(seed) for seed in range(400)]
    for problem, case, _ in problems:
        assert holds[case](*problem.channel, problem.r, solve(problem).t)
    assert min(Counter(each.case for each in problems)[case] for case in Case) > 30
    assert {each.story.s for each in problems} == {"", "scratched", "spam", "swift"}


def test_a_seed_keeps_its_problem_because_links_and_stored_work_name_it():
    listing = "\n".join(f"{generate(seed).problem} {generate(seed).story.s}" for seed in range(300))
    assert sha256(listing.encode()).hexdigest()[:12] == "fe072c532183"


def standing(*tries):
    history = [Tried(seed_for("x", [case]), firsts, revealed) for case, firsts, revealed in tries]
    return {each.skill.name: each for each in mastery(history)}


def test_two_first_tries_running_master_a_skill_and_a_miss_ends_the_run():
    right, slip = (Case.UNIQUE, RIGHT, False), (Case.UNIQUE, RIGHT | {"posterior": False}, False)
    assert not standing(right)["Recover t"].mastered
    skills = standing(right, right, slip)
    assert skills["Recover t"].mastered
    assert skills["Carry the forecast"].missed


def test_the_next_problem_aims_at_the_latest_miss():
    skills = standing((Case.ZERO_MASS, {"t": False}, False), (Case.BLIND_MISS, {}, True))
    assert {case_of(next_seed(list(skills.values()), str(n))) for n in range(20)} == {
        Case.BLIND_MISS
    }
