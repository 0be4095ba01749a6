"""A PostgreSQL that falls silent, and one behind PgBouncer."""

import gc
import os
import secrets
import shutil
import socket
import subprocess
import time
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from threading import Event, Thread

import psycopg
import pytest
from sqlalchemy import literal, make_url, select

from app import create_app
from app.db.database import Database, Unavailable
from app.db.postgresql import MIGRATION_LOCK
from tests.support import Browser, Teacher, locked, wait_until

URL = os.environ.get("TEST_DATABASE_URL")
pytestmark = pytest.mark.skipif(not URL, reason="scripts/test-postgres runs these")


def postgresql_address():
    with psycopg.connect(URL) as connection:
        return connection.info.host, connection.info.port


class Relay:
    """It passes bytes to PostgreSQL and back, but only while `flowing` is set."""

    def __init__(self, url):
        self.flowing, self.sockets = Event(), [socket.create_server(("127.0.0.1", 0))]
        self.flowing.set()
        address = {"host": "127.0.0.1", "port": self.sockets[0].getsockname()[1]}
        relayed = make_url(url).difference_update_query(address).set(**address)
        self.url = relayed.render_as_string(False)
        Thread(target=self._accept, args=postgresql_address(), daemon=True).start()

    def _accept(self, host, port):
        with suppress(OSError):
            while client := self.sockets[0].accept()[0]:
                server = socket.socket(socket.AF_UNIX if host[0] == "/" else socket.AF_INET)
                server.connect(f"{host}/.s.PGSQL.{port}" if host[0] == "/" else (host, port))
                self.sockets += [client, server]
                for ends in ((client, server), (server, client)):
                    Thread(target=self._copy, args=ends, daemon=True).start()

    def _copy(self, source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                self.flowing.wait()
                target.sendall(data)
            target.shutdown(socket.SHUT_RDWR)

    def close(self):
        self.flowing.set()
        for each in self.sockets:
            with closing(each), suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)


@contextmanager
def app_at(url, folder, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", url)
    app = create_app(folder)
    with closing(app.extensions["db"]):
        yield app


def test_nothing_hangs_on_a_silent_server_and_all_recovers(database_url, tmp_path, monkeypatch):
    with ExitStack() as stack:
        pool = stack.enter_context(ThreadPoolExecutor())
        relay = stack.enter_context(closing(Relay(database_url)))
        app = stack.enter_context(app_at(relay.url, tmp_path, monkeypatch))
        student, monitor = Browser(app), app.test_client()
        with app.extensions["db"].read(), app.extensions["db"].read():
            pass  # the pool now has a connection for each of them
        relay.flowing.clear()
        edit, health = pool.submit(student.edit, "/", "t=1/4"), pool.submit(monitor.get, "/health")
        assert health.result(3).status_code == 503
        assert edit.result(10).status == 503
        relay.flowing.set()
        wait_until(lambda: monitor.get("/health").status_code == 200)
        assert student.edit("/", "t=1/4").verdict("t") == "correct"


def test_only_one_request_at_a_time_waits_for_a_silent_server(database_url, tmp_path):
    def seconds_to_fail(_):
        started = time.monotonic()
        with pytest.raises(Unavailable), db.read():
            pass
        return time.monotonic() - started

    with closing(Relay(database_url)) as relay, closing(Database(tmp_path, relay.url, 0.3)) as db:
        with pytest.raises(Unavailable, match="timed out"), db.read() as connection:
            connection.exec_driver_sql("SELECT pg_sleep(1)")
        relay.flowing.clear()
        with ThreadPoolExecutor(4) as pool:
            assert sum(seconds > 1 for seconds in pool.map(seconds_to_fail, range(8))) == 1


def test_a_closed_database_keeps_none_of_its_statements(database_url, tmp_path):
    """Those of many tests would make one garbage collection outlast the reply timeout."""
    statement = select(literal(1))
    with closing(Database(tmp_path, database_url)) as db:
        db.prepare()
        with db.read() as connection:
            connection.execute(statement)
    kept = weakref.ref(statement)
    del statement, connection, db
    gc.collect()
    assert kept() is None


def test_a_start_waits_for_another_servers_long_migration(database_url, tmp_path):
    with closing(Database(tmp_path, database_url, 0.5)) as db, ThreadPoolExecutor() as pool:
        with psycopg.connect(database_url) as other:
            other.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])
            starting = pool.submit(db.prepare)
            time.sleep(1.5)
            assert not starting.done()
        assert len(starting.result()) == 64


@pytest.fixture
def own_database():
    """A schema would need the `options` parameter, which PgBouncer refuses."""
    name = f"test_{secrets.token_hex(6)}"
    with psycopg.connect(URL, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        yield name
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def pgbouncer_url(own_database, tmp_path):
    """In transaction mode, with each transaction on another server connection than the last."""
    if not shutil.which("pgbouncer"):
        pytest.skip("PgBouncer is not installed")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    host, server_port = postgresql_address()
    (config := tmp_path / "pgbouncer.ini").write_text(
        f"[databases]\n* = host={host} port={server_port} user={make_url(URL).username}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "auth_type = any\npool_mode = transaction\nserver_round_robin = 1\n"
    )
    user = ["-u", "postgres"] if os.getuid() == 0 else []  # it refuses to run as root
    with subprocess.Popen(["pgbouncer", "-q", *user, config]) as process:
        try:
            wait_until(lambda: process.poll() is not None or is_listening(port))
            yield f"postgresql://anyone@127.0.0.1:{port}/{own_database}"
        finally:
            process.terminate()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_a_class_works_through_pgbouncer(pgbouncer_url, tmp_path, monkeypatch):
    with app_at(pgbouncer_url, tmp_path, monkeypatch) as app:
        student, db = Teacher(app).admit("Sam"), app.extensions["db"]
        with locked(db):
            assert "lock timeout" in student.edit("/class/guide/1", "t=1/4").text
        for number in range(12):  # psycopg would prepare a statement on its sixth use
            assert student.edit("/class/guide/1", f"t={number}/13").status == 200
        assert app.test_client().get("/health").status_code == 200
    with psycopg.connect(pgbouncer_url) as neighbour:
        assert neighbour.execute("SHOW lock_timeout").fetchone() == ("0",)
        assert neighbour.execute("SELECT * FROM pg_prepared_statements").fetchall() == []
