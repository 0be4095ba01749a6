import gc
import os
import secrets
import shutil
from contextlib import closing

import psycopg
import pytest
from hypothesis import settings
from jinja2 import FileSystemBytecodeCache
from sqlalchemy import make_url

from app import create_app
from app.config import Settings
from app.courses.lti import keys
from app.db import schema
from app.db.database import FILE_NAME, Database
from app.factory import services
from app.web.jobs import Jobs
from tests.courses.lti.lms import Lms
from tests.pseudo_language import pseudo, pseudo_language
from tests.support import Browser, ImmediateJobs, Server, Teacher

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


__all__ = ["pseudo", "pseudo_language"]  # they are fixtures


def pytest_addoption(parser):
    parser.addoption("--pseudo-language", action="store_true", help="look for unmarked text")


def pytest_collection_modifyitems(config, items):
    """Only a test that has an application in its own process can use the pseudo-language."""
    if config.getoption("pseudo_language"):
        items[:] = [
            it
            for it in items
            if "make_app" in it.fixturenames and "own_language" not in it.keywords
        ]
        for item in items:
            item.fixturenames.insert(0, "pseudo_language")


def pytest_itemcollected(item):
    if {"lms_process", "own_server", "runner"} & set(item.fixturenames):
        item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    gc.freeze()  # otherwise each collection scans SciPy and every other imported module


@pytest.fixture(autouse=True)
def _no_real_settings(monkeypatch):
    for name in ("DATABASE_URL", "BASERATE_PASSWORD"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(autouse=True)
def _layout(request, monkeypatch):
    """In a test that is marked `whole_page`, every browser has chosen to see every control."""
    monkeypatch.setattr(Browser, "whole_page", "whole_page" in request.keywords)


@pytest.fixture
def database_url():
    """With TEST_DATABASE_URL, a schema of the test's own in that PostgreSQL. Otherwise SQLite."""
    if not (url := os.environ.get("TEST_DATABASE_URL")):
        yield ""
        return
    schema = f"test_{secrets.token_hex(6)}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE SCHEMA {schema}")
        yield (
            make_url(url)
            .update_query_dict({"options": f"-csearch_path={schema}"})
            .render_as_string(False)
        )
        connection.execute(f"DROP SCHEMA {schema} CASCADE")


@pytest.fixture(scope="session")
def compiled_templates(tmp_path_factory):
    """Compiling the templates again for each application would take most of a test's time."""
    return FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """A migrated SQLite file, which is much quicker to copy than to make."""
    with closing(Database(tmp_path_factory.mktemp("empty"))) as db:
        db.prepare()
    return db.file


def _store_secret_key(app):
    """A server or another application on the same database must accept this one's cookies."""
    if not (db := app.extensions["db"]).file:  # the SQLite file is a copy, with the key in it
        db.prepare()
        with db.write() as connection:
            connection.execute(schema.settings.update().values(value=app.secret_key))


@pytest.fixture
def make_app(tmp_path, monkeypatch, database_url, compiled_templates, empty_database):
    """Each application that this makes uses the same database, and runs its jobs at once."""
    monkeypatch.setenv("DATABASE_URL", database_url)
    if not database_url:
        (tmp_path / "data").mkdir()
        shutil.copy(empty_database, tmp_path / "data" / FILE_NAME)
    made = []

    def make_app(reusing=None, **options):
        app = reusing or create_app(tmp_path / "data", **options)
        if reusing:
            app.extensions.update(services(Settings.read(tmp_path / "data")))
            _store_secret_key(app)
        made.append(app)
        app.jinja_env.bytecode_cache = compiled_templates
        app.extensions["jobs"] = ImmediateJobs()
        return app

    yield make_app
    for app in made:
        for name in ("scores", "uploads", "db"):
            app.extensions[name].close()


@pytest.fixture(scope="session")
def earlier_apps():
    return []


@pytest.fixture
def app(make_app, earlier_apps):
    """Its routes and templates take longer to load than most tests run, so they are used again."""
    earlier_apps[:] = [make_app(*earlier_apps)]
    return earlier_apps[0]


@pytest.fixture
def runner():
    """The real job runner, with a process of its own."""
    with closing(Jobs()) as runner:
        yield runner


@pytest.fixture
def teacher(app):
    return Teacher(app)


@pytest.fixture
def db(app):
    return app.extensions["db"]


@pytest.fixture
def student(app):
    return Browser(app)


@pytest.fixture
def own_server(tmp_path, database_url):
    """A real server that the test may stop and start."""
    with Server(tmp_path / "data", env={"DATABASE_URL": database_url}) as server:
        yield server


@pytest.fixture(scope="session")
def lms_process():
    with closing(Lms()) as lms:
        yield lms


@pytest.fixture
def lms(lms_process):
    """A learning platform, whose keys no application in this process has seen."""
    keys.BY_ADDRESS.clear()
    return lms_process
