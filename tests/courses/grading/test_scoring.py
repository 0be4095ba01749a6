from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.courses.assignment import Member
from app.courses.grading.points import read_percent, read_points
from app.courses.grading.policy import GradingPolicy, policy_from
from app.courses.grading.scoring import Override, StudentRecord, score
from app.courses.grading.writing import Mark
from app.courses.plans.plan import Plan
from app.display.points import write_points
from app.engine.record import Entry
from app.parsing.numerals import Unreadable

PAGE, WRITTEN = "guide/wrap-up", "guide/conclusion"
TASKS = ("separated", "weak", "interval", "invariance")
PLAN = Plan().following([PAGE, WRITTEN, "guide/summary"])
DUE, DAY = 1_800_000_000, 24 * 3600
HINT, REVEAL = ("hint", "1", 1), ("reveal", "", 1)


def done(task, at=1):
    return "done", task, at


def scored(*happened, extension=None, mark=None, override=None, **rules):
    """Each of the two pages has 8 points."""
    entries = [
        Entry("sam", PAGE, "", kind, answer, kind, "", "", False, False, at)
        for kind, answer, at in happened
    ]
    record = StudentRecord(
        Member("sam", "sam", 1, "Sam", "student", extension=extension),
        entries={PAGE: entries},
        marks={WRITTEN: mark} if mark else {},
        override=Override(override or {}),
    )
    points = {PAGE: F(8), WRITTEN: F(8), "guide/summary": F(8), "guide/1": F(8)}
    return score(PLAN, GradingPolicy(True, due=DUE, points=points, **rules), record)


def test_only_pages_that_are_in_the_plan_and_have_tasks_count():
    assert (scored().points, scored().possible) == (0, 16)


def test_each_task_earns_an_equal_part():
    found = scored(done("weak"), done("interval"), done("a task of another version"))
    assert (found.points, len(found.pages[0].left)) == (4, 2)


def test_help_costs_only_on_what_is_finished_afterwards():
    happened = [done("separated"), HINT, done("weak"), REVEAL, done("interval"), HINT]
    found = scored(*happened, hint_percent=10, solution_percent=50)
    assert found.points == 2 + F("1.8") + F("0.9")
    assert scored(*happened, hint_percent=0, solution_percent=0).points == 6
    assert scored(*[HINT] * 5, done("weak"), hint_percent=30).points == 0


@pytest.mark.parametrize(
    ("rules", "by_day"),
    [
        ({"late_rule": "nothing"}, [2, 0, 0, 0, 0]),
        ({"late_rule": "once", "late_percent": 25}, [2, 1.5, 1.5, 1.5, 1.5]),
        ({"late_rule": "once", "late_percent": 0, "late_days": 2}, [2, 2, 2, 0, 0]),
        ({"late_rule": "daily", "late_percent": 50}, [2, 1, 0, 0, 0]),
        ({"late_rule": "daily", "late_percent": 25, "late_days": 2}, [2, 1.5, 1, 0, 0]),
    ],
)
def test_late_work_follows_the_rule_and_takes_nothing_from_earlier_work(rules, by_day):
    found = [scored(done("weak"), done("interval", DUE + n * DAY), **rules) for n in range(5)]
    assert [each.points - 2 for each in found] == by_day
    assert [each.worked_at > 1 for each in found] == [bool(points) for points in by_day]


def test_an_extension_moves_the_due_time_and_never_to_an_earlier_one():
    work = (done("weak", DUE), done("interval", DUE + DAY))
    assert [scored(*work, extension=DUE + n * DAY).points for n in (-1, 0, 1)] == [2, 2, 4]


def test_a_mark_counts_from_when_its_text_was_written():
    rules = {"late_rule": "once", "late_percent": 25}
    assert scored(mark=Mark("partly", "", DUE), **rules).points == 4
    assert scored(mark=Mark("partly", "", DUE + DAY), **rules).points == 3
    assert scored(mark=Mark("", "", DUE, "Only a comment"), **rules).points == 0


def test_an_override_replaces_a_page_or_the_whole_even_with_zero():
    assert scored(done("weak"), override={WRITTEN: F(3)}).points == 5
    assert scored(done("weak"), override={PAGE: F(0)}).points == 0
    assert scored(done("weak"), override={WRITTEN: F(3), "": F(0)}).points == 0


@given(
    st.permutations([*map(done, TASKS), HINT, HINT, REVEAL]),
    st.lists(st.integers(DUE - DAY, DUE + 5 * DAY), min_size=7, max_size=7).map(sorted),
    st.fixed_dictionaries(
        dict.fromkeys(("hint_percent", "solution_percent", "late_percent"), st.integers(0, 100))
        | {"late_rule": st.sampled_from(["nothing", "once", "daily"])}
    ),
)
def test_nothing_that_a_student_does_lowers_their_score(order, times, rules):
    happened = [(kind, answer, at) for (kind, answer, _), at in zip(order, times, strict=True)]
    points = [scored(*happened[:count], **rules).points for count in range(8)]
    assert points == sorted(points)
    assert points[0] == 0 <= points[-1] <= 8


def test_an_assignment_is_stored_whole():
    policy = GradingPolicy(True, "Asia/Tokyo", 1.0, 2.0, "daily", 5, 3, points={PAGE: F("2.25")})
    policy = policy.with_rubric(WRITTEN, policy.rubric(PAGE))
    assert policy_from(policy.stored, "Asia/Tokyo") == policy


@pytest.mark.parametrize("typed", ["7.5", " 7,5 ", "７.５", "7.50"])
def test_points_are_read_as_people_type_them(typed):
    assert write_points(read_points(typed)) == "7.5"


@pytest.mark.parametrize("typed", ["8/10", "80%", "1,000", "-1", "1001", "0.125", "ten", "1e999"])
def test_points_that_are_unclear_or_out_of_range_are_refused(typed):
    with pytest.raises(Unreadable):
        read_points(typed)


def test_a_percent_may_have_its_sign_but_is_never_a_fraction_of_one():
    assert [read_percent(typed) for typed in ("10", "10%", " 10 % ")] == [10] * 3
    with pytest.raises(Unreadable, match="whole number"):
        read_percent("0.1")


def test_points_are_written_to_hundredths_with_a_half_going_up():
    values = (F(0), F(10), F(100), F(10, 3), F("0.125"), F("2.5"))
    assert [write_points(each) for each in values] == ["0", "10", "100", "3.33", "0.13", "2.5"]
