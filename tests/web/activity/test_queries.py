from concurrent.futures import ThreadPoolExecutor

from app.db.schema import events
from app.engine.edit import Edit
from app.engine.workspace import TABS_REMEMBERED
from app.learn.board.board import FREE_BOARD
from app.learn.guide.steps import STEPS
from app.web.activity.queries import Learner, load, submit
from tests.walkthrough import GUIDE

ME = Learner("me")


def send(db, *changes, activity=FREE_BOARD):
    seen = load(db, ME, activity).revision
    edits = [
        Edit("tab", seen + number, seen, *change.partition("=")[::2])
        for number, change in enumerate(changes, 1)
    ]
    return submit(db, ME, activity, edits).workspace


def recorded(db):
    with db.read() as connection:
        rows = connection.execute(events.select().order_by(events.c.id))
        return [(row.question, row.answer, row.verdict, row.first) for row in rows]


def test_a_duplicate_is_dropped(db):
    send(db, "t=1", "t=2")
    undo = Edit("tab", 3, 2, "undo", "")
    for _ in range(2):
        assert submit(db, ME, FREE_BOARD, [undo]).workspace.snapshot.state.text["t"] == "1"


def test_a_late_edit_does_not_overwrite_its_own_tabs_newer_one(db):
    submit(db, ME, FREE_BOARD, [Edit("tab", 2, 0, "t", "new")])
    assert (
        submit(db, ME, FREE_BOARD, [Edit("tab", 1, 0, "t", "old")]).workspace.snapshot.state.text[
            "t"
        ]
        == "new"
    )


def test_a_late_edit_is_harmless_even_after_its_tab_is_forgotten(db):
    old = Edit("tab", 1, 0, "t", "old")
    submit(db, ME, FREE_BOARD, [old, Edit("tab", 2, 0, "t", "new")])
    submit(db, ME, FREE_BOARD, [Edit(f"x{n}", 1, 99, "a", "1") for n in range(TABS_REMEMBERED)])
    assert submit(db, ME, FREE_BOARD, [old]).workspace.snapshot.state.text["t"] == "new"


def test_a_stale_tab_cannot_overwrite_or_reset_newer_work(db):
    send(db, "t=1/4")
    outcome = submit(
        db, ME, FREE_BOARD, [Edit("x", 1, 0, "t", "1/2"), Edit("x", 2, 0, "reset", "")]
    )
    assert [refusal.is_conflict for refusal in outcome.refusals] == [True, True]
    assert load(db, ME, FREE_BOARD).snapshot.state.text["t"] == "1/4"


def test_a_refusal_is_given_again_when_its_reply_was_lost(db):
    edits = [Edit("tab", 1, 0, "t", "9" * 3000), Edit("tab", 2, 0, "posterior", "1/2")]
    first, again = (submit(db, ME, FREE_BOARD, edits).refusals for _ in range(2))
    assert [refusal.sequence for refusal in first] == [1]
    assert again == first


def test_tabs_that_move_different_markers_at_once_all_succeed(db):
    def move(number):
        return submit(db, ME, FREE_BOARD, [Edit(f"tab{number}", 1, 0, f"marker-{number}", "S")])

    with ThreadPoolExecutor(4) as pool:
        assert not any(outcome.refusals for outcome in pool.map(move, range(5, 9)))
    assert load(db, ME, FREE_BOARD).snapshot.state.text["candidate"] == "1"


def test_each_distinct_judged_answer_is_one_attempt(db):
    workspace = send(db, "t=3/8", "t=0.375", "t=1/", "t=0.255", "t=1/4", "t=25%", "class=unique")
    assert recorded(db) == [
        ("t", "3/8", "wrong", True),
        ("t", "51/200", "wrong", False),
        ("t", "1/4", "correct", False),
        ("class", "unique", "correct", True),
    ]
    assert (workspace.record.attempts, workspace.record.wrong) == (4, 2)


def test_undo_and_reset_erase_no_attempt_hint_reveal_or_credit(db):
    step = STEPS[0]
    send(db, "hint=1", "solution=open", *GUIDE[step.id], activity=step)
    workspace = send(db, "undo", "undo", "reset", activity=step)
    assert not workspace.snapshot.complete
    record = load(db, ME, step).record
    assert (record.credited, record.revealed, record.hints, record.attempts) == (True, True, 1, 4)
    assert record.tasks_done == {"close-gap", "answer", "forecast"}


def test_a_solution_closes_when_the_problem_changes(db):
    assert send(db, "solution=open", "marker-1=N").snapshot.state.text["solution"]
    assert not send(db, "r=1/2").snapshot.state.text["solution"]
    assert not send(db, "solution=open", "undo").snapshot.state.text["solution"]


def test_an_answer_that_a_link_overtakes_counts_for_the_problem_that_it_was_given_for(db):
    send(db, "posterior=1/2")
    submit(db, ME, FREE_BOARD, [Edit("link", 1, 1, "link", "a=1/4&b=3/4")])
    late = [Edit("tab", 2, 1, "t", "1/4"), Edit("tab", 3, 1, "posterior", "1/3")]
    work, refusals = submit(db, ME, FREE_BOARD, late)
    text = work.snapshot.state.text
    assert (refusals, text["a"], text["t"], text["posterior"]) == ([], "1/4", "", "")
    assert [each[2] for each in recorded(db)] == ["correct", "correct", "wrong"]
    # The page that the link opened has not seen those edits, and is not in conflict with them.
    edits = [Edit("new", 1, 2, "t", "3/4"), Edit("new", 2, 2, "undo", "")]
    assert not submit(db, ME, FREE_BOARD, edits).refusals
    text = send(db, "undo").snapshot.state.text
    assert (text["a"], text["t"], text["posterior"]) == ("3/4", "1/4", "1/3")
