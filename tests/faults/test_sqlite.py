"""SQLite's files: emptied, made twice at once, half made, and holding what was deleted."""

import os
import shutil
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from sqlalchemy import Connection
from sqlalchemy.exc import OperationalError

from app.cli import commands, main
from app.db import migrations
from app.db.database import FILE_NAME, LOCK_TIMEOUT, Database
from tests.support import ROOT

NAME = "Wilhelmina Quarterstaff"


@pytest.fixture
def database_url():
    return ""


def prepare(folder):
    with closing(Database(folder)) as db:
        return db.prepare()


def start_and_die(folder, code):
    script = (
        "import os, pathlib, sys, app.db.migrations as migrations\n"
        "from app.db.database import Database\n"
        f"db = Database(pathlib.Path(sys.argv[1]))\n{code}"
    )
    assert subprocess.run([sys.executable, "-c", script, folder], cwd=ROOT).returncode == 9


def assert_refused(folder):
    before = (folder / FILE_NAME).read_bytes()
    for command in (["prune"], ["backup", str(folder / "copy")], ["serve", "--port", "0"]):
        result = CliRunner().invoke(main, [*command, "--data-dir", str(folder)])
        assert (result.exit_code, result.output.count("\n")) == (1, 1)
        assert "empty or damaged. Restore a backup, or move the file away" in result.output
    assert (folder / FILE_NAME).read_bytes() == before


@pytest.mark.parametrize("kept", [0, 1, 100, 4096, 20_000, -100])
def test_a_file_that_was_cut_short_is_refused_until_it_is_moved(tmp_path, kept):
    key, file = prepare(tmp_path), tmp_path / FILE_NAME
    file.write_bytes(file.read_bytes()[:kept])
    assert_refused(tmp_path)
    file.rename(tmp_path / "moved")
    assert prepare(tmp_path) != key


@pytest.mark.parametrize("kept", [0, 8192, None])
def test_after_a_kill_a_short_file_is_refused_unless_the_log_has_the_rest(tmp_path, kept):
    key = prepare(tmp_path)
    grow = "INSERT INTO settings VALUES ('large', zeroblob(100000))"
    start_and_die(tmp_path, f"with db.write() as c: c.exec_driver_sql({grow!r})\nos._exit(9)")
    if kept is None:
        assert prepare(tmp_path) == key
    else:
        os.truncate(tmp_path / FILE_NAME, kept)
        assert_refused(tmp_path)
        assert (tmp_path / f"{FILE_NAME}-wal").stat().st_size > 100_000


@pytest.mark.parametrize(
    "death",
    [
        "from sqlalchemy import event; event.listen(db.engine, 'connect', lambda *_: os._exit(9))",
        "real = migrations.upgrade; migrations.upgrade = lambda c: (real(c), os._exit(9))",
    ],
    ids=["with an empty file", "while migrating"],
)
def test_a_first_start_that_was_killed_can_be_repeated(tmp_path, death):
    start_and_die(tmp_path, f"{death}\ndb.prepare()")
    assert len(prepare(tmp_path)) == 64
    os.truncate(tmp_path / FILE_NAME, 0)
    assert_refused(tmp_path)


def test_first_starts_together_agree_even_if_the_migration_is_slow(tmp_path, monkeypatch):
    upgrade, delays = migrations.upgrade, [LOCK_TIMEOUT + 0.3]

    def slow_once(connection):
        time.sleep(delays.pop() if delays else 0)
        upgrade(connection)

    monkeypatch.setattr(migrations, "upgrade", slow_once)
    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(prepare, [tmp_path] * 3))) == 1


def test_the_health_route_notices_a_deleted_file(app, db):
    db.file.unlink()
    assert app.test_client().get("/health").status_code == 503


@contextmanager
def reading(db):
    with closing(sqlite3.connect(db.file, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM settings").fetchall()
        yield reader


def store_and_delete_name(db):
    for statement in (
        "INSERT INTO settings VALUES ('a', ?)",
        "DELETE FROM settings WHERE value = ?",
    ):
        with db.write() as connection:
            connection.exec_driver_sql(statement, (NAME,))
    db.truncate_log()


def log_has_name(db):
    return NAME.encode() in db.file.with_name(f"{FILE_NAME}-wal").read_bytes()


def test_a_deleted_name_leaves_the_log_once_a_reader_is_done_and_nobody_waits(db, student):
    with reading(db):
        started = time.monotonic()
        store_and_delete_name(db)
        for _ in range(10):
            with db.write():
                assert time.monotonic() - started < LOCK_TIMEOUT / 2
            time.sleep(0.06)
            started = time.monotonic()
        assert log_has_name(db)
    time.sleep(1)
    assert not log_has_name(db)


def test_the_next_start_empties_a_log_that_a_stopped_server_could_not(db, make_app):
    with reading(db) as reader:
        store_and_delete_name(db)
        db.close()
        reader.execute("ROLLBACK")
        assert log_has_name(db)
        make_app()
        assert not log_has_name(db)


def run(folder, *command):
    return CliRunner().invoke(main, [*map(str, command), "--data-dir", str(folder)])


@contextmanager
def no_room_to_grow(file, monkeypatch):
    """The disk says that it is full, and no file can become larger than this one is."""
    resource = pytest.importorskip("resource")
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (file.stat().st_size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_pruning_blames_a_full_disk_and_no_other_program(db, monkeypatch):
    with db.write() as connection:
        connection.exec_driver_sql("INSERT INTO settings VALUES ('large', zeroblob(100000))")
    with no_room_to_grow(db.file, monkeypatch):
        result = run(db.file.parent, "prune")
    assert (result.exit_code, "Another program" in result.output) == (1, False)
    assert "its log could not be emptied" in result.output
    assert "Its disk is full" in result.output
    assert run(db.file.parent, "prune").exit_code == 0


def test_pruning_blames_another_program_that_is_reading(db, student, monkeypatch):
    monkeypatch.setattr(commands, "LOG_TIMEOUT", 0.3)
    student.edit("/", "t=1/4")
    with reading(db):
        result = run(db.file.parent, "prune", "--days", 0)
    assert (result.exit_code, "Another program" in result.output) == (0, True)


def test_a_backup_that_does_not_fit_blames_its_own_disk(db, tmp_path, monkeypatch):
    def fill_the_disk(*_):
        raise OperationalError(None, None, sqlite3.OperationalError("database or disk is full"))

    monkeypatch.setattr(Connection, "exec_driver_sql", fill_the_disk)
    output = run(db.file.parent, "backup", copy := tmp_path / "copy").output
    assert (f"Cannot write {copy}: No space left" in output, copy.exists()) == (True, False)


def test_an_answer_is_on_the_disk_before_it_is_confirmed(student, db, monkeypatch):
    log, flushed = db.file.with_name(f"{FILE_NAME}-wal"), []
    student.open("/guide/1")
    monkeypatch.setattr(os, "fsync", lambda file: flushed.append(os.pread(file, 10**7, 0)))
    student.edit("/guide/1", "t=123/457")
    assert b"123/457" in flushed[-1]
    assert flushed[-1] == log.read_bytes()
