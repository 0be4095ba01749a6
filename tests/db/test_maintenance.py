import shutil
import time

import pytest
from click.testing import CliRunner

from app import create_app
from app.cli import main
from app.courses.queries import pruning
from tests.support import Browser, Teacher, everything_stored, list_file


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


def days_pass(monkeypatch, days):
    later = time.time() + days * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: later)


def titles(db):
    return {row.title for row in everything_stored(db)["courses"]}


@pytest.mark.own_language
def test_pruning_takes_an_empty_class_that_nobody_has_opened(app, db, tmp_path, monkeypatch):
    for start in ("guide", "20", "50", "90"):
        Browser(app).post("/teach", {"title": "Forgotten", "start": start})
    emptied, opened = Teacher(app, "Emptied"), Teacher(app, "Opened")
    emptied.admit("Sam")
    emptied.do("/students/1/remove", sure="on")
    days_pass(monkeypatch, 20)
    opened.look()
    Teacher(app, "New")
    days_pass(monkeypatch, 11)
    assert "courses that were deleted: 5\n" in baserate(tmp_path, "prune", "--days", 30).output
    assert titles(db) == {"Opened", "New"}
    assert len(everything_stored(db)["members"]) == 4
    assert "have been deleted" in emptied.look().words(".banner")


@pytest.mark.parametrize(
    "prepare",
    [
        lambda it: it.admit("Sam"),
        lambda it: it.do("/plan", add="labs/response"),
        lambda it: it.do("/plan", drop="guide/1"),
        lambda it: it.set_homework(),
        lambda it: it.use_list(list_file("plain")),
        lambda it: it.assistant(),
        lambda it: it.add("lecture", "Week 2", "20"),
        lambda it: it.edit(f"{it.root}/projector/guide/1", "t=3/8"),
    ],
    ids=["student", "added", "dropped", "homework", "list", "assistant", "week", "demonstration"],
)
def test_pruning_keeps_a_class_that_has_been_prepared(db, teacher, monkeypatch, prepare):
    prepare(teacher)
    days_pass(monkeypatch, 999)
    assert (pruning.prune_courses(db, 30), titles(db)) == (0, {"Statistics 201"})


@pytest.mark.parametrize(
    "setting",
    [
        lambda it: it.do("/manage", language="es"),
        lambda it: it.do("/manage", zone="Europe/Madrid"),
        lambda it: it.do("/manage/staff/name", own_name="Kim"),
        lambda it: it.do("/homework", title="Week 1"),
        lambda it: it.set("joining=off"),
        lambda it: it.set("solutions=off"),
    ],
    ids=["language", "zone", "own name", "title", "joining", "solutions"],
)
def test_any_one_setting_keeps_a_course_from_pruning(db, teacher, monkeypatch, setting):
    setting(teacher)
    days_pass(monkeypatch, 999)
    assert pruning.prune_courses(db, 30) == 0


def test_pruning_keeps_a_class_that_a_platform_links_to(app, db, lms, teacher, monkeypatch):
    lms.connect(app)
    lms.link(teacher)
    days_pass(monkeypatch, 999)
    assert (pruning.prune_courses(db, 30), titles(db)) == (0, {"Statistics 201"})


def test_pruning_keeps_a_class_that_a_student_joins_meanwhile(db, teacher, monkeypatch):
    def join_first(ids):
        teacher.admit("Sam")
        return ids

    days_pass(monkeypatch, 31)
    monkeypatch.setattr(pruning, "with_pauses", join_first)
    assert (pruning.prune_courses(db, 30), titles(db)) == (0, {"Statistics 201"})


def test_the_operator_can_give_a_course_a_new_owner_by_its_join_code(app, teacher, tmp_path):
    for _ in range(2):
        result = baserate(tmp_path, "owner", teacher.code.lower(), "--public-url=https://x.edu/b")
    told, link, _ = result.output.splitlines()
    assert ("“Statistics 201”" in told, link.split("#")[0]) == (True, "https://x.edu/b/teach/open")
    browser = Browser(app)
    browser.post("/teach/open", {"key": link})
    assert browser.open(f"{teacher.root}/manage").select("#invite")
    assert list(teacher.staff()) == ["Owner", "Staff member 2", "Staff member 3"]
    for code, reason in (("AAA-AAA", "No course has"), ("1", "6 characters")):
        result = baserate(tmp_path, "owner", code)
        assert (result.exit_code, reason in result.output) == (1, True)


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
