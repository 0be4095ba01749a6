import time
from contextlib import contextmanager

import pytest
from click.testing import CliRunner
from sqlalchemy import event

from app.cli import main
from app.db.health import MAX_AGE
from tests.support import HTMX, locked


@contextmanager
def unwritable(db):
    """Permissions would not bind a test run by root."""

    def forbid(connection, _record):
        read_only = "SET default_transaction_read_only = on"
        connection.execute("PRAGMA query_only = ON" if db.file else read_only)
        connection.commit()

    db.close()
    event.listen(db.engine, "connect", forbid)
    yield
    event.remove(db.engine, "connect", forbid)
    db.close()


@pytest.mark.parametrize(("fault", "cause"), [(locked, "lock"), (unwritable, "read")])
def test_a_database_fault_is_named_keeps_the_text_and_passes(db, teacher, student, fault, cause):
    edit = {"tab": "a", "edit.1.0.t": "1/4"}
    with fault(db):
        reply = student.post("/", edit, HTMX)
        assert reply.status == 503
        assert cause in reply.text.partition("cannot use its database")[2]
        assert student.post("/", {"revision": 0, "t": "my words"}).words(".written") == "my words"
        assert student.open("/").status == teacher.look().status == 200
    assert student.post("/", edit, HTMX).verdict("t") == "correct"


@contextmanager
def full(db):
    """No file of this process can grow."""
    resource = pytest.importorskip("resource")
    if not db.file:
        pytest.skip("PostgreSQL's files belong to another process")
    db.truncate_log()
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.mark.parametrize("fault", [unwritable, full])
def test_the_health_route_says_whether_work_can_be_saved(app, db, student, fault):
    def health():
        time.sleep(MAX_AGE)
        return app.test_client().get("/health")

    assert "Set-Cookie" not in app.test_client().get("/health").headers
    with fault(db):
        statuses = student.edit("/", "t=1/4").status, health().status_code
    assert statuses == (503, 503)
    assert health().json == {"status": "ok"}


def test_polling_the_health_route_seldom_writes_and_leaves_nothing(app, db):
    commits, started = [], time.monotonic()
    event.listen(db.engine, "commit", commits.append)
    assert {app.test_client().get("/health").status_code for _ in range(100)} == {200}
    assert 1 <= len(commits) <= 1 + (time.monotonic() - started) / MAX_AGE
    with db.read() as connection:
        assert connection.exec_driver_sql("SELECT name FROM settings").all() == [("secret_key",)]


def test_a_newer_database_is_refused_untouched(db, tmp_path):
    with db.write() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    db.close()
    before = db.file and db.file.read_bytes()
    for command in (["serve", "--port", "0"], ["prune"]):
        result = CliRunner().invoke(main, [*command, "--data-dir", str(tmp_path / "data")])
        assert result.exit_code == 1
        assert "newer version of this program" in result.output
    assert (db.file and db.file.read_bytes()) == before


@pytest.mark.parametrize(
    ("url", "cause"), [("mysql://a:hunter2@b/c", "postgresql://"), ("hunter2", "not a URL")]
)
def test_a_bad_database_url_gets_one_line_without_its_password(url, cause):
    result = CliRunner().invoke(main, ["serve", "--port", "0"], env={"DATABASE_URL": url})
    assert cause in result.output
    assert (result.output.count("\n"), "hunter2" in result.output) == (1, False)


def test_without_scripts_a_lost_cookie_hands_the_text_back(app, student):
    student.client.delete_cookie(app.config["SESSION_COOKIE_NAME"])
    page = student.post("/guide/conclusion", {"revision": 0, "source": "my words"})
    assert (page.status, page.words(".written")) == (403, "my words")
