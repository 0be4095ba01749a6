from collections import Counter
from itertools import count

import pytest

from app.core.mixture import CLASSES, solve
from app.engine.record import Entry
from app.learn.generator import Case, case_of, generate, seed_for
from app.learn.guide import UNSEEN
from app.learn.practice.rules import RECENT, SPECIAL, SPECIAL_SKILLS, History

RIGHT = {"class": "correct", "t": "correct", "posterior": "correct"}
REVEALED = {"reveal": "reveal"}


def history(*tries):
    entries = [
        Entry("me", f"practice/{seed}", "", question, "", verdict, "", "", False, False, 0)
        for seed, verdicts in tries
        for question, verdict in verdicts.items()
    ]
    return History("me", entries)


def standing(*tries):
    return {each.skill.name: each for each in history(*tries).skills}


def test_two_first_tries_running_master_a_skill_and_a_miss_ends_the_run():
    one, two, three = (seed_for(name, [Case.UNIQUE]) for name in "xyz")
    assert not standing((one, RIGHT))["Find the base rate"].mastered
    skills = standing((one, RIGHT), (two, RIGHT), (three, RIGHT | {"posterior": "wrong"}))
    assert skills["Find the base rate"].mastered
    assert skills["Find the forecast"].missed


def test_the_next_problem_aims_at_the_latest_miss():
    past = history(
        (seed_for("x", [Case.ZERO_MASS]), {"t": "wrong"}),
        (seed_for("x", [Case.BLIND_NO_FIT]), REVEALED),
    )
    cases = Counter(case_of(past.next_seed(str(n))) for n in range(200))
    assert 100 < cases[Case.BLIND_NO_FIT] < 150
    assert set(cases) == {case for skill in SPECIAL_SKILLS for case in skill.cases}


def test_the_last_special_case_to_master_does_not_tell_the_class_of_the_next_problem():
    done = [Case.ENDPOINT, Case.OUT_OF_REACH, Case.BLIND_NO_FIT, Case.ZERO_MASS]
    past = history(*((seed_for(name, [case]), RIGHT) for case in done for name in "uvwxyz"))
    assert sum(each.mastered for each in past.skills) == 4
    served = [generate(past.next_seed(str(n), SPECIAL)) for n in range(60)]
    assert {solve(each.problem).kind for each in served} == set(CLASSES)


def test_the_same_numbers_under_another_seed_earn_no_mastery():
    seed = seed_for("x", [Case.NOT_IDENTIFIED])
    twin = next(other for other in count() if generate(other).problem == generate(seed).problem)
    assert standing((twin, RIGHT))["Many mixes match"].streak == 1
    assert standing((seed, REVEALED), (twin, RIGHT))["Many mixes match"].missed


@pytest.mark.parametrize("case", [Case.NOT_IDENTIFIED, Case.ZERO_MASS])
def test_a_case_with_few_problems_never_serves_a_recent_one(case):
    tries = [(seed_for("x", [case]), REVEALED)]
    for _ in range(40):
        seed = history(*tries).next_seed("me")
        assert generate(seed).problem not in [generate(each).problem for each, _ in tries[-RECENT:]]
        tries.append((seed, REVEALED))


@pytest.mark.parametrize("student", "abcdefgh")
def test_practice_starts_realistic_and_then_reaches_every_edge_case(student):
    tries = []
    while not all(each.mastered for each in history(*tries).skills):
        tries.append((history(*tries).next_seed(student), RIGHT))
    served = [generate(seed) for seed, _ in tries]
    assert all(each.story.is_in_percents for each in served[:2])
    assert {each.case for each in served[2:6]} == {Case.REVERSED, Case.BETWEEN_MARKERS}
    assert {each.case for each in served} == set(Case)
    assert 16 <= len(served) <= 25
    extreme = [each.case for each in served if {0, 1} & set(each.problem.channel)]
    assert set(extreme) == {Case.ZERO_MASS}


def test_the_first_problem_is_realistic_even_after_a_miss_in_the_guide():
    miss = Entry("me", UNSEEN, "", "t", "", "wrong", "", "", False, False, 0)
    past = History("me", [miss])
    assert any(each.missed for each in past.skills)
    assert generate(past.next_seed("me")).story.is_in_percents
