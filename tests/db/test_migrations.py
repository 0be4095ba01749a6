import json
import re
import shutil
from contextlib import closing
from datetime import timedelta
from importlib import import_module

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import JSON, MetaData, func, select

from app.db.database import FILE_NAME, Database
from app.db.migrations import BATCH, upgrade
from app.db.schema import REVISION, metadata, workspaces
from app.engine.mistake import mistake_name
from app.learn.guide import PAGES, UNSEEN, guide_page
from app.learn.guide.problems import DIRECTION
from app.learn.labs import LABS
from app.learn.lesson.rules import LESSON
from app.web.activity import queries as work
from tests.db.keep_database import STORED, seen, watched_text
from tests.support import ROOT, Browser, everything_stored

IDS = import_module("app.db.migrations.versions.0003_stable_ids")
LABS_MIGRATION = import_module("app.db.migrations.versions.0011_lab_beats")
RENAMED = {"classes": "courses", "places": "roster_entries", "place_keys": "roster_keys"}
CHANGELOG = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8").replace("\\|", "|")
# The stored records hold every control of each page.
pytestmark = [pytest.mark.whole_page, pytest.mark.own_language]


def test_the_migrations_build_the_schema_that_the_code_uses(db):
    with db.read() as connection:
        context = MigrationContext.configure(connection)
        assert context.get_current_revision() == REVISION
        assert compare_metadata(context, metadata) == []


def test_the_secret_key_is_made_once(app, db):
    assert db.prepare() == app.secret_key
    assert len(app.secret_key) == 64


def test_an_earlier_schema_is_brought_up_to_date(tmp_path, database_url):
    with closing(Database(tmp_path, database_url)) as db:
        with db.write() as connection:
            upgrade(connection, "0001")
            connection.exec_driver_sql("INSERT INTO settings VALUES ('secret_key', 'kept')")
        assert db.prepare() == "kept"
        with db.read() as connection:
            assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def restore(file, folder, database_url):
    """Put a stored SQLite database, still at its own schema, where the application will find it."""
    folder.mkdir(exist_ok=True)
    shutil.copy(file, folder / FILE_NAME)
    if not database_url:
        return
    with (
        closing(Database(folder)) as source,
        closing(Database(folder, database_url)) as target,
        source.read() as reading,
        target.write() as writing,
    ):
        upgrade(writing, MigrationContext.configure(reading).get_current_revision())
        for name, table in tables(reading).items():
            if rows := reading.execute(select(table)).mappings().all():
                writing.execute(tables(writing)[name].insert(), rows)
        writing.exec_driver_sql("SELECT setval('events_id_seq', max(id)) FROM events")


def tables(connection):
    found = MetaData()
    found.reflect(connection, only=lambda name, _: name != "alembic_version")
    for column in (each for table in found.tables.values() for each in table.c):
        if isinstance(column.type, JSON):
            column.type.none_as_null = column.nullable  # or a copy turns NULL into JSON's null
    return {table.name: table for table in found.sorted_tables}  # parents first


def row_counts(db):
    with db.read() as connection:
        return {
            name: connection.scalar(select(func.count()).select_from(table))
            for name, table in tables(connection).items()
        }


@pytest.fixture(params=sorted(STORED.glob("*.sqlite3")), ids=lambda file: file.stem)
def stored(request, tmp_path, database_url, make_app):
    """The browser that made a stored database, after the migrations, and what it saw before."""
    restore(request.param, tmp_path / "data", database_url)
    with closing(Database(tmp_path / "data", database_url)) as db:
        before = row_counts(db)
        app = make_app()
        after = row_counts(db)
        assert after["events"] >= before.pop("events")  # waiting work is recorded
        assert after["resume_codes"] >= before.pop("extra_codes", 0)
        if "classes" in before:  # each became a course with one assignment
            before |= {"assignments": before["classes"], "enrollments": before["members"]}
        before.pop("deleted_classes", None)
        before = {RENAMED.get(name, name): count for name, count in before.items()}
        assert before.items() <= after.items()
    app.permanent_session_lifetime = timedelta(days=36500)  # the stored cookie must not age out
    record = json.loads(request.param.with_suffix(".json").read_bytes())
    return Browser(app, cookie=record["cookie"]), record


def reworded(row):
    """The changelog lists these tasks, which the earlier exports named in other words."""
    for was, now in re.findall(r"(?m)^ *\| (.+) \| (.+) \| `.+` \|$", CHANGELOG):
        row = {
            name: "; ".join(now if it == was else it for it in cell.split("; "))
            if name.endswith(": tasks done")
            else cell
            for name, cell in row.items()
        }
    return row


def assert_same_export(user, record, table):
    """Work on the dropped Problem 3 was waiting before schema 0008, and is recorded now."""
    rows = user.download(f"{record['class']}/{table}.csv")
    if "not judged yet" in str(record["exports"]):
        rows = [row for row in rows if row.get("Page") != "Problem 3"]
    # The gradebook file of 1.1.0 also had rows without a score, which could erase a grade.
    before = [it for it in record["exports"][table] if table != "gradebook" or [*it.values()][-1]]
    if table == "gradebook":  # and it had scores that were not final
        scores = record["exports"]["scores"]
        unmarked = {it["Listed name"] for it in scores if it["Waiting to be marked"] == "yes"}
        before = [it for it in before if it["Student"] not in unmarked]
    for was, now in zip(before, rows, strict=True):
        was = {name: cell for name, cell in was.items() if not name.startswith("Problem 3: ")}
        assert reworded(was).items() <= now.items()


def test_work_that_was_waiting_counts_as_if_its_page_had_opened(tmp_path, database_url, make_app):
    """The record has what release 1.1.0 exported once its pages were open again."""
    restore(STORED / "waiting/0007.sqlite3", tmp_path / "data", database_url)
    app, record = make_app(), json.loads((STORED / "waiting/0007.json").read_bytes())
    app.permanent_session_lifetime = timedelta(days=36500)
    user = Browser(app, cookie=record["cookie"])
    for table, rows in record["exports"].items():
        now = user.download(f"{record['class']}/{table}.csv")
        now = [{name: row[name] for name in rows[0]} for row in now]
        assert sorted(now, key=str) == sorted(map(reworded, rows), key=str)
    assert user.open("/class/guide/1").audit == "stale"  # the class is still paused
    user.post(record["class"], {"set": "paused=off"})
    assert user.open("/class/guide/1").audit == "pass"


def seen_on_all_beats(user, path):
    """A field is named both with its beat and without, as a release may have named it."""
    beats = LABS[path[path.index("labs/") :]].beats
    pages = (user.edit(path, f"beat={beat.id}") for beat in beats)
    texts = {each for page in pages for each in seen(page)["fields"].items()}
    return texts | {(name.partition("_")[2], text) for name, text in texts}


def stored_in_lab(user, id, was):
    """An instructor watches one beat, so the others are read from the unfinished student's row."""
    rows = everything_stored(user.app.extensions["db"])["workspaces"]
    (row,) = (it for it in rows if it.activity == id and not it.credited)
    texts = (LABS[id].opening.text | row.state).items()
    texts = [*texts, *((name.partition("_")[2], text) for name, text in texts)]
    put_back = (["edit", f"{name.partition('_')[2]}={it}"] for name, it in row.last_valid.items())
    return [*map(list, texts), *put_back, *(each for each in was if each[0] in LABS_MIGRATION.GONE)]


def test_a_stored_database_opens_whole(stored):
    user, record = stored
    for table in record["exports"]:
        assert_same_export(user, record, table)
    for path, was in record.get("watched", {}).items():
        now = watched_text(user.open(path))
        if "/labs/" in path:
            now = stored_in_lab(user, path.partition("students/1/")[2], was)
        assert [each for each in was if each not in now] == [], path
    for in_class in (True, False):
        for path, was in record["pages"].items():
            if path.startswith("/class/") == in_class:
                page = user.open(path)
                now = seen(page) | {"audit": page.audit}
                # A later version may add fields.
                was["fields"] = {k: it.removeprefix("\n") for k, it in was["fields"].items()}
                assert "/labs/" in path or was["fields"].items() <= now["fields"].items(), path
                assert now | {"fields": was["fields"]} == was, path
        for path, was in record["pages"].items():
            if path.startswith("/class/labs/" if in_class else "/labs/"):
                assert was["fields"].items() <= seen_on_all_beats(user, path), path
        user.sign_out()
    assert user.edit("/", "undo").value("posterior") == ""


@pytest.mark.parametrize("stored", [STORED / "0002-mistakes.sqlite3"], indirect=True)
def test_a_class_of_the_first_release_opens_as_a_plan_with_all_its_work(stored):
    user, record = stored
    root, steps = record["class"], [f"guide/{number}" for number in range(1, 6)]
    its_labs = list(LABS)[:7]
    assert [row["data-page"] for row in user.open(f"{root}/prepare").select("#plan li")] == [
        *("guide", *steps, "problems/1", "problems/2"),
        *("guide/wrap-up", "guide/unseen", "guide/conclusion", *its_labs, "guide/summary"),
    ]
    for change in ({"move": "problems/2 0"}, {"drop": "guide/1"}, {"drop": "labs/shift"}):
        assert user.post(f"{root}/plan", change).status == 200
    assert user.post(f"{root}/plan", {"drop": "problems/1"}).status == 200
    assert user.post(f"{root}/plan", {"delete": "problems/1"}).status == 400
    for table in record["exports"]:
        assert_same_export(user, record, table)
    assert user.post("/teach", {"title": "Copy", "start": root.rpartition("/")[2]}).status == 200


@pytest.mark.parametrize("stored", [STORED / "0007.sqlite3"], indirect=True)
def test_a_class_becomes_a_course_whose_gradebook_has_the_same_scores(stored):
    user, record = stored
    root, scores = record["class"], [row["Score"] for row in record["exports"]["scores"]]
    assert [row["Total"] for row in user.download(f"{root}/grades.csv")] == scores
    assert user.open(f"{root}/manage").words("[data-staff] b") == "Owner Assistants"
    user.post(f"{root}/schedule/homework", {"title": "Week 2", "start": "20"})
    assert [row["Total"] for row in user.download(f"{root}/grades.csv")] == scores
    assert user.open("/class/course").status == user.open(f"{root}/learning").status == 200


def test_work_goes_on_in_a_stored_database_and_nothing_is_recorded_twice(stored):
    user, record = stored
    user.post(record["class"], {"set": "paused=off"})
    for path in record["pages"]:
        if path.startswith("/class/"):
            assert user.edit(path, "hint=").status == 200
    for table in record["exports"]:
        assert_same_export(user, record, table)
    user.open("/class/guide/2")
    page = user.edit("/class/guide/2", *["undo"] * 8)
    assert (page.value("a"), page.places, page.verdict("a")) == ("3/4", "SSNNNNNN", None)
    assert page.words("#gap") == "You have 12 flagged, exactly as observed."


def test_an_edit_that_changes_nothing_adds_no_undo_step(stored):
    user, _ = stored
    user.sign_out()
    assert user.open("/guide/1").places == "SSNNNNNN"
    page = user.edit("/guide/1", "marker-1=S", "undo")
    assert page.verdict("forecast") == "empty"  # the last real edit before the upgrade


def test_every_row_of_a_large_database_is_converted(tmp_path, database_url):
    size = 2 * BATCH + 1
    journal = {"history": [], "tabs": {}, "writers": {}, "showing": []}
    row = dict.fromkeys(("version", "revision", "hints", "attempts", "wrong", "updated"), 1)
    row |= {"credited": False, "revealed": False, "tasks": 0b101, "state": {}, "journal": journal}
    rows = [row | {"learner": f"L{n // 2}", "activity": f"practice/{n % 2}"} for n in range(size)]
    with closing(Database(tmp_path, database_url)) as db:
        with db.write() as connection:
            upgrade(connection, "0002")
            connection.execute(tables(connection)["workspaces"].insert(), rows)
        db.prepare()
        with db.read() as connection:
            assert connection.scalars(select(workspaces.c.tasks_done)).all() == ["class t"] * size


def test_the_ids_that_the_migration_gives_are_still_declared():
    activities = {"lesson": LESSON, **LABS, **{id: guide_page(id, "someone") for id in PAGES}}
    for id, tasks in {**IDS.TASK_IDS, UNSEEN: IDS.SET_PROBLEM_TASK_IDS}.items():
        assert set(tasks.split()) <= {task.id for task in activities[id].snapshot().tasks}
    assert [id for id in IDS.MISTAKE_IDS.values() if mistake_name(id) == id] == []


def add_row(connection, name, **values):
    """Any other column that needs a value gets an empty one."""
    table = tables(connection)[name]
    required = (it for it in table.c if not it.nullable and it.name not in values)
    connection.execute(table.insert(), {it.name: it.type.python_type() for it in required} | values)


def migrated(tmp_path, database_url, activity, state, tasks=0, events=()):
    """A row of release 1.0.0, in a class, after the migrations."""
    row = dict.fromkeys(("version", "revision", "hints", "attempts", "wrong", "updated"), 1)
    key = {"learner": "L", "activity": activity, "class_id": "c"}
    history = [{"met": state["met"]}] if "met" in state else []
    row |= {"credited": False, "revealed": False, "tasks": tasks, "state": state}
    row |= {"journal": {"history": history, "tabs": {}, "writers": {}}}
    with closing(Database(tmp_path, database_url)) as db:
        with db.write() as connection:
            upgrade(connection, "0002")
            add_row(connection, "classes", id="c", showing="guide", extras=[])
            add_row(connection, "members", id="L", class_id="c", role="student")
            connection.execute(tables(connection)["workspaces"].insert(), row | key)
            for question, answer, verdict in events:
                event = {"question": question, "answer": answer, "verdict": verdict, "at": 5}
                event |= {"problem": "", "typed": "", "mistakes": ""}
                event |= {"first": True, "after_reveal": False}
                connection.execute(tables(connection)["events"].insert(), event | key)
        db.prepare()
        page = LABS.get(activity) or guide_page(activity, "L")
        return work.load(db, work.Learner("L"), page), everything_stored(db)["events"]


def test_a_tick_that_a_prediction_earned_is_kept_and_closes_it(tmp_path, database_url):
    state = {"task": "3", "c": "2/3", "met": "t traded yeses", "yeses": "19/50"}
    workspace, _ = migrated(tmp_path, database_url, "labs/response", state)
    assert [task.done for task in workspace.snapshot.tasks] == [True, True, False, False]
    assert workspace.snapshot.state.text["yeses-in-time"] == "19/50"
    assert workspace.history[0]["text"] == {"met": "asked t traded yeses"}


def test_a_prediction_that_was_only_on_the_record_is_restored(tmp_path, database_url):
    vote = ("prediction", "stay", "vote")
    workspace, _ = migrated(tmp_path, database_url, "guide/2", {}, 0b11, [vote])
    assert DIRECTION.made(workspace.snapshot.state) == "stay"


def test_a_finished_task_comes_before_any_help_and_is_never_late(tmp_path, database_url):
    _, events = migrated(tmp_path, database_url, "guide/1", {}, 0b101, [("hint", "1", "hint")])
    assert [(it.verdict, it.answer, it.at) for it in sorted(events)] == [
        ("done", "close-gap", 0),
        ("done", "forecast", 0),
        ("hint", "1", 5),
    ]
