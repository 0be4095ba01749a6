import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import event, text

from app.courses.queries import courses

PATIENCE = 60  # seconds
_QUEUE = text(
    "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
    " AND (classid::bigint << 32 | objid::bigint) = :key"
)


def test_a_stream_of_edits_cannot_keep_pause_waiting(db, teacher):
    """An edit could share the lock with the one before it, but must queue behind Pause."""
    if db.file:
        pytest.skip("SQLite has one writer, so edits never overlap")
    db._backend.lock_timeout = db._backend.reply_timeout = PATIENCE
    db.engine.dispose()
    student = teacher.admit("Sam")
    student.open("/class/guide/1")

    def wait_for_a_queue_of(length, request):
        while not request.done():
            with db.read() as connection:
                if connection.scalar(_QUEUE, {"key": int(teacher.id, 16)}) == length:
                    return
            time.sleep(0.01)
        pytest.fail(f"request {length} did not wait for the lock")

    with ThreadPoolExecutor() as pool, db.write() as earlier_edit:
        courses.take_lock(earlier_edit, teacher.id, shared=True)
        wait_for_a_queue_of(1, pause := pool.submit(teacher.set, "paused=on"))
        wait_for_a_queue_of(2, edit := pool.submit(student.edit, "/class/guide/1", "t=1/4"))
    assert (pause.exception(), edit.exception()) == (None, None)
    with db.read() as connection:
        assert connection.scalar(text("SELECT count(*) FROM members WHERE worked_in_pause")) == 1


def test_joining_needs_no_sql_that_is_newer_than_sqlite_3_34(db, teacher):
    if not db.file:
        pytest.skip("this is about SQLite")
    statements = []
    event.listen(db.engine, "before_cursor_execute", lambda *call: statements.append(call[2]))
    teacher.admit("Sam").edit("/class/guide/1", "t=1/4")
    assert any("INSERT INTO members" in each for each in statements)
    assert [each for each in statements if "RETURNING" in each] == []
