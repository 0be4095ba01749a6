from app.workshop.generator import Case, case_of, seed_for
from app.workshop.practice import PastProblem, mastery, next_seed

RIGHT = {"class": True, "t": True, "posterior": True}


def standing(*tries):
    history = [
        PastProblem(seed_for("x", [case]), firsts, revealed) for case, firsts, revealed in tries
    ]
    return {each.skill.name: each for each in mastery(history)}


def test_two_first_tries_running_master_a_skill_and_a_miss_ends_the_run():
    right, slip = (Case.UNIQUE, RIGHT, False), (Case.UNIQUE, RIGHT | {"posterior": False}, False)
    assert not standing(right)["Recover t"].mastered
    skills = standing(right, right, slip)
    assert skills["Recover t"].mastered
    assert skills["Carry the forecast"].missed


def test_the_next_problem_aims_at_the_latest_miss():
    skills = standing((Case.ZERO_MASS, {"t": False}, False), (Case.BLIND_NO_FIT, {}, True))
    assert {case_of(next_seed(list(skills.values()), str(n))) for n in range(20)} == {
        Case.BLIND_NO_FIT
    }
