import shutil
import time

from click.testing import CliRunner

from app import create_app
from app.cli import main
from tests.support import Browser


def baserate(tmp_path, *arguments):
    return CliRunner().invoke(main, [*map(str, arguments), "--data-dir", str(tmp_path / "data")])


def test_pruning_takes_only_visitors_who_stayed_away(app, teacher, tmp_path, monkeypatch):
    gone, back, member = Browser(app), Browser(app), teacher.admit("Sam")
    for browser, path in [(gone, "/"), (back, "/"), (member, "/class/guide/1")]:
        browser.edit(path, "t=1/4")
    later = time.time() + 31 * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    back.edit("/guide/1", "t=1/4")
    assert baserate(tmp_path, "prune", "--days", 30).output.endswith(": 1\n")
    assert gone.open("/").value("t") == ""
    assert back.open("/").value("t") == member.open("/class/guide/1").value("t") == "1/4"


def test_a_backup_of_a_database_in_use_restores(db, student, tmp_path):
    student.edit("/", "t=1/4")
    result = baserate(tmp_path, "backup", copy := tmp_path / "copy.sqlite3")
    if not db.file:
        assert "pg_dump" in result.output
        return
    student.edit("/", "t=1/2")
    assert "File exists" in baserate(tmp_path, "backup", copy).output
    (tmp_path / "restored").mkdir()
    shutil.copy(copy, tmp_path / "restored/workshop.sqlite3")
    cookie = student.client.get_cookie(student.client.application.config["SESSION_COOKIE_NAME"])
    restored = Browser(create_app(tmp_path / "restored"), cookie=(cookie.key, cookie.value))
    assert restored.open("/").value("t") == "1/4"


def test_a_mistyped_folder_is_not_backed_up_as_an_empty_database(tmp_path):
    assert "There is no database" in baserate(tmp_path, "backup", tmp_path / "copy").output
    assert list(tmp_path.iterdir()) == []
