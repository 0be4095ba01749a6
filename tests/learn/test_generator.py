from collections import Counter
from fractions import Fraction as F
from hashlib import sha256

from hypothesis import given, settings
from hypothesis import strategies as st

from app.core.mixture import solve
from app.learn.board.audit import describe
from app.learn.generator import ALL_SEEDS, SEEDS, Case, generate

# What the first release called the state S in each scenario.
RELEASED_NAMES = {"plain": "", "inspection": "scratched", "spam": "spam", "birds": "swift"}


@settings(max_examples=500)
@given(st.integers(0, SEEDS - 1) | st.integers(SEEDS, ALL_SEEDS - 1))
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
        Case.BLIND_NO_FIT: lambda a, b, r, t: a == b != r,
        Case.ZERO_MASS: lambda a, b, r, t: r == a * b == 0,
    }
    problems = [generate(seed) for seed in range(400)]
    for story, case in problems:
        assert holds[case](*story.problem.channel, story.problem.r, solve(story.problem).t)
    assert min(Counter(each.case for each in problems)[case] for case in Case) > 30
    assert {each.story.scenario.id for each in problems} == RELEASED_NAMES.keys()


def test_a_seed_keeps_its_problem_because_links_and_stored_work_name_it():
    problems = map(generate, range(300))
    listing = "\n".join(
        f"{describe(each.problem)} {RELEASED_NAMES[each.story.scenario.id]}" for each in problems
    )
    assert sha256(listing.encode()).hexdigest()[:12] == "fe072c532183"


def test_a_realistic_seed_keeps_its_problem_and_counts_whole_cases():
    stories = [generate(SEEDS + seed).story for seed in range(300)]
    for story in stories:
        (a, b), _ = story.problem
        assert 0 < b < F(1, 2) < a < 1
        assert story.size in (100, 1000)
        assert all(
            (cell * story.size).denominator == 1
            for cell in story.problem.channel.table(story.answers.t)
        )
    listing = "\n".join(f"{describe(story.problem)} {story.scenario.id}" for story in stories)
    assert sha256(listing.encode()).hexdigest()[:12] == "a8ff055469d1"
