"""A history goes on from its last reading, and must equal one that is worked out afresh."""

from app.core.mixture import solve
from app.learn.generator import generate
from app.learn.practice import queries as practice
from app.learn.practice.rules import History
from tests.walkthrough import answers


def work_on(student, seed, right=True):
    solution = solve(generate(seed).problem)
    t = str(solution.t) if right else "17/19"
    edits = answers(solution.kind, t, str(solution.posterior))
    student.edit(f"/class/practice/{seed}", *edits, "check")


def seen(history):
    return history.skills, history.past, history.next_seed("")


def afresh(db, learner):
    practice._kept_reading.cache_clear()
    return practice.history(db, learner)


def test_only_new_entries_are_gone_through(db, teacher, monkeypatch):
    teacher.do("/plan", add="practice")
    student = teacher.admit("Sam")
    for seed in range(12):
        work_on(student, seed, right=seed % 4)
    student.edit("/class/practice/20", "t=17/19", "check=t")
    learner, added, add = teacher.stored(db)[1][0].id, [], History._add
    earlier = practice.history(db, learner)
    earlier_results = repr(seen(earlier))
    monkeypatch.setattr(History, "_add", lambda *call: added.append(call) or add(*call))
    work_on(student, 20)
    assert len(added) == 2
    assert repr(seen(earlier)) == earlier_results
    assert seen(practice.history(db, learner)) == seen(afresh(db, learner))


def test_a_merge_brings_in_earlier_practice(db, teacher):
    teacher.do("/plan", add="practice")
    kept, duplicate = teacher.admit("Sam"), teacher.admit("Sam again")
    work_on(duplicate, 1, right=False)
    for seed in (1, 2):
        work_on(kept, seed)
    learner = teacher.stored(db)[1][0].id
    before = seen(practice.history(db, learner))
    teacher.merge()
    assert before != seen(practice.history(db, learner)) == seen(afresh(db, learner))
