import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from sqlalchemy import event

from app.courses.queries import members

HOLD = 0.2  # seconds. On a busy machine it must still end well within the wait for a lock.
ROUNDS = 50


def test_a_stream_of_edits_cannot_keep_pause_waiting(db, teacher, monkeypatch):
    if db.file:
        pytest.skip("SQLite has one writer, so edits never overlap")
    students, stop = [teacher.admit(name) for name in "ABC"], Event()
    lock = members.lock_participation

    def lock_for_a_while(*arguments):
        participation = lock(*arguments)
        time.sleep(HOLD)
        return participation

    def keep_editing(student, delay):
        time.sleep(delay)
        for number in range(ROUNDS):
            if not stop.is_set():
                student.edit("/class/guide/1", f"t={number}/101")

    monkeypatch.setattr(members, "lock_participation", lock_for_a_while)
    with ThreadPoolExecutor() as pool:
        editing = [pool.submit(keep_editing, each, n * HOLD / 3) for n, each in enumerate(students)]
        time.sleep(3 * HOLD)
        started = time.monotonic()
        teacher.set("paused=on")
        waited = time.monotonic() - started
        stop.set()
    assert [each.exception() for each in editing] == [None] * 3
    assert waited < ROUNDS * HOLD / 3


def test_joining_needs_no_sql_that_is_newer_than_sqlite_3_34(db, teacher):
    if not db.file:
        pytest.skip("this is about SQLite")
    statements = []
    event.listen(db.engine, "before_cursor_execute", lambda *call: statements.append(call[2]))
    teacher.admit("Sam").edit("/class/guide/1", "t=1/4")
    assert any("INSERT INTO members" in each for each in statements)
    assert [each for each in statements if "RETURNING" in each] == []
