from contextlib import contextmanager
from itertools import count

import pytest

from app.courses.queries import deletion
from app.db.database import Unavailable
from tests.support import HTMX, Teacher, everything_stored, wait_until


@pytest.fixture
def busy_class(teacher, monkeypatch):
    monkeypatch.setattr(deletion, "BATCH", 2)
    for name in "ABC":
        teacher.admit(name).edit("/class/guide/1", "t=1/3", "t=1/5", "t=1/7")
    return teacher


def work_in(db):
    stored = everything_stored(db)
    return len(stored["workspaces"]), len(stored["events"]), len(deletion.unfinished(db))


@contextmanager
def failing_at_write(db, monkeypatch, number):
    write, numbers = db.write, count(1)

    def write_or_fail():
        if next(numbers) == number:
            raise Unavailable("disk I/O error")
        return write()

    with monkeypatch.context() as patch:
        patch.setattr(db, "write", write_or_fail)
        yield


def test_a_class_goes_in_batches_and_another_keeps_its_work(app, db, busy_class):
    other = Teacher(app).admit("D")
    other.edit("/class/guide/1", "t=1/3")
    assert "have been deleted" in busy_class.do("/manage/delete", sure="on").text
    assert work_in(db) == (1, 1, 0)
    assert other.open("/class/guide/1").value("t") == "1/3"


@pytest.mark.own_language
def test_a_deletion_that_meets_a_fault_goes_on_by_itself(db, busy_class, monkeypatch):
    with failing_at_write(db, monkeypatch, 3):
        assert busy_class.do("/manage/delete", sure="on").status == 503
    assert wait_until(lambda: work_in(db) == (0, 0, 0))


@pytest.mark.own_language
def test_a_deletion_that_is_half_done_is_not_called_done(db, busy_class, monkeypatch):
    monkeypatch.setattr(deletion, "resume", lambda db: None)
    with failing_at_write(db, monkeypatch, 3):
        assert busy_class.do("/manage/delete", sure="on").status == 503
    assert deletion.unfinished(db) == [busy_class.id]
    assert "is being deleted" in busy_class.open(busy_class.root, headers=HTMX).text
    assert "have been deleted" in busy_class.do("/manage/delete", sure="on").text
    assert work_in(db) == (0, 0, 0)


@pytest.mark.own_language
def test_the_next_start_finishes_a_deletion(db, busy_class, make_app, monkeypatch):
    with failing_at_write(db, monkeypatch, 2), monkeypatch.context() as stopped:
        stopped.setattr(deletion, "resume", lambda db: None)
        busy_class.do("/manage/delete", sure="on")
    assert work_in(db) == (3, 9, 1)
    make_app()
    assert wait_until(lambda: work_in(db) == (0, 0, 0))


def test_a_large_course_is_closed_at_once_and_deleted_after_the_reply(db, busy_class, monkeypatch):
    monkeypatch.setattr(deletion, "MOST_WHILE_WAITING", 1)
    student = busy_class.admit("D")
    assert busy_class.do("/manage/delete", sure="on").path == "/teach"
    assert student.edit("/class/guide/1", "t=1/4").status == 410
    assert wait_until(lambda: work_in(db) == (0, 0, 0))
